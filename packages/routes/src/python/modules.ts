import { posix } from "node:path";
import type { PythonImports, TreeNode } from "@gatewright/syntax";
import { execute } from "../interpreter/execute.js";
import type { Machine } from "../interpreter/machine.js";
import type { ProjectFiles } from "../interpreter/project-files.js";
import { Scope } from "../interpreter/scope.js";
import { ANYTHING, foreign, NOTHING, nativeFunction, textsOf, type Value } from "../interpreter/values.js";
import type { RunningModules } from "../order.js";
import { IMPORT, IMPORT_ALL, lowerBlock, PRELOAD } from "./lower-statement.js";

export const MAY_REGISTER =
  /@\w[\w.]*\.(get|post|put|patch|delete|head|options|route|api_route|errorhandler|app_errorhandler|exception_handler)\b|\b(FastAPI|APIRouter|Flask|Blueprint|include_router|register_blueprint|add_url_rule|add_api_route|add_resource)\b/;
/** Beyond this, the call stack would overflow. */
const MAX_IMPORT_DEPTH = 60;

/** A module's path has no extension, and stands for `path.py` or the folder `path`. */
export class Modules {
  /** Gets each file's tree before it is dropped. */
  onParsed: (file: string, root: TreeNode) => void = () => {};
  readonly scopes = new Map<string, Scope | null>();
  private depth = 0;

  constructor(
    private readonly machine: Machine,
    private readonly files: ProjectFiles,
    private readonly imports: PythonImports,
    /** Modules that lead to routes run when they are imported. The others wait until something is read from them. */
    private readonly eager: Set<string>,
    private readonly running: RunningModules,
  ) {}

  load(file: string): Scope | null {
    if (this.scopes.has(file) || this.depth > MAX_IMPORT_DEPTH) return this.scopes.get(file) ?? null;
    const body = this.files.lower(file, MAY_REGISTER, (root) => {
      this.onParsed(file, root);
      return lowerBlock(root);
    });
    const scope = body === null ? null : this.createScope(file);
    this.scopes.set(file, scope);
    this.depth += 1;
    this.running.enter(file, this.machine.listConditions());
    if (scope !== null)
      this.files.guard(file, MAY_REGISTER, () =>
        this.machine.observe(() => execute(this.machine, body ?? [], scope), true),
      );
    this.running.leave();
    this.depth -= 1;
    return scope;
  }

  private createScope(file: string): Scope {
    const scope = new Scope(file, null);
    const starred: Value[] = [];
    const define = (name: string, action: (module: string, member?: string) => Value): void =>
      scope.defer(name, () => nativeFunction(({ args }) => action(...(args.flatMap(textsOf) as [string, string?]))));
    const open = (module: string): Value => {
      const path = this.imports.locate(module, file);
      if (path !== null) return this.represent(path);
      return foreign(module.startsWith(".") ? "?" : module);
    };
    define(IMPORT, (module, member) => {
      const value = open(module);
      if (member === undefined) return value;
      if (value.kind === "foreign") return foreign(`${value.name}.${member}`);
      // In a package's own `__init__`, `from . import x` means the submodule.
      const path = this.imports.locate(module, file) ?? "";
      const own = this.imports.findFile(path) === file && this.imports.hasModule(posix.join(path, member));
      return own ? this.represent(posix.join(path, member)) : (this.readMember(path, member) ?? ANYTHING);
    });
    define(IMPORT_ALL, (module) => {
      starred.push(open(module));
      return NOTHING;
    });
    define(PRELOAD, (module, member = "") => {
      const path = this.imports.locate(module, file);
      // The packages around a module run before it.
      const steps = path === null ? [] : posix.join(path, member).split("/");
      const targets = steps.map((_, end) => steps.slice(0, end + 1).join("/")).map((one) => this.imports.findFile(one));
      for (const target of targets) if (target !== undefined && this.eager.has(target)) this.load(target);
      return NOTHING;
    });
    let searching = false;
    scope.fallback = (name) => {
      if (searching) return undefined;
      searching = true;
      const values = starred.map((module) => (module.kind === "native" ? module.member?.(name) : undefined));
      searching = false;
      const library = starred.find((module) => module.kind === "foreign" && /^(flask|fastapi)$/.test(module.name));
      const isExport =
        /^(Flask|Blueprint|FastAPI|APIRouter|HTTPException|Depends|abort|jsonify|request|make_response|status)$/.test(
          name,
        );
      return (
        values.find(Boolean) ??
        (library?.kind === "foreign" && isExport ? foreign(`${library.name}.${name}`) : undefined)
      );
    };
    return scope;
  }

  private represent(path: string): Value {
    return { kind: "native", member: (name) => this.readMember(path, name) };
  }

  private readMember(path: string, name: string): Value | undefined {
    const file = this.imports.findFile(path);
    const value = file === undefined ? undefined : this.load(file)?.get(name);
    if (value !== undefined && value !== ANYTHING) return value;
    const submodule = posix.join(path, name);
    return this.imports.hasModule(submodule) ? this.represent(submodule) : value;
  }
}
