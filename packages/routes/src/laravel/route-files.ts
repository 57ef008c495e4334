import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import type { Routers } from "../router-tree.js";
import { type Call, CLOSURE, getArgument, getShortName, listValues, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";
import { answering, Registrar } from "./registrar.js";
import { addPrefix, type Scope, startScope } from "./scope.js";

const BRANCH = /^(if|switch|foreach|for|while|try)_statement$|^(conditional|match)_expression$/;
const ROUTING_PARAMETERS = ["using", "web", "api", "commands", "channels", "pages", "health", "apiPrefix", "then"];
const MAX_DEPTH = 32;

/** Calls that register a library's routes, and the paths below which they lie. */
const LIBRARY_ROUTES: Record<string, string[]> = {
  "Auth::routes": ["login", "logout", "register", "password", "email"],
  "Broadcast::routes": ["broadcasting"],
  "Passport::routes": ["oauth"],
};

/** Reads route files in the order in which the app loads them. */
export class RouteFiles {
  private readonly seen = new Set<TreeNode>();
  private readonly loaded = new Set<string>();
  private readonly open = new Set<TreeNode>();
  private readonly registrar: Registrar;
  private isLoadingRest = false;

  constructor(
    private readonly project: PhpProject,
    private readonly routers: Routers,
  ) {
    this.registrar = new Registrar(project, routers, (located, scope) =>
      CLOSURE.test(located.node.type) ? this.enter(located, scope) : this.include(located.file, located.node, scope),
    );
  }

  load(file: string, scope = this.start({ file, line: 1 })): void {
    const { root, errorLine } = this.project.files.tree(file);
    this.loaded.add(file);
    if (errorLine === null) this.enter({ file, node: root }, scope);
    else this.doubtBelow(scope.group.prefix, "the file does not parse", { file, line: errorLine });
  }

  loadProvider(file: string): void {
    const { root, errorLine } = this.project.files.tree(file);
    if (errorLine !== null) this.load(file);
    for (const node of errorLine === null ? findNodes(root, /^method_declaration$/) : []) {
      if (/^(boot|map|register)$/.test(node.field("name")?.text ?? ""))
        this.enter({ file, node }, this.start({ file, line: node.line }));
    }
  }

  loadRest(file: string): void {
    if (this.loaded.has(file)) return;
    this.isLoadingRest = true;
    this.load(file, { ...addPrefix(this.start({ file, line: 1 }), UNKNOWN), isConditional: true });
  }

  private enter({ file, node }: Located, scope: Scope): void {
    if (this.open.has(node) || this.open.size > MAX_DEPTH) return;
    this.open.add(node);
    for (const part of node.parts) this.visit(file, part, scope);
    this.open.delete(node);
  }

  private visit(file: string, node: TreeNode, outer: Scope): void {
    if (this.isLoadingRest && this.seen.has(node)) return;
    if (/^(method_declaration|function_definition)$/.test(node.type) && !this.isLoadingRest) return;
    const scope = BRANCH.test(node.type) ? { ...outer, isConditional: true } : outer;
    const isInclude = /^(require|include)(_once)?_expression$/.test(node.type);
    const { start, calls } = readChain(node);
    const [first] = calls;
    if (isInclude) {
      if (!this.isLoadingRest) this.include(file, node.parts[0], scope);
    } else if (first === undefined) {
      for (const part of node.parts) this.visit(file, part, scope);
    } else {
      this.seen.add(node);
      if (/^(Route|\$router|\$this->router)$/.test(getShortName(start))) this.registrar.read(file, calls, scope);
      else this.readOtherCall(file, start, calls, scope);
    }
  }

  private readOtherCall(file: string, start: TreeNode | undefined, calls: Call[], scope: Scope): void {
    const [first] = calls as [Call];
    const place = { file, line: first.node.line };
    const name = `${getShortName(start)}${start ? "::" : ""}${first.name}`;
    const callee = this.findCallee(file, start, first.name);
    const isInRouteFile = /(^|\/)routes\//i.test(file) || (scope.group.prefix !== "" && !this.isLoadingRest);
    const paths = lookUp(LIBRARY_ROUTES, name);
    if (paths !== undefined)
      for (const path of paths) this.doubtBelow(`${scope.group.prefix}/${path}`, `${name}() may serve it`, place);
    else if (callee !== undefined && /Route|\$router|\$this->/.test(callee.node.text)) this.enter(callee, scope);
    else if (isInRouteFile && /rout(e|er|es)\b|resource|::(server|api)$/i.test(name) && name !== "route")
      this.doubtBelow(scope.group.prefix, `${name}() may register routes`, place);
    for (const call of calls) {
      if (call.name === "withRouting") this.readRouting(file, call, scope);
      else if (call.name === "withBroadcasting")
        this.doubtBelow(`${UNKNOWN}/broadcasting`, "broadcasting may serve it", place);
      else if (call.name === "loadRoutesFrom") this.include(file, call.args[0], scope);
      else for (const node of [...call.args, ...call.named.values()]) this.visit(file, node, scope);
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

  /** `withRouting()` in bootstrap/app.php. A closure given as `using` takes the place of the files, unless there is a `then`. */
  private readRouting(file: string, call: Call, top: Scope): void {
    const get = (name: string): TreeNode | undefined => {
      const node = getArgument(call, ROUTING_PARAMETERS.indexOf(name), name);
      return node?.type === "null" ? undefined : node;
    };
    const read = (name: string, fallback: string): string =>
      get(name) ? this.project.readText(file, get(name)) : fallback;
    const place = { file, line: call.node.field("name")?.line ?? 1 };
    const [using, then] = [get("using"), get("then")];
    if (get("channels")) this.doubtBelow("broadcasting", "broadcasting may serve it", place);
    if (using !== undefined && then === undefined) {
      this.visit(file, using, top);
      return;
    }
    const api = addPrefix({ ...top, middleware: "api" }, read("apiPrefix", "api"), place);
    for (const node of listValues([get("api")])) this.include(file, node, api);
    if (get("health")) this.registrar.add(top, ["GET"], read("health", ""), place, answering(200, place));
    for (const node of listValues([get("web")])) this.include(file, node, { ...top, middleware: "web" });
    if (then !== undefined) this.visit(file, then, top);
  }

  /** A name with a gap, such as `routes/{$name}.php`, stands for each file that fits it. */
  private include(file: string, node: TreeNode | undefined, scope: Scope): void {
    const text = this.project.readText(file, node);
    const path = posix.normalize(text);
    const { files } = this.project;
    const exact = [path, posix.join(file, "..", text)].find((one) => files.has(one));
    const pieces = path.split(UNKNOWN).map((piece) => piece.replace(/\W/g, "\\$&"));
    const pattern = new RegExp(`^${pieces.join("[^/]*")}$`);
    const fitting = /routes\//i.test(path) ? files.names.filter((one) => pattern.test(one)) : [];
    if (exact !== undefined) this.load(exact, scope);
    else for (const one of fitting) this.load(one, { ...scope, isConditional: true });
    const isLost = exact === undefined && fitting.length === 0 && !path.endsWith("autoload.php");
    // Without a prefix, the project's own files that nothing loads already stand for it.
    if (isLost && (scope.group.prefix !== "" || !path.includes(UNKNOWN)))
      this.doubtBelow(scope.group.prefix, "the file that is loaded here was not found", {
        file,
        line: node?.line ?? 1,
      });
  }

  private start(place: Place): Scope {
    return startScope(this.routers.createTable("Laravel", place, true));
  }

  private doubtBelow(path: string, reason: string, place: Place): void {
    this.routers.doubt(`${path}/${UNKNOWN}`, reason, place);
  }
}
