import type { Place } from "../route.js";
import {
  type Budget,
  limitStartUp,
  SHARE_ASIDE,
  STEPS_FOR_A_REQUEST,
  STEPS_FOR_START_UP,
  type Weight,
} from "./budget.js";
import type { Expr, FunctionDef, Member } from "./code.js";
import { CostlyCalls } from "./costly-calls.js";
import type { Branch, Scope } from "./scope.js";
import type { Call, Class, Closure, Foreign, Instance, Native, Value } from "./values.js";

/** What the interpreter has to be told about a language and its libraries. */
export interface Language {
  /** Whether a block has names of its own. */
  blockScopes: boolean;
  /** A list is only ever spread into a last parameter that takes any number, so no position depends on its length. */
  spreadsIntoRest?: boolean;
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
  /** What a library's value becomes where the source declares another library type for it. */
  retype?(value: Foreign, type: Foreign): Value | undefined;
  /** What a function becomes where the source declares a type for it. */
  typeFunction?(value: Closure, type: Value): Value;
  /** What a framework's object becomes where the source asserts a type for it. */
  assertType?(value: Native, type: Value): Value;
  /** A member that the source does not spell out, such as a generated getter. */
  readImplied?(object: Instance, name: string): Value | undefined;
  /** What a field that no code has set may be filled with at start-up, from a configuration file. */
  readSetting?(field: Member): Value | undefined;
  /** Whether code that cannot be read may decide the response when it is called like this. */
  mayRespond(callee: Foreign): boolean;
  /** Whether reading or setting a member of this name may run the project's code. */
  isAccessor?(name: string): boolean;
  /** The project's classes that a value of this type may be, besides the type itself. */
  listSubclasses?(type: Class): Class[];
  /** Without this, every call is central. */
  weigh?(closure: Closure, call: Call): Weight;
  /** A function that a handler calls bears on the response only by what it returns and throws. */
  answersByReturning?: boolean;
  /** Told of a call at start-up that was not followed to its end. */
  onCut?(closure: Closure, reason: string, call: Call): void;
  /** Tells overloads with as many parameters apart. */
  accepts?(closure: Closure, call: Call): boolean;
  /** Told which way a condition that could not be decided goes in the branch that is entered. */
  assume?(test: Expr, truth: boolean, scope: Scope): void;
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
  steps: number;
  /** Counts the calls that were not followed to their end. */
  cuts: number;
  /** What is left for the calls that are not central. */
  stepsAside: number;
  budget: Budget;
  /** What the response may be like at this point of the code. They are kept apart in branches, and joined after. */
  states: readonly object[];
  /** It takes branches that there is no evidence for, to see what is possible. Nothing that it finds is kept. */
  isGuessing?: boolean;
  thrown: Outcome[];
  /** Why more may happen than was seen. */
  hidden: string | null;
  /** The decorators from libraries that were passed, by name, and phrases for other code that may answer. */
  guards: Set<string>;
  comparedTexts: Set<string>;
}

export interface Frame {
  closure: Closure;
  receiver: Value | undefined;
  returns: Outcome[];
  /** The run's states at its returns. */
  exits: object[];
}

/**
 * The state of an abstract interpreter. It follows the source, takes both sides of each condition that it cannot
 * decide, and never runs any of the project's code.
 */
export class Machine {
  run: Run = createRun(true, STEPS_FOR_START_UP);
  branch: Branch = { parent: null, isOpen: true, left: false };
  place: Place = { file: "", line: 1 };
  readonly frames: Frame[] = [];
  /** The return statements of the function that finished last. */
  lastReturns: Outcome[] = [];
  /** `file:line` of each call that start-up has made. */
  readonly reachedLines = new Set<string>();
  readonly costlyServices = new CostlyCalls(true);
  readonly reachedFunctions = new WeakSet<FunctionDef>();
  private readonly costlyAtStartUp = new CostlyCalls();
  private readonly costlyInRequests = new CostlyCalls();
  private startUpSteps = 0;

  constructor(readonly language: Language) {}

  hide(reason: string): void {
    this.run.hidden ??= reason;
  }

  /** Where a call that is made now is remembered, if it may be. */
  findCostlyCalls(weight: Weight): CostlyCalls | undefined {
    if (this.run.startUp) return this.costlyAtStartUp;
    if (weight !== "central") return this.costlyInRequests;
    // The return statements of a handler are read afterwards.
    return this.language.answersByReturning && this.frames.length > 0 ? this.costlyServices : undefined;
  }

  get isSpent(): boolean {
    return this.run.steps > this.run.budget.end;
  }

  /** What has to go one way for the code to get here: open branches, and the earlier returns of the functions under way. */
  listConditions(): unknown[] {
    const conditions: unknown[] = this.frames.flatMap(({ returns }) => returns);
    for (let { branch } = this; branch.parent !== null; branch = branch.parent)
      if (!branch.isUsual && !branch.isSureTurn) conditions.push(branch);
    return conditions;
  }

  /** Runs code that may or may not happen. `action` says whether it ended in a return or a throw. */
  inBranch(action: () => boolean): void {
    this.inEither([action, () => false]);
  }

  /** Runs pieces of code of which exactly one happens, and says whether all ended in a return or a throw. */
  inEither(actions: Iterable<() => boolean>): boolean {
    const { run, branch: parent } = this;
    const before = run.states;
    const after = new Set<object>();
    const arms: Branch[] = [];
    for (const action of actions) {
      const branch: Branch = { parent, isOpen: true, left: false, arms };
      arms.push(branch);
      this.branch = branch;
      run.states = before;
      try {
        branch.left = action();
      } finally {
        branch.isOpen = false;
        this.branch = parent;
      }
      if (!branch.left) for (const state of run.states) after.add(state);
    }
    run.states = [...after];
    return arms.every(({ left }) => left);
  }

  /** Follows one request, or with `startUp` a module's first import, apart from whatever is under way. */
  observe<Result>(action: () => Result, startUp = false): { result: Result; run: Run } {
    const { run: outerRun, branch: outerBranch, place, lastReturns } = this;
    const frames = this.frames.splice(0);
    const run = createRun(startUp, startUp ? limitStartUp(this.startUpSteps) : STEPS_FOR_A_REQUEST);
    const branch: Branch = { parent: null, isOpen: true, left: false };
    Object.assign(this, { run, branch });
    try {
      return { result: action(), run };
    } finally {
      branch.isOpen = false;
      if (startUp) this.startUpSteps += run.steps + run.budget.size * SHARE_ASIDE - run.stepsAside;
      Object.assign(this, { run: outerRun, branch: outerBranch, place, lastReturns });
      this.frames.splice(0, this.frames.length, ...frames);
    }
  }

  /** Works out a definition that is kept, so that it does not depend on which call needed it first. */
  define(compute: () => Value): Value {
    return this.observe(compute, this.run.startUp).result;
  }

  createCall(args: Value[], keywords = new Map<string, Value>()): Call {
    return { args, keywords, open: false, place: this.place };
  }

  createInstance(type: Class | null, fields: Iterable<[string, Value]> = []): Instance {
    return { kind: "instance", type, fields: new Map(fields), open: false, branch: this.branch };
  }
}

function createRun(startUp: boolean, size: number): Run {
  return {
    startUp,
    steps: 0,
    cuts: 0,
    stepsAside: size * SHARE_ASIDE,
    budget: { end: size, size, isCentral: true },
    states: [],
    thrown: [],
    hidden: null,
    guards: new Set(),
    comparedTexts: new Set(),
  };
}
