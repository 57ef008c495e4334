import type { TreeNode } from "@gatewright/syntax";
import { type Located, lookUp } from "../declarations/parsed-files.js";
import { leaveUnread, Responses } from "../declarations/responses.js";
import { formatPath } from "../path-pattern.js";
import { type Handler, type Place, UNKNOWN } from "../route.js";
import { addGroup, type RouteEntry, type Routers } from "../router-tree.js";
import { isSamePlace } from "../sources.js";
import { readAction } from "./handler.js";
import { findRewrites } from "./middleware.js";
import { type Call, CLOSURE, getArgument, listValues, readArray } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { expandResource } from "./resources.js";
import { addPrefix, applyAttribute, type Scope, translatePath } from "./scope.js";

const VERB = /^(get|post|put|patch|delete|options|any|match)$/;
const RESOURCE = /^(resource|apiResource|singleton|apiSingleton)(s?)$/;
const ATTRIBUTE =
  /^(as|can|controller|domain|middleware|missing|name|namespace|prefix|scopeBindings|where\w*|without\w+)$/;
const NO_ROUTE =
  /^(bind|model|macro|fallback|has|is|current\w*|get[A-Z]\w*|matched|\w*Middleware\w*|middlewareGroup|singularResourceParameters|resourceParameters)$/;

type Action = { callable: Located } | { className: string; method: string } | { read(): Handler };

/** Reads a chain of calls on `Route`. */
export class Registrar {
  private readonly byPath = new Map<string, RouteEntry[]>();
  private patterns: Scope["patterns"] = {};

  /** `enter` reads the closure or the file of a group. */
  constructor(
    private readonly project: PhpProject,
    private readonly routers: Routers,
    private readonly enter: (routes: Located, scope: Scope) => void,
  ) {}

  read(file: string, calls: Call[], outer: Scope): void {
    const { project } = this;
    const read = (node: TreeNode | undefined): string => project.readText(file, node);
    const apply = (start: Scope, attributes: Pick<Call, "name" | "args">[]): Scope =>
      attributes.reduce((scope, attribute) => applyAttribute(scope, attribute, file, project), start);
    const toAttributes = (node: TreeNode | undefined): Pick<Call, "name" | "args">[] =>
      readArray(node)?.map(({ key, value }) => ({ name: read(key), args: [value] })) ?? [];
    const index = calls.findIndex(({ name }) => !ATTRIBUTE.test(name));
    const call = calls[index];
    if (call === undefined || NO_ROUTE.test(call.name)) return;
    const { name, args } = call;
    const after = calls.slice(index + 1);
    const place = { file, line: call.node.field("name")?.line ?? call.node.line };
    const before = apply(outer, calls.slice(0, index));
    // A prefix that is set on a route goes before those of its groups.
    const lead = after.filter((one) => one.name === "prefix").map((one) => `${read(one.args[0])}/`);
    const group =
      lead.length > 0 ? addGroup(before.group, lead.join("") + before.group.prefix, place, true) : before.group;
    const scope = { ...apply(before, after), group };
    const resource = RESOURCE.exec(name);

    if (name === "group") {
      const [attributes, routes] = args.length > 1 ? args : [undefined, args[0]];
      const isHidden = attributes !== undefined && readArray(attributes) === undefined;
      const inner = isHidden ? addPrefix(before, UNKNOWN, place) : apply(before, toAttributes(attributes));
      for (const node of listValues([routes ?? call.named.get("callback") ?? call.named.get("routes")]))
        this.enter({ file, node }, inner);
    } else if (VERB.test(name)) {
      const shift = name === "match" ? 1 : 0;
      const listed = shift === 1 ? listValues([getArgument(call, 0, "methods")]).map(read) : [name];
      const path = read(getArgument(call, shift, "uri"));
      const methods = name === "any" ? null : listed.map((method) => method.toUpperCase());
      if (listed.includes(UNKNOWN))
        this.routers.doubt(`${scope.group.prefix}/${path}`, "its methods could not be read", place);
      else this.add(scope, methods, path, place, this.readTarget(file, getArgument(call, shift + 1, "action"), scope));
    } else if (resource !== null) {
      const pairs = resource[2]
        ? readArray(args[0])
        : [{ key: getArgument(call, 0, "name"), value: getArgument(call, 1, "controller") }];
      const options = [...toAttributes(args[resource[2] ? 1 : 2]), ...after];
      for (const { key, value } of pairs ?? [{}]) {
        const className = qualify(read(value), scope);
        for (const { action, methods, path } of expandResource(name, read(key), options, read)) {
          if (action === UNKNOWN)
            this.routers.doubt(`${scope.group.prefix}/${path}`, "its actions could not be read", place);
          else this.add(scope, methods, path, place, { className, method: action });
        }
      }
    } else if (/^(view|inertia|redirect|permanentRedirect)$/.test(name)) {
      const usual = lookUp({ redirect: 302, permanentRedirect: 301 }, name);
      const given = name === "view" ? args[3] : name === "redirect" ? args[2] : undefined;
      const status = given ? Number(read(given)) || null : (usual ?? 200);
      this.add(scope, usual ? null : ["GET"], read(args[0]), place, answering(status, place));
    } else if (/^patterns?$/.test(name)) {
      this.patterns = apply({ ...outer, patterns: this.patterns }, [call]).patterns;
    } else {
      const own = read(args[0]).replace(UNKNOWN, "").split(".")[0];
      this.routers.doubt(
        `${scope.group.prefix}/${own}/${UNKNOWN}`,
        `Route::${name}() is a macro, which is not followed`,
        place,
      );
    }
  }

