import { posix } from "node:path";
import type { GoImports, TreeNode } from "@gatewright/syntax";
import { callUnprompted } from "../interpreter/calls.js";
import type { Expr, FunctionDef } from "../interpreter/code.js";
import { evaluate } from "../interpreter/evaluate.js";
import type { Machine } from "../interpreter/machine.js";
import type { ProjectFiles } from "../interpreter/project-files.js";
import { Scope } from "../interpreter/scope.js";
import { type Closure, foreign, unite, type Value } from "../interpreter/values.js";
import { lowerDeclaration, lowerFunction } from "./lower-declaration.js";
import { nameType } from "./lower-type.js";
import { MAY_REGISTER } from "./sites.js";

export interface Package {
  scope: Scope;
  effects: (() => Value)[];
  /** Its `init` functions. */
  initializers: Closure[];
  /** A folder of scripts may have several. */
  mains: Closure[];
}

/** Reads a folder when something in it is first needed. */
export class Packages {
  /** Gets each file's tree before it is dropped, and the project's folders that it imports, by name. */
  onParsed: (file: string, root: TreeNode, imported: Map<string, string>) => void = () => {};
  readonly brokenFiles: string[] = [];
  private readonly loaded = new Map<string, Package>();
  private readonly initialized = new Set<string>();
  private readonly functions = new Map<string, Closure>();
  private readonly names = new Map<string, string>();

  constructor(
    private readonly machine: Machine,
    private readonly files: ProjectFiles,
    private readonly imports: GoImports,
  ) {}

  load(folder: string): Package {
    const known = this.loaded.get(folder);
    if (known !== undefined) return known;
    const found: Package = { scope: new Scope(folder, null), effects: [], initializers: [], mains: [] };
    this.loaded.set(folder, found);
    // Files for different platforms may each declare a name.
    const declared = new Map<string, { value: Expr; scope: Scope }[]>();
    const constants = new Set<string>();
    const methods = new Map<string, Closure[]>();

    for (const file of this.imports.listFiles(folder)) {
      const scope = new Scope(file, found.scope);
      const add = (name: string, value: Expr): void =>
        void declared.set(name, [...(declared.get(name) ?? []), { value, scope }]);
      const addFunction = (def: FunctionDef, receiver: TreeNode | undefined): void => {
        const closure: Closure = { kind: "closure", def, scope };
        this.functions.set(`${file}:${def.line}`, closure);
        const owner = nameType(receiver?.parts[0]?.field("type"));
        if (receiver !== undefined) methods.set(owner, [...(methods.get(owner) ?? []), closure]);
        else if (def.name === "init") found.initializers.push(closure);
        else if (def.name === "main") found.mains.push(closure);
        else add(def.name, { kind: "function", def });
      };
      const isRead = this.files.lower(file, MAY_REGISTER, (root) => {
        this.onParsed(file, root, this.bindImports(root, scope));
        for (const node of root.parts) {
          if (/^(function|method)_/.test(node.type)) addFunction(lowerFunction(node), node.field("receiver"));
          if (/^(var|const|type)_/.test(node.type))
            for (const { name, value } of lowerDeclaration(node)) {
              add(name, value);
              if (node.type === "const_declaration") constants.add(name);
              // `var _ = register()` is there to be run.
              if (name === "_" && value.kind === "call") found.effects.push(() => this.define(value, scope));
            }
        }
        return true;
      });
      if (!isRead) this.brokenFiles.push(file);
    }
    for (const [name, all] of declared) {
      const compute = (): Value => unite(all.map(({ value, scope }) => this.define(value, scope, methods.get(name))));
      found.scope.defer(name, compute, constants.has(name));
    }
    return found;
  }

  /** Runs a package's `init` functions, once. */
  initialize(folder: string): Package {
    const { machine } = this;
    const found = this.load(folder);
    if (this.initialized.has(folder)) return found;
    this.initialized.add(folder);
    for (const effect of found.effects) machine.observe(effect, true);
    for (const initializer of found.initializers) machine.observe(() => callUnprompted(machine, initializer), true);
    return found;
  }

  findFunction(file: string, line: number): Closure | undefined {
    return this.functions.get(`${file}:${line}`);
  }

  private namePackage(folder: string): string {
    if (!this.names.has(folder)) {
      const [file] = this.imports.listFiles(folder);
      const name = file && /^\s*package\s+(\w+)\s*(\/\/.*)?$/m.exec(this.files.sources.read(file))?.[1];
      this.names.set(folder, name ?? posix.basename(folder));
    }
    return this.names.get(folder) ?? "";
  }

  private define(expr: Expr, scope: Scope, methods: Closure[] = []): Value {
    const value = this.machine.define(() => evaluate(this.machine, expr, scope));
    if (value.kind !== "class") return value;
    for (const method of methods) {
      value.def.members.push({ name: method.def.name });
      value.scope.defer(method.def.name, () => method);
    }
    return value;
  }

  private represent(folder: string): Value {
    return {
      kind: "native",
      member: (name) => this.initialize(folder).scope.get(name),
      assign: (name, value) => this.load(folder).scope.set(name, value, this.machine.branch),
    };
  }

  private bindImports(root: TreeNode, scope: Scope): Map<string, string> {
    const imported = new Map<string, string>();
    const dotted: string[] = [];
    const nodes = root.parts.filter(({ type }) => type === "import_declaration").flatMap((node) => [...node.walk()]);
    for (const spec of nodes.filter(({ type }) => type === "import_spec")) {
      const path = spec.field("path")?.text.slice(1, -1) ?? "";
      const folder = this.imports.locate(path);
      const library = path.replace(/[/.]v\d+(?=$|\/)/, "");
      const usual = folder === null ? posix.basename(library).replace(/^go-|-go$/, "") : this.namePackage(folder);
      const name = spec.field("name")?.text ?? usual;
      if (folder === null) {
        scope.defer(name, () => foreign(library));
        continue;
      }
      imported.set(name, folder);
      if (name === ".") dotted.push(folder);
      else scope.defer(name, () => this.represent(folder));
    }
    scope.fallback = (name) =>
      /^\p{Lu}/u.test(name) ? dotted.map((folder) => this.load(folder).scope.get(name)).find(Boolean) : undefined;
    return imported;
  }
}
