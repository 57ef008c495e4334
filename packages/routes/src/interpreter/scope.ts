import { ANYTHING, type Class, holdsNative, loosen, unite, type Value } from "./values.js";

/** A stretch of code that may or may not run. */
export interface Branch {
  parent: Branch | null;
  /** It is being followed now. */
  isOpen: boolean;
  /** It is over, and ended in a return or a throw: the code after it does not follow it. */
  left: boolean;
  /** It and the other branches of which exactly one runs. */
  arms?: Branch[];
  /** The body of a `try`, which runs unless something goes wrong. */
  isUsual?: boolean;
  /** A turn of a loop over a list that is wholly known. */
  isSureTurn?: boolean;
}

interface Write {
  value: Value;
  branch: Branch;
}

type Binding = Write[] | { compute: () => Value; isConstant: boolean; value?: Value };

const MAX_WRITES = 64;

export class Scope {
  /** The class whose members these names are. */
  owner?: Class;
  /** Asked for a name that is not bound here. */
  fallback?: (name: string) => Value | undefined;
  /** Inside a function: whether a variable changes only in the order in which its code is followed. */
  isSteady?: (name: string) => boolean;
  private hasNative = false;
  /** Most blocks bind nothing. */
  private bindings: Map<string, Binding> | undefined;

  constructor(
    readonly file: string,
    readonly parent: Scope | null,
  ) {
    this.isSteady = parent?.isSteady;
  }

  has(name: string): boolean {
    return this.bindings?.has(name) ?? false;
  }

  /** Looks in this scope alone. */
  get(name: string): Value | undefined {
    const binding = this.bindings?.get(name);
    if (binding === undefined) return this.fallback?.(name);
    if (Array.isArray(binding)) return readWrites(binding);
    if (binding.value === undefined) {
      // What a definition that refers to itself sees.
      binding.value = ANYTHING;
      const value = binding.compute();
      binding.value = binding.isConstant ? value : loosen(value);
    }
    return binding.value;
  }

  defer(name: string, compute: () => Value, isConstant = false): void {
    this.bindings ??= new Map();
    this.bindings.set(name, { compute, isConstant });
  }

  set(name: string, given: Value, branch: Branch): void {
    const loose = loosen(given);
    const value = loose === given || this.isSteady?.(name) ? given : loose;
    this.hasNative ||= this.isSteady !== undefined && holdsNative(value);
    this.bindings ??= new Map();
    const earlier = this.bindings.get(name);
    const writes = Array.isArray(earlier) ? earlier : [];
    while (writes.length > 0 && liesIn((writes.at(-1) as Write).branch, branch)) writes.pop();
    if (writes.length > MAX_WRITES) {
      const [oldest, next] = writes as [Write, Write];
      writes.splice(0, 2, { ...oldest, value: unite([oldest.value, next.value]) });
    }
    writes.push({ value, branch });
    this.bindings.set(name, writes);
  }

  /** Whether a function that is made here can get at a router or a response through the variables around it. */
  get seesNative(): boolean {
    return this.hasNative || (this.parent?.seesNative ?? false);
  }

  /** The nearest scope that binds a name. */
  find(name: string): Scope | null {
    return this.has(name) ? this : (this.parent?.find(name) ?? null);
  }
}

/** Whether code in one branch runs whenever the code that has been followed in the other has. */
export function isAsCertain(branch: Branch, other: Branch): boolean {
  return branch === other || (branch.isUsual === true && branch.parent !== null && isAsCertain(branch.parent, other));
}

function liesIn(branch: Branch | null, outer: Branch): boolean {
  return branch !== null && (branch === outer || liesIn(branch.parent, outer));
}

/** The values of the writes back to the last one that has certainly happened. */
function readWrites(writes: Write[]): Value {
  const last = writes.at(-1) as Write;
  if (last.branch.isOpen) return last.value;
  if (writes.length === 1) return loosen(last.value);
  const values: Value[] = [];
  const written = new Set<Branch>();
  const isSettled = (arm: Branch): boolean => arm.left || written.has(arm);
  for (const write of writes.toReversed()) {
    let { branch } = write;
    if (written.has(branch)) continue;
    values.unshift(write.value);
    written.add(branch);
    while (!branch.isOpen && branch.parent !== null && branch.arms?.every(isSettled)) {
      branch = branch.parent;
      written.add(branch);
    }
    if (branch.isOpen) return unite(values);
  }
  // They are from another request or from start-up, or the variable may have no value yet.
  return loosen(unite(values));
}
