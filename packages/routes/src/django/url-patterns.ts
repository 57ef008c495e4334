import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import { addGroup, type Group, type Routers } from "../router-tree.js";
import { OPTIONAL_SLASH, type Pattern, translateRegex, translateRoute } from "./paths.js";
import { type Call, DEFINITION, getArgument, readCall } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";
import { RestRouters } from "./rest-routers.js";
import { fillVersion, VERSION } from "./versions.js";
import { readView, type View } from "./views.js";

export interface Mount {
  group: Group;
  /** It holds only under a condition, and so shadows nothing. */
  isConditional: boolean;
  takesFormat?: boolean;
}

/** Libraries that are often included without a prefix, and how their paths begin. */
const LIBRARY_URLS: Record<string, string[]> = {
  "django.conf.urls.i18n": ["setlang"],
  "django.contrib.auth.urls": ["login", "logout", "password_", "reset"],
  "rest_framework.urls": ["login", "logout"],
  "django_prometheus.urls": ["metrics"],
  "social_django.urls": ["login", "complete", "disconnect"],
  "djoser.urls": ["users"],
  "djoser.urls.authtoken": ["token"],
  "djoser.urls.jwt": ["jwt"],
  "knox.urls": ["login", "logout"],
};
const SERVES_FILES = /^(static|staticfiles_urlpatterns|debug_toolbar_urls)$/;
const MAX_DEPTH = 100;

/** Reads lists of URL patterns, and the modules and routers that they include. */
export class UrlPatterns {
  readonly loaded = new Set<string>();
  /** Unknown libraries that are included without a prefix. */
  readonly unprefixed: { name: string; place: Place }[] = [];
  private readonly routers: RestRouters;
  private readonly visited = new Set<string>();
  private readonly open = new Set<TreeNode>();
  private readonly taken = new Map<string, Place>();

  constructor(
    private readonly project: PythonProject,
    private readonly tree: Routers,
  ) {
    this.routers = new RestRouters(project, tree);
  }

  readModule(file: string, mount: Mount): void {
    this.loaded.add(file);
    const { errorLine } = this.project.files.tree(file);
    if (errorLine === null) this.readVariable(file, "urlpatterns", Number.POSITIVE_INFINITY, mount);
    else this.tree.doubt(mount.group.prefix + UNKNOWN, "the file does not parse", { file, line: errorLine });
  }

  /** All that a module puts into a list before an offset, from its last plain assignment on. */
  private readVariable(file: string, name: string, before: number, mount: Mount): void {
    const { root } = this.project.files.tree(file);
    const writes = findNodes(root, /^(call|(augmented_)?assignment)$/).filter((node) => {
      const target = node.field("left")?.text.split("[")[0] ?? readCall(node)?.callee.field("object")?.text;
      return target === name && node.end <= before;
    });
    const isPlain = (node: TreeNode): boolean => root.parts.some(({ parts }) => parts[0] === node);
    const start = writes.findLastIndex(
      (node) => node.type === "assignment" && node.field("left")?.text === name && isPlain(node),
    );
    const inserts = writes.some((node) => readCall(node) && !/^(append|extend)$/.test(readCall(node)?.name ?? ""));
    const [first] = writes;
    if (start === -1 && first !== undefined) {
      const imported = this.project.resolve(file, findNodes(first, /^identifier$/)[0]);
      if (imported.kind === "variable" && imported.file !== file)
        this.readVariable(imported.file, imported.name, Number.POSITIVE_INFINITY, mount);
      else if (first.type !== "assignment") this.doubt({ file, node: first }, mount);
    }
    const kept = writes.slice(Math.max(start, 0));
    const isReplaced = kept.slice(1).some(({ type }) => type === "assignment");
    for (const node of kept) {
      const value = node.field("right") ?? readCall(node)?.args.at(-1);
      const isConditional = mount.isConditional || inserts || isReplaced || !isPlain(node);
      if (value !== undefined && !/^(remove|pop|index)$/.test(readCall(node)?.name ?? ""))
        this.readList({ file, node: value }, { ...mount, isConditional });
    }
  }

  private readList(located: Located, mount: Mount): void {
    const key = [located.file, located.node.start, located.node.end, mount.group.place.file, mount.group.prefix].join(
      " ",
    );
    if (this.visited.has(key) || this.open.has(located.node)) return;
    this.visited.add(key);
    this.open.add(located.node);
    if (this.open.size > MAX_DEPTH) this.doubt(located, mount);
    else this.readExpression(located, mount);
    this.open.delete(located.node);
  }

