import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import { execute } from "../interpreter/execute.js";
import type { Machine } from "../interpreter/machine.js";
import type { ProjectFiles } from "../interpreter/project-files.js";
import { Scope } from "../interpreter/scope.js";
import { ANYTHING, foreign, NOTHING, nativeFunction, textsOf, type Value } from "../interpreter/values.js";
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
  private readonly byDottedName = new Map<string, Set<string>>();
  private readonly paths = new Set<string>();
  private depth = 0;

  constructor(
    private readonly machine: Machine,
    private readonly files: ProjectFiles,
    private readonly all: Set<string>,
    /** Modules that register routes run when they are imported. The others wait until something is read from them. */
    private readonly eager: Set<string>,
  ) {
    for (const file of all) {
      const steps = file.replace(/(\/__init__)?\.py$/, "").split("/");
      for (let end = 1; end <= steps.length; end++) this.index(steps.slice(0, end));
    }
  }

  load(file: string): Scope | null {
    if (this.scopes.has(file) || this.depth > MAX_IMPORT_DEPTH) return this.scopes.get(file) ?? null;
    const body = this.files.lower(file, MAY_REGISTER, (root) => {
      this.onParsed(file, root);
      return lowerBlock(root);
    });
    const scope = body === null ? null : this.createScope(file);
    this.scopes.set(file, scope);
    this.depth += 1;
    if (scope !== null) this.machine.observe(() => execute(this.machine, body ?? [], scope), true);
    this.depth -= 1;
    return scope;
  }

  private index(steps: string[]): void {
    const path = steps.join("/");
    if (this.paths.has(path)) return;
    this.paths.add(path);
    for (const start of steps.keys()) {
      const name = steps.slice(start).join(".");
      this.byDottedName.set(name, (this.byDottedName.get(name) ?? new Set()).add(path));
    }
  }

  private createScope(file: string): Scope {
    const scope = new Scope(file, null);
    const starred: Value[] = [];
    const define = (name: string, action: (module: string, member?: string) => Value): void =>
      scope.defer(name, () => nativeFunction(({ args }) => action(...(args.flatMap(textsOf) as [string, string?]))));
    const open = (module: string): Value => {
      const path = this.resolve(module, file);
      return path === null ? foreign(module.startsWith(".") ? "?" : module) : this.represent(path);
    };
    define(IMPORT, (module, member) => {
      const value = open(module);
      if (member === undefined) return value;
      if (value.kind === "foreign") return foreign(`${value.name}.${member}`);
      // In a package's own `__init__`, `from . import x` means the submodule.
      const path = this.resolve(module, file) ?? "";
      const own = this.findFile(path) === file && this.paths.has(posix.join(path, member));
      return own ? this.represent(posix.join(path, member)) : (this.readMember(path, member) ?? ANYTHING);
    });
    define(IMPORT_ALL, (module) => {
      starred.push(open(module));
      return NOTHING;
    });
    define(PRELOAD, (module, member = "") => {
      const path = this.resolve(module, file);
      const targets = path === null ? [] : [path, posix.join(path, member)].map((one) => this.findFile(one));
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

  private resolve(module: string, importer: string): string | null {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    if (dots > 0) {
      const path = posix.join(importer, "../".repeat(dots), ...module.slice(dots).split(".")).replace(/\/$/, "");
      return this.paths.has(path) || path === "." ? path : null;
    }
    // The import path is not known. It is a folder above the importer, or else one that is no package.
    const homes = [...(this.byDottedName.get(module) ?? [])].map((path) => ({
      path,
      home: path.slice(0, -module.length),
    }));
    const outside = homes.filter(({ home }) => !this.all.has(`${home}__init__.py`));
    const isLibrary = /^(flask|fastapi|starlette|werkzeug)\b/.test(module);
    const above = (isLibrary ? [] : [...outside, ...homes]).find(
      ({ path, home }) => importer.startsWith(home) && this.findFile(path) !== importer,
    );
    return (above ?? (isLibrary ? undefined : outside[0]))?.path ?? null;
  }

  private findFile(path: string): string | undefined {
    return [posix.join(path, "__init__.py"), `${path}.py`].find((file) => this.all.has(file));
  }

  private represent(path: string): Value {
    return { kind: "native", member: (name) => this.readMember(path, name) };
  }

  private readMember(path: string, name: string): Value | undefined {
    const file = this.findFile(path);
    const value = file === undefined ? undefined : this.load(file)?.get(name);
    const submodule = posix.join(path, name);
    return (value === undefined || value === ANYTHING) && this.paths.has(submodule) ? this.represent(submodule) : value;
  }
}
