// Scripts are read by running them on what is known of their values. Both sides of a condition that cannot be
// decided are taken, and nothing of the project is ever executed.

import type { FieldShape } from "@gatewright/project";
import { explainFailure } from "../../explain-failure.js";
import type { Place } from "../../sources.js";
import type { FunctionCode } from "../lower/code.js";
import type { TypeCode } from "../lower/lower-type.js";
import type { Modules } from "../modules/modules.js";
import { Budget, OUT_OF_STEPS } from "./budget.js";
import type { Scope } from "./scope.js";
import {
  type ArrayValue,
  type Branch,
  type ClassValue,
  DATA,
  type External,
  FOREIGN_ERROR,
  type FunctionValue,
  mayReject,
  type ObjectValue,
  PLAIN_ERROR,
  type Site,
  type Value,
} from "./value.js";

export interface Thrown {
  value: Value;
  place: Place;
  /** Unless it is simply thrown: it rejects a promise, or is given to a callback such as `next`. */
  way?: "rejected" | "passed";
}

export interface Frame {
  returns: Value[];
  exit: "break" | "return" | null;
  onReturn?(value: Value, place: Place): void;
}

export interface UnfollowedCall {
  callee: Value;
  method: string | null;
  args: Value[];
  site: Site;
  /** What it is a method of. */
  self?: Value;
}

/** Stands in for a library's function. Null declines the call. */
export type Library = (callee: External, args: Value[], site: Site) => { value: Value } | null;

export class Machine {
  readonly libraries: Library[] = [];
  readonly classes: ClassValue[] = [];
  /** Of the project's classes and models, whose instances a library may make. */
  readonly methodNames = new Set<string>();
  /** Of the classes that extend another, as models do. */
  readonly getterNames = new Set<string>();
  /** The first closure made from each function. Null once it has run, so that its scope can be freed. */
  readonly closures = new Map<FunctionCode, FunctionValue | null>();
  /** The functions that other code has been seen to call. */
  readonly called = new Set<FunctionCode>();
  readonly budget = new Budget();
  /** What frameworks put on objects that are out of sight, by key. */
  readonly injected = new Map<string, Value>();
  /** What is assigned to `globalThis`. */
  readonly globals = new Map<string, Value>();
  readonly stack: { code: FunctionCode; site: Site; args: Value[] }[] = [];
  readonly modules: Modules;
  onUnfollowedCall: (call: UnfollowedCall) => void = () => {};
  /** Adds what declarations say of the result of such a call. */
  describeResult: (call: UnfollowedCall, result: Value) => Value = (_call, result) => result;
  /** Whether a function is of those that the reader is after, and so may take many steps. */
  isWanted: (callee: FunctionValue) => boolean = () => false;
  /** Told of each call that is cut short or skipped for lack of steps. */
  onGaveUp: (callee: FunctionValue, site: Site) => void = () => {};
  /** Told of each item or argument that is listed only under an undecided condition. */
  onMaybeListed: ((value: Value) => void) | undefined;
  /** Stands in for a property of a library's value. Undefined declines. */
  readExternal: (holder: External, key: string) => Value = () => undefined;
  /** What a declared type says of a value. Undefined while nobody asks. */
  readType: ((type: TypeCode, file: string) => FieldShape) | undefined;
  frame: Frame = { returns: [], exit: null };
  branch: Branch = { isActive: true, conditions: 0 };
  thrown: Thrown[] = [];
  /** The call or statement last reached. */
  place: Place = { file: "", line: 1 };
  /** State made in an earlier run may have changed since, as it does between two requests. */
  run = 0;
  /** Counts the places that control may reach from elsewhere than the code above: turns of loops, and `catch`. */
  jumps = 0;
  /** Counts the calls that may throw one of the project's errors unseen. Null while nobody tells them from others. */
  blindCalls: number | null = null;
  /** Counts the calls and awaits that may fail with an error that was not seen. */
  risks = 0;
  /** It is in a table's entry that nothing is seen to look up, so a status here is no evidence. */
  isGuessing = false;
  /** How deep the stack is for a function that is run from the outside. Null while a module runs. */
  rootDepth: number | null = null;

  constructor(createModules: (machine: Machine) => Modules) {
    this.modules = createModules(this);
  }

  /** Runs something from the outside. Returns null, or else why it had to be given up. */
  attempt(action: () => void, steps?: number): string | null {
    const { frame, branch, thrown, rootDepth } = this;
    const depth = this.stack.length;
    Object.assign(this, { frame: { returns: [], exit: null }, thrown: [], rootDepth: depth });
    try {
      this.budget.runApart(action, steps);
      return null;
    } catch (error) {
      return error === OUT_OF_STEPS ? OUT_OF_STEPS.message : explainFailure(error);
    } finally {
      Object.assign(this, { frame, branch, thrown, rootDepth });
      this.stack.length = depth;
    }
  }

  /** Runs code that may run any number of times, or only under a condition. */
  maybe<Result>(action: () => Result, isConditional = false): Result {
    const outer = this.branch;
    const inner = { isActive: true, conditions: outer.conditions + Number(isConditional), outer };
    this.branch = inner;
    try {
      return action();
    } finally {
      inner.isActive = false;
      this.branch = outer;
    }
  }

  /** Runs code and keeps what it throws from going further. `unforeseen` is whatever else it may throw. */
  catching(action: () => Value): { value: Value; thrown: Thrown[]; unforeseen: Value } {
    const { thrown: outer, blindCalls, risks } = this;
    const thrown: Thrown[] = [];
    this.thrown = thrown;
    const value = action();
    this.thrown = outer;
    if (blindCalls === null || blindCalls !== this.blindCalls) return { value, thrown, unforeseen: DATA };
    return { value, thrown, unforeseen: risks === this.risks && !mayReject(value) ? PLAIN_ERROR : FOREIGN_ERROR };
  }

  raise(value: Value, place: Place, way?: Thrown["way"]): void {
    this.budget.effects += 1;
    this.thrown.push({ value, place, way });
  }

  declare(scope: Scope, name: string, value: Value, kind?: "block" | "function"): void {
    scope.declare(name, { value, branch: this.branch, run: this.run, owner: this.stack.at(-1)?.code }, kind);
  }

  createObject(props: Record<string, Value> = {}): ObjectValue {
    return { kind: "object", props: new Map(Object.entries(props)), branch: this.branch, run: this.run };
  }

  createArray(items: Value[]): ArrayValue {
    return { kind: "array", items, run: this.run };
  }
}