  private readTarget(file: string, node: TreeNode | undefined, scope: Scope): Action {
    const read = (inner: TreeNode | undefined): string => this.project.readText(file, inner);
    if (node !== undefined && CLOSURE.test(node.type)) return { callable: { file, node } };
    const elements = readArray(node);
    const uses = elements?.find(({ key }) => read(key) === "uses");
    if (uses !== undefined) return this.readTarget(file, uses.value, scope);
    const [first = "", method] = elements?.map(({ value }) => read(value)) ?? read(node).split("@");
    if (method === undefined && scope.controller !== undefined && !first.includes("\\"))
      return { className: qualify(scope.controller, scope), method: first };
    return { className: qualify(first, scope), method: method ?? "__invoke" };
  }

  add(scope: Scope, methods: string[] | null, own: string, place: Place, action: Action): void {
    const { project } = this;
    const patterns = { ...this.patterns, ...scope.patterns };
    const { path, isExact } = translatePath(`${scope.group.prefix}/${own}`, patterns);
    const type = "className" in action ? project.findClass(action.className, place.file) : undefined;
    const method = type && "method" in action ? project.findMethod(type, action.method) : undefined;
    const callable = "callable" in action ? action.callable : method;
    const lacksMethod = type && "method" in action && method === undefined && isWhole(type, action.method, project);
    const key = `${project.findHome(place.file)} ${formatPath(path)}`;
    const rivals = this.byPath.get(key) ?? [];
    // A later route with the same method and path replaces an earlier one.
    for (const earlier of scope.isConditional ? [] : rivals) {
      if (earlier.isConditional || earlier.methods === null || isSamePlace(earlier.place, place)) continue;
      const left = earlier.methods.filter((one) => methods !== null && !methods.includes(one));
      if (left.length > 0) earlier.methods = left;
      else earlier.unreachable = `the route at ${place.file}:${place.line} replaces it`;
    }
    const entry: RouteEntry = {
      methods,
      paths: [`/${own}`],
      translate: (whole) => [translatePath(whole, patterns).path],
      isConditional: scope.isConditional || !isExact,
      place,
      unreachable: lacksMethod ? `${type.node.field("name")?.text} has no method ${action.method}` : undefined,
      read: () => {
        if ("read" in action) return action.read();
        if (callable === undefined) {
          const name = "className" in action ? action.className.replace(/^\\+/, "") : "";
          const hasClasses = project.files.listStarting(`${project.findHome(place.file)}app/`).length > 0;
          const isLost = hasClasses && type === undefined && name.startsWith("App\\") && !name.includes(UNKNOWN);
          const fault = isLost ? `there is no class ${name}` : undefined;
          return { ...leaveUnread("its controller's method was not found"), file: type?.file, fault };
        }
        const own = type
          ? project.readLineage(type).types.flatMap(({ node }) => node.text.match(/middleware\([^;]*;/gi) ?? [])
          : [];
        const rewrites = findRewrites([scope.middleware, ...own].join(" "), project.findHome(place.file), project);
        return { ...readAction(callable, type, methods, project, rewrites), file: callable.file };
      },
    };
    scope.group.entries.push(entry);
    this.byPath.set(key, [...rivals, entry]);
  }
}

function qualify(className: string, { namespace }: Scope): string {
  return className.startsWith("\\") ? className : `${namespace}\\${className}`;
}

/** Whether all the methods of a controller are in sight. */
function isWhole(type: Located, method: string, project: PhpProject): boolean {
  const { types, outside } = project.readLineage(type);
  return (
    !method.includes(UNKNOWN) &&
    outside.every(
      (name) =>
        (name.startsWith("Illuminate\\") && !name.includes("\\Foundation\\Auth\\")) ||
        name.endsWith("AuthorizesRequests"),
    ) &&
    types.every(
      ({ file, node }) =>
        project.files.tree(file).errorLine === null && !/__call|callAction|\binsteadof\b|::\w+ as /.test(node.text),
    )
  );
}

export function answering(status: number | null, place: Place): Action {
  const responses = new Responses(place);
  responses.send(status, place, { isDeclared: true });
  return { read: () => responses.toHandler() };
}
