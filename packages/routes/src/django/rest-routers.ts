// The URL patterns that the REST framework's routers make of view sets.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import type { Routers } from "../router-tree.js";
import { OPTIONAL_SLASH, type Pattern, translateRegex, translateRoute } from "./paths.js";
import { type Call, getArgument, readCall } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";
import { listUnknownBases } from "./view-classes.js";
import { readClassView, readMethod, type View } from "./views.js";

export interface RoutedView {
  pattern: Pattern;
  view: View;
  place: Place;
  takesFormat: boolean;
}

interface Registration {
  file: string;
  call: Call;
  /** The expression that made the router. Undefined if that is not seen. */
  router: TreeNode | undefined;
}

interface Router extends Located {
  call: Call;
  kind: string;
  /** The source of the project's own subclasses. */
  changes: string;
}

interface ExtraAction {
  isDetail: boolean;
  path: string;
  actions: Record<string, string>;
  overrides: { file: string; call: Call };
}

const LIST = { get: "list", post: "create" };
const DETAIL = { get: "retrieve", put: "update", patch: "partial_update", delete: "destroy" };
const MAX_DEPTH = 8;

export class RestRouters {
  private registrations: Registration[] | undefined;

  constructor(
    private readonly project: PythonProject,
    private readonly tree: Routers,
  ) {}

