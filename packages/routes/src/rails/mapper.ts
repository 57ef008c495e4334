import type { TreeNode } from "@gatewright/syntax";
import pluralize from "pluralize";
import { findNodes, type Located, lookUp, type ParsedFiles } from "../declarations/parsed-files.js";
import { leaveUnread, Responses } from "../declarations/responses.js";
import { extendPrefix, type RouteList } from "../declarations/route-list.js";
import { type Handler, type Place, UNKNOWN } from "../route.js";
import { readAction } from "./action.js";
import type { Controllers } from "./controllers.js";
import { type Call, listStatements, listValues, readCall, readText, underscore } from "./ruby.js";
import { applyOptions, enterLevel, enterScope, join, namePath, type Scope, translatePath } from "./scope.js";

const ACTIONS: [action: string, level: Scope["level"], methods: string[]][] = [
  ["index", "collection", ["GET"]],
  ["create", "collection", ["POST"]],
  ["new", "new", ["GET"]],
  ["edit", "member", ["GET"]],
  ["show", "member", ["GET"]],
  ["update", "member", ["PATCH", "PUT"]],
  ["destroy", "member", ["DELETE"]],
];
const NO_ROUTE = /^(direct|resolve|require(_relative|_dependency)?|default_url_options|puts|use|extend|include)$/;
const WRAPS = /^(constraints|defaults|with_options|devise_scope|as|(un)?authenticated?|if|unless)$/;
const MAX_DEPTH = 48;
const MAX_CALLS = 200_000;

/** Gems' own ways to draw routes, and the path below which they do so unless it is named. */
const GEM_ROUTES: Record<string, string> = {
  use_doorkeeper: "oauth",
  use_doorkeeper_openid_connect: "oauth",
  "ActiveAdmin.routes": "admin",
  mount_avo: "avo",
  health_check_routes: "health_check",
  apipie: "apipie",
};

/** Reads the block of `routes.draw`. */
export class Mapper {
  readonly loaded = new Set<string>();
  private readonly blocks = new Map<string, Located>();
  private readonly open = new Set<TreeNode>();
  private calls = 0;

  constructor(
    private readonly files: ParsedFiles,
    private readonly controllers: Controllers,
    private readonly found: RouteList,
  ) {}

  /** A file that `draw` names holds routes directly. Another holds them in the block of `routes.draw`. */
  load(file: string, scope: Scope, needsBlock = file.endsWith("config/routes.rb")): void {
    const { root, errorLine } = this.files.tree(file);
    this.loaded.add(file);
    if (errorLine !== null) {
      this.doubt(scope, "", "the file does not parse", { file, line: errorLine });
      return;
    }
    for (const node of findNodes(root, /^method$/)) this.blocks.set(`def ${node.field("name")?.text}`, { file, node });
    const draws = findNodes(root, /^call$/).filter(
      (node) => /routes$/.test(node.field("receiver")?.text ?? "") && node.field("block"),
    );
    if (!needsBlock && draws.length === 0) this.visitAll(file, root.parts, scope);
    for (const node of draws) this.visitAll(file, listStatements(node.field("block")), scope);
  }

  private visitAll(file: string, statements: TreeNode[], outer: Scope): void {
    let scope = outer;
    for (const node of statements.filter((one) => !this.open.has(one))) {
      const call = readCall(node);
      const name = node.type === "assignment" ? node.field("left")?.text : undefined;
      const place = { file, line: node.line };
      this.open.add(node);
      if (this.open.size > MAX_DEPTH || this.calls++ > MAX_CALLS)
        this.doubt(scope, "", "the routes are nested too deeply to follow", place);
      else if (name !== undefined)
        scope = {
          ...scope,
          variables: new Map(scope.variables).set(
            name,
            scope.variables.has(name) ? UNKNOWN : readText(node.field("right"), scope.variables),
          ),
        };
      else if (call !== undefined) this.visitCall(file, call, scope, place);
      else if (node.type !== "method") {
        const branches = node.parts.filter(({ role }) => !/^(condition|value|pattern)$/.test(role ?? ""));
        this.visitAll(file, branches, { ...scope, isConditional: true });
      }
      this.open.delete(node);
    }
  }

