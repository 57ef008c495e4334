import type { Place } from "../route.js";
import type { FunctionDef } from "./code.js";
import type { Branch } from "./scope.js";
import type { Call, Class, Closure, Foreign, Instance, Value } from "./values.js";

/** What the interpreter has to be told about a language and its libraries. */
export interface Language {
  /** Whether a block has names of its own. */
  blockScopes: boolean;
  /** Whether a method sees the members of its class by their bare names. */
  implicitThis: boolean;
  /** What a name that nothing binds is short for, such as `java.lang.`. */
  builtins: string;
  /** Models a call of a library or of a built-in method. Undefined leaves it to the cautious default. */
  callForeign(callee: Foreign, call: Call): Value | undefined;
  /** Models reading a library's value. */
  readForeign?(value: Foreign): Value | undefined;
  /** A value of a library's type, where the source gives no more than the type. */
  standIn?(type: Foreign): Value | undefined;
  /** A member that the source does not spell out, such as a generated getter. */
  readImplied?(object: Instance, name: string): Value | undefined;
  /** Whether code that cannot be read may decide the response when it is called like this. */
  mayAnswer(callee: Foreign): boolean;
  /** Whether reading or setting a member of this name may run the project's code. */
  isAccessor?(name: string): boolean;
  listImplementations(type: Class): Class[];
  /** Whether a class has subclasses, so that a value of this type may have other methods. */
  isExtended?(type: Class): boolean;
}

export interface Outcome {
  value: Value;
  place: Place;
}

/** One pass over the code: the app's start-up, or one request. */
export interface Run {
  startUp: boolean;
  stepsLeft: number;
  thrown: Outcome[];
  /** Why more may happen than was seen. */
  hidden: string | null;
  /** The decorators from libraries that were passed, by name, and phrases for other code that may answer. */
  guards: Set<string>;
  comparedTexts: Set<string>;
  callCounts: Map<FunctionDef, number>;
}

export interface Frame {
  closure: Closure;
  receiver: Value | undefined;
  returns: Outcome[];
}

const STEPS_FOR_A_REQUEST = 50_000;

/**
 * The state of an abstract interpreter. It follows the source, takes both sides of each condition that it cannot
 * decide, and never runs any of the project's code.
 */
export class Machine {
  run: Run = createRun(true, Number.POSITIVE_INFINITY);
  branch: Branch = { parent: null, left: false };
  place: Place = { file: "", line: 1 };
  readonly frames: Frame[] = [];
  /** The return statements of the function that finished last. */
  lastReturns: Outcome[] = [];
  /** `file:line` of each call that start-up has made. */
  readonly reachedLines = new Set<string>();
  readonly reachedFunctions = new WeakSet<FunctionDef>();

  constructor(readonly language: Language) {}

  hide(reason: string): void {
    this.run.hidden ??= reason;
  }

  /** Runs code that may or may not happen. `action` says whether it ended in a return or a throw. */
  inBranch(action: () => boolean): boolean {
    const branch: Branch = { parent: this.branch, left: false };
    const outer = this.branch;
    this.branch = branch;
    branch.left = action();
    this.branch = outer;
    return branch.left;
  }

  /** Follows one request, or with `startUp` a module's first import, apart from whatever is under way. */
  observe<Result>(action: () => Result, startUp = false): { result: Result; run: Run } {
    const { run: outerRun, branch, place } = this;
    const frames = this.frames.splice(0);
    const run = createRun(startUp, startUp ? Number.POSITIVE_INFINITY : STEPS_FOR_A_REQUEST);
    Object.assign(this, { run, branch: { parent: null, left: false } });
    try {
      return { result: action(), run };
    } finally {
      Object.assign(this, { run: outerRun, branch, place });
      this.frames.splice(0, this.frames.length, ...frames);
    }
  }

  createCall(args: Value[], keywords = new Map<string, Value>()): Call {
    return { args, keywords, open: false, place: this.place };
  }

  createInstance(type: Class | null, fields: Iterable<[string, Value]> = []): Instance {
    return { kind: "instance", type, fields: new Map(fields), open: false, branch: this.branch };
  }
}

function createRun(startUp: boolean, stepsLeft: number): Run {
  return {
    startUp,
    stepsLeft,
    thrown: [],
    hidden: null,
    guards: new Set(),
    comparedTexts: new Set(),
    callCounts: new Map(),
  };
}
