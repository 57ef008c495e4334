// Code that may register routes or write the response is central. Other code only gives values, and has steps of its
// own. A call gets a share of what is left, so one that runs out leaves enough for those after it.
import type { Run } from "./machine.js";

/** A `minor` call gives nothing that bears on routes or responses, but may set a few fields. */
export type Weight = "central" | "aside" | "minor";

export interface Budget {
  /** The count of the run's steps at which it is spent. */
  end: number;
  size: number;
  isCentral: boolean;
}

export const STEPS_FOR_A_REQUEST = 20_000;
export const STEPS_FOR_START_UP = 300_000;
export const SHARE_ASIDE = 0.3;
export const MAX_DEPTH = 60;
/** Enough for a small helper. */
const LEAST_STEPS = 300;
const SHARE = 0.85;

/** Start-up has many runs: each module, `init` and `main`. Once they have taken this much, the rest get little. */
export function limitStartUp(spent: number): number {
  return spent < 5 * STEPS_FOR_START_UP ? STEPS_FOR_START_UP : STEPS_FOR_A_REQUEST;
}

/** Runs a call within its share of the steps. Undefined when none are left for it. */
export function spendOnCall<Result>(run: Run, weight: Weight, call: () => Result): Result | undefined {
  const isCentral = weight === "central";
  const most = weight === "minor" ? 2 * LEAST_STEPS : run.startUp ? 2500 : 1500;
  const { budget: outer, steps } = run;
  const isAside = outer.isCentral && !isCentral;
  const left = isAside ? run.stepsAside : outer.end - steps;
  const mayOverdraw = isAside ? left > -5 * LEAST_STEPS : outer.size > LEAST_STEPS;
  const least = mayOverdraw ? LEAST_STEPS : left;
  const size = Math.max(isAside ? Math.min(left / 4, most) : left * SHARE, least);
  if (size <= 0) return undefined;
  run.budget = { end: steps + size, size, isCentral: isCentral && outer.isCentral };
  try {
    return call();
  } finally {
    run.budget = outer;
    if (isAside) {
      run.stepsAside -= run.steps - steps;
      run.steps = steps;
    }
  }
}