  private visitCall(file: string, call: Call, scope: Scope, place: Place): void {
    const { name, args, options, receiver } = call;
    const read = (node: TreeNode | undefined): string => readText(node, scope.variables);
    const run = (inner: Scope): void => this.visitAll(file, listStatements(call.block), inner);
    const own = this.blocks.get(`def ${name}`);
    const gem = lookUp(GEM_ROUTES, receiver ? `${receiver.text}.${name}` : name);
    const path = options.has("path") ? read(options.get("path")) : undefined;

    if (gem !== undefined)
      this.doubt(scope, /\bscope\b/.test(call.node.text) ? "" : gem, `${name} draws a gem's routes`, place);
    else if (receiver !== undefined && receiver.type !== "self") this.visitSent(call, scope, run, place);
    else if (/^(get|post|put|patch|delete|options|match|root)$/.test(name)) this.addMatch(call, scope, place);
    else if (/^resources?$/.test(name))
      for (const node of listValues(args)) this.addResource(read(node), call, scope, run, place);
    else if (name === "namespace") {
      const nested = enterLevel(scope, "nested", place);
      const inner = enterScope(nested, path ?? read(args[0]), call, place);
      run(options.has("module") ? inner : { ...inner, module: join(scope.module, read(args[0])) });
    } else if (name === "scope")
      run(enterScope(scope, call.isOpen ? UNKNOWN : (path ?? args.map(read).join("/")), call, place));
    else if (/^(member|collection|new|nested)$/.test(name)) run(enterLevel(scope, name as Scope["level"], place));
    else if (name === "controller") run({ ...scope, controller: read(args[0]) });
    else if (name === "shallow") run({ ...scope, isShallow: true });
    else if (name === "concern" && call.block) this.blocks.set(read(args[0]), { file, node: call.block });
    else if (name === "concerns") this.addConcerns(args, scope, place);
    else if (name === "mount") this.addMount(call, scope, place);
    else if (name === "draw" && this.files.has(`${scope.home}config/routes/${read(args[0])}.rb`))
      this.load(`${scope.home}config/routes/${read(args[0])}.rb`, scope);
    else if (/^(devise_for|mount_devise_token_auth_for)$/.test(name)) {
      const named = options.has("at") ? read(options.get("at")) : path;
      for (const node of args) this.doubt(scope, named ?? read(node), `${name} draws a gem's routes`, place);
    } else if (own !== undefined) {
      const names = own.node.field("parameters")?.parts ?? [];
      const variables = new Map(names.map(({ text }, index) => [text, read(args[index])]));
      this.visitAll(own.file, listStatements(own.node), { ...scope, variables });
      run({ ...extendPrefix(scope, UNKNOWN, place), isConditional: true });
    } else if (WRAPS.test(name))
      run(
        name === "defaults" || name === "with_options" ? applyOptions(scope, call) : { ...scope, isConditional: true },
      );
    else if (!NO_ROUTE.test(name) && name !== "concern") {
      this.doubt(scope, "", `${name} may draw routes, and is not followed`, place);
      run({ ...extendPrefix(scope, UNKNOWN, place), isConditional: true });
    }
  }

  /** A loop, or a call that is handed the mapper. */
  private visitSent(
    { name, receiver, args, block }: Call,
    scope: Scope,
    run: (scope: Scope) => void,
    place: Place,
  ): void {
    const [variable] = block?.field("parameters")?.parts ?? [];
    if (
      args.some(({ type }) => type === "self") ||
      /^(draw|routes|instance_eval)$/.test(name) ||
      (receiver?.type === "identifier" && /^(resources?|get|post|put|patch|delete|match)$/.test(name))
    )
      this.doubt(scope, "", `${name} may draw routes, and is not followed`, place);
    for (const item of name === "each" ? listValues([receiver]) : [undefined])
      run({
        ...scope,
        isConditional: true,
        variables: new Map(scope.variables).set(variable?.text ?? "", readText(item, scope.variables)),
      });
  }