  private readExpression({ file, node }: Located, mount: Mount): void {
    const readAll = (nodes: (TreeNode | undefined)[], inner = mount): void => {
      for (const one of nodes) if (one !== undefined) this.readList({ file, node: one }, inner);
    };
    const call = readCall(node);
    const meaning = this.project.resolve(file, call?.callee ?? node);
    const name =
      meaning.kind === "library" ? getLastName(meaning.name) : meaning.kind === "unknown" ? call?.name : undefined;
    const owner =
      node.field("attribute")?.text === "urls"
        ? node.field("object")
        : call?.name === "get_urls"
          ? call.callee.field("object")
          : undefined;
    const routed = owner && this.routers.list({ file, node: owner }, mount.group.prefix);

    if (/^(list|tuple|list_splat|parenthesized_expression|binary_operator)$/.test(node.type)) readAll(node.parts);
    else if (node.type === "conditional_expression")
      readAll([node.parts[0], node.parts[2]], { ...mount, isConditional: true });
    else if (node.type === "list_comprehension") readAll([node.field("body")], { ...mount, isConditional: true });
    else if (routed !== undefined) {
      for (const { pattern, view, place, takesFormat } of routed)
        this.addView(pattern, view, place, { ...mount, takesFormat });
    } else if (call === undefined && meaning.kind === "variable" && node.type !== "subscript") {
      const isLocal = this.project.files.listAncestors(meaning).some(({ type }) => DEFINITION.test(type));
      this.loaded.add(meaning.file);
      if (isLocal) this.doubt({ file, node }, mount);
      else
        this.readVariable(
          meaning.file,
          meaning.name,
          meaning.file === file ? node.start : Number.POSITIVE_INFINITY,
          mount,
        );
    } else if (call !== undefined && /^(path|re_path|url)$/.test(name ?? ""))
      this.readPath(file, call, name === "path", mount);
    else if (name === "format_suffix_patterns") readAll([call?.args[0]], { ...mount, takesFormat: true });
    else if (name === "i18n_patterns" && call !== undefined) {
      readAll(call.args, { ...mount, isConditional: true });
      this.tree.doubt(
        `${mount.group.prefix}{language}/${UNKNOWN}`,
        "i18n_patterns() adds a language to its paths",
        placeOf({ file, node }),
      );
    } else if (call === undefined && meaning.kind === "library")
      this.includeLibrary(meaning.name.replace(/\.urlpatterns$/, ""), mount, placeOf({ file, node }));
    else if (name === "list") readAll([call?.args[0]]);
    else if (!SERVES_FILES.test(name ?? "")) this.doubt({ file, node }, mount);
  }

  private readPath(file: string, call: Call, isPlain: boolean, mount: Mount): void {
    const { project } = this;
    const place = placeOf({ file, node: call.callee });
    const text = project.readText(file, getArgument(call, 0, "route"));
    const node = getArgument(call, 1, "view") ?? call.callee;
    const inner = readCall(node);
    const isMount =
      inner?.name === "include" || node.field("attribute")?.text === "urls" || /^(tuple|list)$/.test(node.type);
    const pattern = isPlain ? translateRoute(text) : translateRegex(text, !isMount);
    if (!isMount) {
      this.addView(pattern, readView({ file, node }, project), place, mount);
      return;
    }
    const given = (inner && getArgument(inner, 0, "arg")) ?? node;
    const target = (given.type === "tuple" && given.parts[0]) || given;
    const dotted = project.readText(file, target);
    const module = dotted === UNKNOWN ? project.resolve(file, target) : project.findModule(dotted, file);
    for (const path of pattern.paths) {
      const below = {
        ...mount,
        group: addGroup(mount.group, path, place),
        isConditional: mount.isConditional || !pattern.isExact,
      };
      const list = project.getMember(module, "urlpatterns");
      if (module.kind === "module" && list.kind === "variable" && list.name === "urlpatterns")
        this.readModule(list.file, below);
      else if (module.kind === "module" && list.kind === "variable")
        this.readVariable(list.file, list.name, Number.POSITIVE_INFINITY, below);
      else if (module.kind !== "library") this.readList({ file, node: target }, below);
      else this.includeLibrary(module.name, below, place);
    }
  }

  private includeLibrary(name: string, { group: { prefix } }: Mount, place: Place): void {
    const starts = lookUp(LIBRARY_URLS, name);
    if (prefix === "" && starts === undefined) this.unprefixed.push({ name, place });
    else
      for (const start of starts ?? [""])
        this.tree.doubt(prefix + start + UNKNOWN, `${name} is not among the project's files`, place);
  }

  private addView({ paths, isExact }: Pattern, view: View, place: Place, mount: Mount): void {
    for (const own of paths) {
      const path = mount.group.prefix + own;
      if (own.endsWith(UNKNOWN) && view.isPage) continue;
      if (view.doubt !== undefined && !(view.isPage && own.includes("{*}"))) this.tree.doubt(path, view.doubt, place);
      // Django gives a request to the first pattern that fits, whatever its method.
      const key = `${mount.group.place.file} ${path.replace(/\{\w+/g, "{")}`;
      const earlier = this.taken.get(key);
      if (earlier === undefined && isExact && !mount.isConditional && view.handlers.length > 0)
        this.taken.set(key, place);
      if (VERSION.test(path)) {
        const doubt = "it may be served under other versions too";
        for (const { methods } of view.handlers) this.tree.doubt(path.replace(VERSION, UNKNOWN), doubt, place, methods);
      }
      const endsInSlash = path.endsWith(OPTIONAL_SLASH) || /^$|\{\*\}$/.test(path) ? undefined : path.endsWith("/");
      for (const { methods, read } of view.handlers) {
        mount.group.entries.push({
          methods,
          paths: [own],
          translate: (whole) => fillVersion(whole, this.project),
          isConditional: mount.isConditional || !isExact,
          place,
          endsInSlash: mount.takesFormat && endsInSlash === false ? undefined : endsInSlash,
          alsoServes: mount.takesFormat ? "format-suffix" : undefined,
          unreachable:
            earlier && !path.includes(UNKNOWN)
              ? `the pattern at ${earlier.file}:${earlier.line} takes all its requests`
              : undefined,
          read,
        });
      }
    }
  }

  private doubt(located: Located, mount: Mount): void {
    this.tree.doubt(mount.group.prefix + UNKNOWN, "these URL patterns are computed", placeOf(located));
  }
}
