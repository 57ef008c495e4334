import { ANYTHING, type Class, loosen, unite, type Value } from "./values.js";

/** A stretch of code that may or may not run. */
export interface Branch {
  parent: Branch | null;
  /** It is over, and ended in a return or a throw: the code after it does not follow it. */
  left: boolean;
}

type Binding = { value: Value; branch: Branch } | { compute: () => Value; value?: Value };

export class Scope {
  /** The class whose members these names are. */
  owner?: Class;
  /** Asked for a name that is not bound here. */
  fallback?: (name: string) => Value | undefined;
  private readonly bindings = new Map<string, Binding>();

  constructor(
    readonly file: string,
    readonly parent: Scope | null,
  ) {}

  has(name: string): boolean {
    return this.bindings.has(name);
  }

  /** Looks in this scope alone. */
  get(name: string): Value | undefined {
    const binding = this.bindings.get(name);
    if (binding === undefined) return this.fallback?.(name);
    if ("compute" in binding && binding.value === undefined) {
      // What a definition that refers to itself sees.
      binding.value = ANYTHING;
      binding.value = loosen(binding.compute());
    }
    return binding.value;
  }

  defer(name: string, compute: () => Value): void {
    this.bindings.set(name, { compute });
  }

  /** An assignment in another branch may not happen, so the earlier value stays possible. */
  set(name: string, value: Value, branch: Branch): void {
    const earlier = this.bindings.get(name);
    if (earlier === undefined || "compute" in earlier || earlier.branch === branch) {
      this.bindings.set(name, { value, branch });
    } else {
      earlier.value = unite([earlier.value, value]);
    }
  }

  /** The nearest scope that binds a name. */
  find(name: string): Scope | null {
    return this.has(name) ? this : (this.parent?.find(name) ?? null);
  }
}
