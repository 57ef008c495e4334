import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp } from "../declarations/parsed-files.js";
import { leaveUnread, Responses } from "../declarations/responses.js";
import { extendPrefix, type RouteList } from "../declarations/route-list.js";
import { formatPath } from "../path-pattern.js";
import { type Handler, type Place, type Route, UNKNOWN } from "../route.js";
import { applyAttribute, type Group, TOP_GROUP, translatePath } from "./groups.js";
import { readAction } from "./handler.js";
import { type Call, CLOSURE, getArgument, getShortName, listValues, readArray, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { expandResource } from "./resources.js";

const BRANCH = /^(if|switch|foreach|for|while|try)_statement$|^(conditional|match)_expression$/;
const VERB = /^(get|post|put|patch|delete|options|any|match)$/;
const RESOURCE = /^(resource|apiResource|singleton|apiSingleton)(s?)$/;
const ATTRIBUTE =
  /^(as|can|controller|domain|middleware|missing|name|namespace|prefix|scopeBindings|where\w*|without\w+)$/;
const NO_ROUTE =
  /^(bind|model|macro|fallback|has|is|current\w*|get[A-Z]\w*|matched|\w*Middleware\w*|middlewareGroup|singularResourceParameters|resourceParameters)$/;
const MAX_DEPTH = 32;

/** Calls that register a library's routes, and the paths below which they lie. */
const LIBRARY_ROUTES: Record<string, string[]> = {
  "Auth::routes": ["login", "logout", "register", "password", "email"],
  "Broadcast::routes": ["broadcasting"],
  "Passport::routes": ["oauth"],
};

type Action = { callable: Located } | { className: string; method: string } | { read(): Handler };

/** Reads route files in the order in which the app loads them. */
export class RouteFiles {
  private readonly seen = new Set<TreeNode>();
  private readonly loaded = new Set<string>();
  private readonly open = new Set<TreeNode>();
  private readonly byPath = new Map<string, Route[]>();
  private patterns: Group["patterns"] = {};
  private isLoadingRest = false;

  constructor(
    private readonly project: PhpProject,
    private readonly found: RouteList,
  ) {}

  load(file: string, group: Group): void {
    const { root, errorLine } = this.project.files.tree(file);
    this.loaded.add(file);
    if (errorLine === null) this.enter({ file, node: root }, group);
    else this.found.doubtBelow(group.path, "the file does not parse", { file, line: errorLine });
  }

  loadProvider(file: string): void {
    const { root, errorLine } = this.project.files.tree(file);
    if (errorLine !== null) this.load(file, TOP_GROUP);
    for (const node of errorLine === null ? findNodes(root, /^method_declaration$/) : []) {
      if (/^(boot|map|register)$/.test(node.field("name")?.text ?? "")) this.enter({ file, node }, TOP_GROUP);
    }
  }

  loadRest(file: string): void {
    if (this.loaded.has(file)) return;
    this.isLoadingRest = true;
    this.load(file, { ...TOP_GROUP, path: UNKNOWN, isConditional: true });
  }

  private enter({ file, node }: Located, group: Group): void {
    if (this.open.has(node) || this.open.size > MAX_DEPTH) return;
    this.open.add(node);
    for (const part of node.parts) this.visit(file, part, group);
    this.open.delete(node);
  }

  private visit(file: string, node: TreeNode, outer: Group): void {
    if (this.isLoadingRest && this.seen.has(node)) return;
    if (/^(method_declaration|function_definition)$/.test(node.type) && !this.isLoadingRest) return;
    const group = BRANCH.test(node.type) ? { ...outer, isConditional: true } : outer;
    const isInclude = /^(require|include)(_once)?_expression$/.test(node.type);
    const { start, calls } = readChain(node);
    const [first] = calls;
    if (isInclude) {
      if (!this.isLoadingRest) this.include(file, node.parts[0], group);
    } else if (first === undefined) {
      for (const part of node.parts) this.visit(file, part, group);
    } else {
      this.seen.add(node);
      if (/^(Route|\$router|\$this->router)$/.test(getShortName(start))) this.readRegistration(file, calls, group);
      else this.readOtherCall(file, start, calls, group);
    }
  }

  private readOtherCall(file: string, start: TreeNode | undefined, calls: Call[], group: Group): void {
    const [first] = calls as [Call];
    const place = { file, line: first.node.line };
    const name = `${getShortName(start)}${start ? "::" : ""}${first.name}`;
    const callee = this.findCallee(file, start, first.name);
    const isInRouteFile = /(^|\/)routes\//i.test(file) || (group.path !== "" && !this.isLoadingRest);
    const paths = lookUp(LIBRARY_ROUTES, name);
    if (paths !== undefined)
      for (const path of paths) this.found.doubtBelow(`${group.path}/${path}`, `${name}() may serve it`, place);
    else if (callee !== undefined && /Route|\$router|\$this->/.test(callee.node.text)) this.enter(callee, group);
    else if (isInRouteFile && /rout(e|er|es)\b|resource|::(server|api)$/i.test(name) && name !== "route")
      this.found.doubtBelow(group.path, `${name}() may register routes`, place);
    for (const call of calls) {
      if (call.name === "withRouting") this.readRouting(file, call);
      else if (call.name === "loadRoutesFrom") this.include(file, call.args[0], group);
      else for (const node of [...call.args, ...call.named.values()]) this.visit(file, node, group);
    }
  }

  private findCallee(file: string, start: TreeNode | undefined, name: string): Located | undefined {
    const { project } = this;
    const inFile = (): TreeNode[] =>
      findNodes(project.files.tree(file).root, /^(function_definition|method_declaration)$/);
    if (start === undefined || start.text === "$this") {
      const node = inFile().find((one) => one.field("name")?.text === name);
      return node && { file, node };
    }
    const type = /name$|^relative_scope$/.test(start.type) ? project.resolveClass({ file, node: start }) : undefined;
    return type && /Route|\$router/.test(project.files.read(type.file)) ? project.findMethod(type, name) : undefined;
  }

  /** `withRouting()` in bootstrap/app.php. A closure given as `using` takes the place of the files. */
  private readRouting(file: string, call: Call): void {
    const read = (node: TreeNode | undefined, fallback: string): string =>
      node ? this.project.readText(file, node) : fallback;
    const place = { file, line: call.node.field("name")?.line ?? 1 };
    const using = getArgument(call, 0, "using");
    if (using !== undefined && using.text !== "null") {
      this.visit(file, using, TOP_GROUP);
      return;
    }
    const api = extendPrefix(TOP_GROUP, read(call.named.get("apiPrefix"), "api"), place);
    for (const node of listValues([getArgument(call, 2, "api")])) this.include(file, node, api);
    const health = read(call.named.get("health"), "");
    if (health !== "") this.add(TOP_GROUP, ["GET"], health, place, answering(200, place));
    for (const node of listValues([getArgument(call, 1, "web")])) this.include(file, node, TOP_GROUP);
    for (const node of listValues([call.named.get("then")])) this.visit(file, node, TOP_GROUP);
  }

  /** A name with a gap, such as `routes/{$name}.php`, stands for each file that fits it. */
  private include(file: string, node: TreeNode | undefined, group: Group): void {
    const text = this.project.readText(file, node);
    const path = posix.normalize(text);
    const { files } = this.project;
    const exact = [path, posix.join(file, "..", text)].find((one) => files.has(one));
    const pieces = path.split(UNKNOWN).map((piece) => piece.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`^${pieces.join("[^/]*")}$`);
    const fitting = /routes\//i.test(path) ? files.names.filter((one) => pattern.test(one)) : [];
    if (exact !== undefined) this.load(exact, group);
    else for (const one of fitting) this.load(one, { ...group, isConditional: true });
    const isLost = exact === undefined && fitting.length === 0 && !path.endsWith("autoload.php");
    // Without a prefix, the project's own files that nothing loads already stand for it.
    if (isLost && (group.path !== "" || !path.includes(UNKNOWN)))
      this.found.doubtBelow(group.path, "the file that is loaded here was not found", { file, line: node?.line ?? 1 });
  }

  private readRegistration(file: string, calls: Call[], outer: Group): void {
    const { project } = this;
    const read = (node: TreeNode | undefined): string => project.readText(file, node);
    const apply = (start: Group, attributes: Pick<Call, "name" | "args">[]): Group =>
      attributes.reduce((group, attribute) => applyAttribute(group, attribute, file, project), start);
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
    const group = { ...apply(before, after), path: lead.join("") + before.path, mounts: before.mounts };
    const resource = RESOURCE.exec(name);

    if (name === "group") {
      const [attributes, routes] = args.length > 1 ? args : [undefined, args[0]];
      const isHidden = attributes !== undefined && readArray(attributes) === undefined;
      const inner = isHidden ? extendPrefix(before, UNKNOWN, place) : apply(before, toAttributes(attributes));
      for (const node of listValues([routes ?? call.named.get("callback") ?? call.named.get("routes")])) {
        if (CLOSURE.test(node.type)) this.enter({ file, node }, inner);
        else this.include(file, node, inner);
      }
    } else if (VERB.test(name)) {
      const shift = name === "match" ? 1 : 0;
      const listed = shift === 1 ? listValues([getArgument(call, 0, "methods")]).map(read) : [name];
      const path = read(getArgument(call, shift, "uri"));
      const methods = name === "any" ? null : listed.map((method) => method.toUpperCase());
      if (listed.includes(UNKNOWN)) this.found.doubt(`${group.path}/${path}`, "its methods could not be read", place);
      else this.add(group, methods, path, place, this.readTarget(file, getArgument(call, shift + 1, "action"), group));
    } else if (resource !== null) {
      const pairs = resource[2]
        ? readArray(args[0])
        : [{ key: getArgument(call, 0, "name"), value: getArgument(call, 1, "controller") }];
      const options = [...toAttributes(args[resource[2] ? 1 : 2]), ...after];
      for (const { key, value } of pairs ?? [{}]) {
        const className = qualify(read(value), group);
        for (const { action, methods, path } of expandResource(name, read(key), options, read)) {
          if (action === UNKNOWN) this.found.doubt(`${group.path}/${path}`, "its actions could not be read", place);
          else this.add(group, methods, path, place, { className, method: action });
        }
      }
    } else if (/^(view|inertia|redirect|permanentRedirect)$/.test(name)) {
      const usual = lookUp({ redirect: 302, permanentRedirect: 301 }, name);
      const given = name === "view" ? args[3] : name === "redirect" ? args[2] : undefined;
      const status = given ? Number(read(given)) || null : (usual ?? 200);
      this.add(group, usual ? null : ["GET"], read(args[0]), place, answering(status, place));
    } else if (/^patterns?$/.test(name)) {
      this.patterns = apply({ ...TOP_GROUP, patterns: this.patterns }, [call]).patterns;
    } else {
      const own = read(args[0]).replace(UNKNOWN, "").split(".")[0];
      this.found.doubtBelow(`${group.path}/${own}`, `Route::${name}() is a macro, which is not followed`, place);
    }
  }

  private readTarget(file: string, node: TreeNode | undefined, group: Group): Action {
    const read = (inner: TreeNode | undefined): string => this.project.readText(file, inner);
    if (node !== undefined && CLOSURE.test(node.type)) return { callable: { file, node } };
    const elements = readArray(node);
    const uses = elements?.find(({ key }) => read(key) === "uses");
    if (uses !== undefined) return this.readTarget(file, uses.value, group);
    const [first = "", method] = elements?.map(({ value }) => read(value)) ?? read(node).split("@");
    if (method === undefined && group.controller !== undefined && !first.includes("\\"))
      return { className: qualify(group.controller, group), method: first };
    return { className: qualify(first, group), method: method ?? "__invoke" };
  }

  private add(group: Group, methods: string[] | null, own: string, place: Place, action: Action): void {
    const { project, found } = this;
    const { path, isExact } = translatePath(`${group.path}/${own}`, { ...this.patterns, ...group.patterns });
    if (found.has({ methods, path, place })) return;
    const type = "className" in action ? project.findClass(action.className, place.file) : undefined;
    const method = type && "method" in action ? project.findMethod(type, action.method) : undefined;
    const callable = "callable" in action ? action.callable : method;
    const lacksMethod = type && "method" in action && method === undefined && isWhole(type, action.method, project);
    // A later route with the same method and path replaces an earlier one.
    const key = formatPath(path);
    for (const earlier of group.isConditional ? [] : (this.byPath.get(key) ?? [])) {
      if (earlier.order === null || earlier.methods === null) continue;
      const left = earlier.methods.filter((one) => methods !== null && !methods.includes(one));
      if (left.length > 0) earlier.methods = left;
      else earlier.unreachable = `the route at ${place.file}:${place.line} replaces it`;
    }
    found.add(group, isExact ? place.file : null, {
      methods,
      path,
      place,
      unreachable: lacksMethod ? `${type.node.field("name")?.text} has no method ${action.method}` : undefined,
      readHandler: () => {
        if ("read" in action) return action.read();
        return callable
          ? readAction(callable, type, methods, project)
          : leaveUnread("its controller's method was not found");
      },
    });
    this.byPath.set(key, [...(this.byPath.get(key) ?? []), ...found.routes.slice(-1)]);
  }
}

function qualify(className: string, { namespace }: Group): string {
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

function answering(status: number | null, place: Place): Action {
  const responses = new Responses(place);
  responses.send(status, place, { isDeclared: true });
  return { read: () => responses.toHandler() };
}
