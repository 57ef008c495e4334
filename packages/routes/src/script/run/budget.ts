import type { FunctionCode } from "../lower/code.js";

/** Thrown when the steps have run out. There is one, since a stack trace for each would cost more than the steps. */
export const OUT_OF_STEPS = new Error("it takes too many steps to follow");

/** For one module, handler or explored function, with all that it calls. */
const TOTAL_STEPS = 400_000;
/** A call may not use all that its caller has left, so that what follows it is still read. */
const SHARE = 0.8;
const LONG_RUN = 300;
const FREE_RUNS = 3;

interface Spending {
  runs: number;
  idleRuns: number;
  steps: number;
}

/** Keeps the time for any source in proportion to its size. Running out costs one call. */
export class Budget {
  /** What a call may take, unless it is of those that the reader is after. */
  stepsForCall = 2_000;
  /** Counts whatever a reader would want to know of. A long run without any is soon skipped. */
  effects = 0;
  /** Counts routes and requests. A run that finds one is never held against its function. */
  findings = 0;
  steps = 0;
  private limit = Number.POSITIVE_INFINITY;
  private end = Number.POSITIVE_INFINITY;
  /** How often each function has used up a whole allowance. */
  private readonly overruns = new Map<FunctionCode, number>();
  private readonly spent = new Map<FunctionCode, Spending>();

  step(count = 1): void {
    this.steps += count;
    if (this.steps > this.limit) throw OUT_OF_STEPS;
  }

  /** The steps of a module that is loaded on the way do not count against the one that imports it. */
  runApart(action: () => void, total = TOTAL_STEPS): void {
    const { steps, limit, end } = this;
    this.limit = steps + total;
    this.end = this.limit;
    try {
      action();
    } finally {
      Object.assign(this, { steps, limit, end });
    }
  }

  /** Helpers that call each other would otherwise take exponential time. */
  judge(code: FunctionCode): "run" | "idle" | "spent" {
    if ((this.overruns.get(code) ?? 0) >= FREE_RUNS) return "spent";
    const spent = this.spent.get(code);
    if (spent === undefined) return "run";
    if (spent.runs >= FREE_RUNS && spent.steps > 2 * this.stepsForCall) return "spent";
    return spent.idleRuns >= FREE_RUNS ? "idle" : "run";
  }

  runCall<Result>(code: FunctionCode, isWanted: boolean, action: () => Result): Result {
    const { steps, limit, effects, findings } = this;
    const share = SHARE * ((isWanted ? this.end : limit) - steps);
    this.limit = steps + (isWanted ? share : Math.min(share, this.stepsForCall));
    try {
      return action();
    } finally {
      const used = this.steps - steps;
      if (!isWanted && this.steps > this.limit && used > this.stepsForCall / 2 && this.findings === findings)
        this.overruns.set(code, (this.overruns.get(code) ?? 0) + 1);
      this.limit = isWanted ? Math.min(limit + used, this.end) : limit;
      if (used > LONG_RUN && this.findings === findings) {
        const spent = this.spent.get(code) ?? { runs: 0, idleRuns: 0, steps: 0 };
        const idleRuns = spent.idleRuns + Number(this.effects === effects);
        this.spent.set(code, { runs: spent.runs + 1, idleRuns, steps: spent.steps + used });
      }
    }
  }

  /** For a new request, to which every function may matter again. */
  forget(): void {
    this.spent.clear();
  }
}
