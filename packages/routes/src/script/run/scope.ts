import type { FunctionCode } from "../lower/code.js";
import type { Branch, Value } from "./value.js";

export interface Variable {
  value: Value;
  branch: Branch;
  run: number;
  /** The function whose own variable it is. */
  owner?: FunctionCode;
  /** The last assignment. Its value is certain while its branch lasts, and no `jumps` have come since. */
  last?: { value: Value; branch: Branch; jumps: number };
  /** For an import, which is read only when it is used. */
  load?(): Value;
}

export interface ScopeModule {
  file: string;
  reassigned: Set<string>;
}

export class Scope {
  private variables: Map<string, Variable> | undefined;

  constructor(
    readonly module: ScopeModule,
    private readonly parent: Scope | null = null,
    private readonly isFunction = true,
  ) {}

  enter(kind: "block" | "function"): Scope {
    return new Scope(this.module, this, kind === "function");
  }

  declare(name: string, variable: Variable, kind: "block" | "function" = "block"): void {
    if (kind === "function" && !this.isFunction) {
      this.parent?.declare(name, variable, kind);
      return;
    }
    this.variables ??= new Map();
    this.variables.set(name, variable);
  }

  find(name: string): Variable | undefined {
    return this.variables?.get(name) ?? this.parent?.find(name);
  }
}