  /** Undefined if the expression is no such router. `base` is the path that it is included under. */
  list(expression: Located, base: string): RoutedView[] | undefined {
    const router = this.findRouter(expression);
    if (router === undefined) return undefined;
    const slash =
      router.call.named.get("trailing_slash")?.text ??
      (router.kind.startsWith("Nested") ? undefined : router.call.args[0]?.text);
    const isSlashKnown = !router.changes.includes("trailing_slash") && !router.kind.startsWith("Nested");
    const end = slash === "False" ? "" : isSlashKnown ? "/" : OPTIONAL_SLASH;
    const isRegex = router.call.named.get("use_regex_path")?.text !== "False";
    const translate = (text: string): Pattern => (isRegex ? translateRegex(text, false) : translateRoute(text));
    const parent = this.readParentPath(router, 0);
    const strays = this.listRegistrations().filter((one) => one.router === undefined);

    if (/def (get_)?urls\b/.test(router.changes))
      this.tree.doubt(base + UNKNOWN, "this router adds patterns of its own", placeOf(router));
    for (const { file, call } of strays) {
      const [path] = translate(this.project.readText(file, getArgument(call, 0, "prefix"))).paths;
      this.tree.doubt(
        `${base}${path}${UNKNOWN}`,
        "the router that this is registered on was not found",
        placeOf({ file, node: call.callee }),
      );
    }
    return this.listOwn(router.node, 0).flatMap(({ file, call }) => {
      const place = placeOf({ file, node: call.callee });
      const prefix = parent + this.project.readText(file, getArgument(call, 0, "prefix"));
      const type = this.project.resolve(file, getArgument(call, 1, "viewset"));
      const doubt = (reason: string): void => {
        for (const path of translate(prefix).paths) this.tree.doubt(base + path + UNKNOWN, reason, place);
      };
      const [unknown] = type.kind === "class" ? listUnknownBases(type, this.project) : [];
      const hasOwnRoutes =
        /\broutes\s*=|def (get_routes|register)\b/.test(router.changes) || router.kind.startsWith("Extended");
      if (type.kind !== "class") doubt("its view set is not among the project's files");
      else if (unknown !== undefined) doubt("its view set may inherit actions from a library");
      if (
        hasOwnRoutes ||
        /routes\S*\.(mapping|append|insert|extend)|routes\S* \+?= |get_lookup_regex/.test(router.changes)
      )
        doubt("its router makes routes of its own");
      if (type.kind !== "class" || /\broutes\s*=\s*\[/.test(router.changes)) return [];
      const detail = `${prefix}/${this.readLookup(type, "", isRegex)}`;
      const extras = this.listExtraActions(type);
      const listExtras = (isDetail: boolean, start: string): (ExtraAction & { text: string })[] =>
        extras
          .filter((extra) => extra.isDetail === isDetail)
          .map((extra) => ({ ...extra, text: `${start}/${extra.path}` }));
      const all = [
        { text: prefix, actions: LIST, overrides: undefined },
        ...listExtras(false, prefix),
        { text: detail, actions: DETAIL, overrides: undefined },
        ...listExtras(true, detail),
      ];
      return all.map(({ text, actions, overrides }) => {
        const { paths, isExact } = translate(prefix === "" ? text.replace(/^\//, "") : text);
        return {
          pattern: { paths: paths.map((path) => (path === "" ? "" : path + end)), isExact },
          view: readClassView(type, this.project, actions, overrides),
          place,
          takesFormat: router.kind.includes("Default") && !router.changes.includes("include_format_suffixes"),
        };
      });
    });
  }

  private findRouter({ file, node }: Located): Router | undefined {
    const variable = this.project.resolve(file, node);
    const call = variable.kind === "variable" ? readCall(variable.node) : undefined;
    if (variable.kind !== "variable" || call === undefined) return undefined;
    const type = this.project.resolve(variable.file, call.callee);
    const { own, outside } =
      type.kind === "class"
        ? this.project.readLineage(type)
        : { own: [], outside: type.kind === "library" ? [type.name] : [] };
    const kind = outside.map(getLastName).find((name) => /^(Nested|Extended)?(Simple|Default)Router$/.test(name));
    return kind === undefined
      ? undefined
      : { file: variable.file, node: variable.node, call, kind, changes: own.map((one) => one.node.text).join("\n") };
  }

  private listOwn(router: TreeNode, depth: number): Registration[] {
    return this.listRegistrations().flatMap((one) => {
      if (one.router !== router) return [];
      if (one.call.name === "register") return one;
      const node = one.call.args[0]?.field("object");
      const other = node && depth < MAX_DEPTH ? this.findRouter({ file: one.file, node }) : undefined;
      return other ? this.listOwn(other.node, depth + 1) : one;
    });
  }

  /** Any module may import a router and register on it. */
  private listRegistrations(): Registration[] {
    const { files } = this.project;
    this.registrations ??= files.search(/\.regist(er|ry\.extend)\(/).flatMap((file) => {
      if (!/router/i.test(files.read(file)) && !file.includes("urls")) return [];
      return findNodes(files.tree(file).root, /^call$/).flatMap((node) => {
        const call = readCall(node);
        const inner = call?.callee.field("object");
        const owner =
          call?.name === "register"
            ? inner
            : call?.callee.text.endsWith(".registry.extend")
              ? inner?.field("object")
              : undefined;
        if (call === undefined || owner === undefined) return [];
        const meaning = this.project.resolve(file, owner);
        if (meaning.kind === "variable") return { file, call, router: meaning.node };
        return /router/i.test(owner.text) ? { file, call, router: undefined } : [];
      });
    });
    return this.registrations;
  }

  /** A router of drf-nested-routers lies below one item of its parent's. */
  private readParentPath({ file, call, kind }: Router, depth: number): string {
    if (!kind.startsWith("Nested")) return "";
    const node = getArgument(call, 0, "parent_router");
    const parent = node && depth < MAX_DEPTH ? this.findRouter({ file, node }) : undefined;
    if (parent === undefined) return `${UNKNOWN}/`;
    const prefix = this.project.readText(file, getArgument(call, 1, "parent_prefix"));
    const owner = this.listOwn(parent.node, 0).find(
      (one) => this.project.readText(one.file, one.call.args[0]) === prefix,
    );
    const type = owner && this.project.resolve(owner.file, getArgument(owner.call, 1, "viewset"));
    const lead = `${this.project.readText(file, call.named.get("lookup")).replace(UNKNOWN, "parent")}_`;
    const lookup =
      type?.kind === "class"
        ? this.readLookup(type, lead, !prefix.includes("<") && !call.named.has("use_regex_path"))
        : `(?P<${lead}pk>${UNKNOWN})`;
    return `${this.readParentPath(parent, depth + 1)}${prefix}/${lookup}/`;
  }

  private readLookup(type: Located, lead: string, isRegex: boolean): string {
    const read = (name: string): string | undefined => {
      const value = this.project.findAttribute(type, name);
      return value && this.project.readText(value.file, value.node);
    };
    const name = lead + (read("lookup_url_kwarg") ?? read("lookup_field") ?? "pk").replace(/\W+/g, "pk");
    return isRegex
      ? `(?P<${name}>${read("lookup_value_regex") ?? "[^/.]+"})`
      : `<${read("lookup_value_converter") ?? "str"}:${name}>`;
  }

  /** The methods that are marked with `@action`, sorted by name as the router has them. */
  private listExtraActions(type: Located): ExtraAction[] {
    const { project } = this;
    const names = [...new Set(project.readLineage(type).own.flatMap((one) => project.listOwnNames(one)))].sort();
    const decorated = names.flatMap((name) => {
      const method = project.findAttribute(type, name);
      const decorators = method?.node.type === "function_definition" ? project.listDecorators(method) : [];
      return decorators.map((node) => ({ name, file: method?.file ?? "", node }));
    });
    return decorated.flatMap(({ name, file, node }) => {
      const call = readCall(node);
      const meaning = project.resolve(file, call?.callee);
      if (call === undefined || (meaning.kind === "library" ? getLastName(meaning.name) : call.name) !== "action")
        return [];
      const listed = getArgument(call, 0, "methods");
      const methods = listed ? project.listItems(file, listed).map((item) => readMethod(item, project)) : ["get"];
      const mapped = decorated.filter((other) => other.node.text.startsWith(`${name}.mapping.`));
      const path = getArgument(call, 2, "url_path");
      return {
        isDetail: getArgument(call, 1, "detail")?.text === "True",
        path: (path ? project.readText(file, path) : name) + (methods.includes(UNKNOWN) ? UNKNOWN : ""),
        actions: Object.fromEntries([
          ...methods.map((method) => [method, name]),
          ...mapped.map((other) => [getLastName(other.node.text), other.name]),
        ]),
        overrides: { file, call },
      };
    });
  }
}