  private addResource(name: string, call: Call, outer: Scope, run: (scope: Scope) => void, place: Place): void {
    const read = (option: string): string | undefined =>
      call.options.has(option) ? readText(call.options.get(option), outer.variables) : undefined;
    const isSingular = call.name === "resource";
    const applied = applyOptions(enterLevel(outer, "nested", place), call);
    const limits = call.options.has("only") || call.options.has("except") ? call.options : outer.options;
    const scope: Scope = {
      ...applied,
      level: "resource",
      controller: read("controller") ?? (isSingular ? pluralize.plural(name) : name),
      resource: {
        name,
        path: call.isOpen ? UNKNOWN : (read("path") ?? name),
        param: read("param") ?? "id",
        isSingular,
        isShallow: applied.isShallow,
      },
      // A resource's own `only` is not handed down to those inside it.
      options: new Map([...outer.options, ...[...call.options].filter(([key]) => key === "path_names")]),
    };
    run(scope);
    this.addConcerns([call.options.get("concerns")], scope, place);
    const [only, except] = ["only", "except"].map((key) =>
      limits.has(key) ? listValues([limits.get(key)]).map((node) => readText(node)) : undefined,
    );
    for (const [action, level, methods] of ACTIONS) {
      const isUsual = !(outer.isApiOnly && /^(new|edit)$/.test(action));
      const isUnsure = [only, except].flat().some((one) => one?.includes(UNKNOWN));
      if (
        (isSingular && action === "index") ||
        (!isUnsure && (!(only?.includes(action) ?? isUsual) || except?.includes(action)))
      )
        continue;
      const inner = enterLevel(scope, level, place);
      const path = action === "edit" ? namePath(action, scope) : "";
      if (!isUnsure) this.add(inner, path, methods, `${scope.controller}#${action}`, place);
      else
        for (const one of translatePath(`${inner.path}/${path}`))
          this.found.doubt(one, "its actions are computed", place, methods);
    }
  }

  private addConcerns(names: (TreeNode | undefined)[], scope: Scope, place: Place): void {
    for (const name of listValues(names)) {
      const concern = this.blocks.get(readText(name));
      if (concern === undefined)
        this.doubt(enterLevel(scope, "collection", place), "", "this concern was not found", place);
      else this.visitAll(concern.file, listStatements(concern.node), scope);
    }
  }

  private addMatch(call: Call, outer: Scope, place: Place): void {
    const read = (node: TreeNode | undefined): string => readText(node, outer.variables);
    const isRoot = call.name === "root";
    const usual = outer.resource?.isSingular ? "member" : "nested";
    const level = call.options.has("on")
      ? (read(call.options.get("on")) as Scope["level"])
      : isRoot
        ? "collection"
        : usual;
    const scope = applyOptions(enterLevel(outer, level, place), call);
    const verbs =
      call.name === "match" ? listValues([scope.options.get("via")]).map(read) : [isRoot ? "get" : call.name];
    const methods = verbs.includes("all") ? null : verbs.map((verb) => verb.toUpperCase());
    const to = (isRoot ? call.args[0] : call.pair?.value) ?? scope.options.get("to");
    for (const node of isRoot ? [undefined] : call.pair ? [call.pair.key] : call.args) {
      const name = node ? read(node) : "";
      const isSymbol = node?.type.endsWith("symbol") === true;
      const isCanonical =
        /^(index|create|new|show|update|destroy)$/.test(name) && /^(member|collection|new)$/.test(scope.level);
      const path = call.options.has("path")
        ? read(call.options.get("path"))
        : !isSymbol
          ? name
          : isCanonical
            ? ""
            : namePath(name, scope);
      const plain = name.replace(/^\/|\(\.:format\)$/g, "").replaceAll("-", "_");
      const named = to?.type.endsWith("symbol") ? to : scope.options.get("action");
      const implied =
        named === undefined && /^\w+\/[\w/]+$/.test(plain)
          ? plain.replace(/\/(?=\w+$)/, "#")
          : `${scope.controller ?? UNKNOWN}#${named ? read(named) : /^\w+$/.test(plain) ? plain : UNKNOWN}`;
      const target =
        to === undefined || to === named
          ? implied
          : read(to).includes("#")
            ? read(to)
            : to.type === "string"
              ? `${scope.controller ?? UNKNOWN}#${read(to)}`
              : to;
      if (verbs.includes(UNKNOWN) || verbs.length === 0) this.doubt(scope, path, "its methods are computed", place);
      else this.add(scope, path, methods, target, place);
    }
  }

