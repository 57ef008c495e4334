import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp, type ParsedFiles } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import type { Controllers } from "./controllers.js";
import { addMatch } from "./matches.js";
import { addResource } from "./resources.js";
import { type Call, listStatements, listValues, readCall, readText, underscore } from "./ruby.js";
import { addPrefix, applyOptions, doubtBelow, enterLevel, enterScope, join, type Scope } from "./scope.js";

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
  ) {}

  /** A file that `draw` names holds routes directly. Another holds them in the block of `routes.draw`. */
  load(file: string, scope: Scope, needsBlock = file.endsWith("config/routes.rb")): void {
    const { root, errorLine } = this.files.tree(file);
    this.loaded.add(file);
    if (errorLine !== null) {
      doubtBelow(scope, "", "the file does not parse", { file, line: errorLine });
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
        doubtBelow(scope, "", "the routes are nested too deeply to follow", place);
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
      doubtBelow(scope, /\bscope\b/.test(call.node.text) ? "" : gem, `${name} draws a gem's routes`, place);
    else if (receiver !== undefined && receiver.type !== "self") this.visitSent(call, scope, run, place);
    else if (/^(get|post|put|patch|delete|options|match|root)$/.test(name))
      addMatch(call, scope, place, this.controllers);
    else if (/^resources?$/.test(name))
      for (const node of listValues(args))
        addResource(read(node), call, scope, place, this.controllers, (inner) => {
          run(inner);
          this.addConcerns([options.get("concerns")], inner, place);
        });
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
      for (const node of args) doubtBelow(scope, named ?? read(node), `${name} draws a gem's routes`, place);
    } else if (own !== undefined) {
      const names = own.node.field("parameters")?.parts ?? [];
      const variables = new Map(names.map(({ text }, index) => [text, read(args[index])]));
      this.visitAll(own.file, listStatements(own.node), { ...scope, variables });
      run({ ...addPrefix(scope, UNKNOWN, place), isConditional: true });
    } else if (WRAPS.test(name))
      run(
        name === "defaults" || name === "with_options" ? applyOptions(scope, call) : { ...scope, isConditional: true },
      );
    else if (!NO_ROUTE.test(name) && name !== "concern") {
      doubtBelow(scope, "", `${name} may draw routes, and is not followed`, place);
      run({ ...addPrefix(scope, UNKNOWN, place), isConditional: true });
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
      doubtBelow(scope, "", `${name} may draw routes, and is not followed`, place);
    for (const item of name === "each" ? listValues([receiver]) : [undefined])
      run({
        ...scope,
        isConditional: true,
        variables: new Map(scope.variables).set(variable?.text ?? "", readText(item, scope.variables)),
      });
  }

  private addConcerns(names: (TreeNode | undefined)[], scope: Scope, place: Place): void {
    for (const name of listValues(names)) {
      const concern = this.blocks.get(readText(name));
      if (concern === undefined)
        doubtBelow(enterLevel(scope, "collection", place), "", "this concern was not found", place);
      else this.visitAll(concern.file, listStatements(concern.node), scope);
    }
  }

  private addMount({ args, pair, options }: Call, scope: Scope, place: Place): void {
    const app = (pair?.key ?? args[0])?.text.replace(/^::/, "") ?? "";
    const path = readText(pair?.value ?? options.get("at"), scope.variables);
    const file = this.files.names.find(
      (one) => one.endsWith("config/routes.rb") && this.files.read(one).includes(`${app}.routes.draw`),
    );
    if (file === undefined) {
      doubtBelow(scope, path, `${app} is mounted here, and its routes are not read`, place);
      return;
    }
    const home = file.replace(/config\/routes\.rb$/, "");
    const isolated = /^\s*isolate_namespace[ (]([\w:]+)/m.exec(
      this.files.read(`${home}lib/${underscore(app)}.rb`),
    )?.[1];
    const inner = addPrefix(scope, path, place);
    this.load(file, {
      ...inner,
      home,
      module: underscore(isolated ?? ""),
      shallowPath: inner.group.prefix,
      level: "plain",
      resource: undefined,
    });
  }
}