  private addMount({ args, pair, options }: Call, scope: Scope, place: Place): void {
    const app = (pair?.key ?? args[0])?.text.replace(/^::/, "") ?? "";
    const path = readText(pair?.value ?? options.get("at"), scope.variables);
    const file = this.files.names.find(
      (one) => one.endsWith("config/routes.rb") && this.files.read(one).includes(`${app}.routes.draw`),
    );
    if (file === undefined) {
      this.doubt(scope, path, `${app} is mounted here, and its routes are not read`, place);
      return;
    }
    const home = file.replace(/config\/routes\.rb$/, "");
    const isolated = /^\s*isolate_namespace[ (]([\w:]+)/m.exec(
      this.files.read(`${home}lib/${underscore(app)}.rb`),
    )?.[1];
    const inner = extendPrefix(scope, path, place);
    this.load(file, {
      ...inner,
      home,
      module: underscore(isolated ?? ""),
      shallowPath: inner.path,
      level: "plain",
      resource: undefined,
    });
  }

  /** `target` is `controller#action`, or the expression of a Rack app. */
  private add(scope: Scope, own: string, methods: string[] | null, target: string | TreeNode, place: Place): void {
    const [name = UNKNOWN, action = UNKNOWN] = typeof target === "string" ? target.split("#") : [];
    const id = name.startsWith("/") ? name.slice(1) : join(scope.module, name);
    const controller = this.controllers.find(id, scope.home);
    const presence =
      controller && !action.includes(UNKNOWN) ? this.controllers.findAction(controller, action) : "present";
    const lack = `${id}_controller.rb has no action ${action}`;
    const readHandler = (): Handler => {
      if (typeof target !== "string") return readRackApp(target, place);
      return controller && !action.includes(UNKNOWN)
        ? readAction(controller, action, methods, this.controllers)
        : leaveUnread("its controller was not found");
    };
    for (const path of translatePath(`${scope.path}/${own}`)) {
      const alsoServes = scope.options.get("format")?.type === "false" ? undefined : "format-suffix";
      if (/\{(controller|action)\}/.test(path))
        this.found.doubt(
          path.replace(/\{(controller|action)\}.*/, UNKNOWN),
          "the path names the action",
          place,
          methods,
        );
      else if (presence === "unknown") this.found.doubt(path, `${lack}, unless a gem gives it one`, place, methods);
      else
        this.found.add(scope, scope.home, {
          methods,
          path,
          place,
          alsoServes,
          unreachable: presence === "absent" ? lack : undefined,
          readHandler,
        });
    }
  }

  private doubt(scope: Scope, below: string, reason: string, place: Place): void {
    for (const path of translatePath(`${scope.path}/${below}`)) this.found.doubtBelow(path, reason, place);
  }
}

function readRackApp(app: TreeNode, place: Place): Handler {
  const call = readCall(app);
  if (call?.name !== "redirect") return leaveUnread("a Rack app answers it");
  const responses = new Responses(place);
  responses.send(call.options.has("status") ? Number(readText(call.options.get("status"))) || null : 301, place);
  return responses.toHandler();
}
