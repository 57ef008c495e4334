import type { Call } from "../calls/call.js";
import type { Question, QuestionDocument } from "../questions/question.js";
import type { History } from "./history.js";

/** What a workflow wants next. After each step it is asked again. */
export type Step<Value> =
  /** An effect of the workflow's own. It may run while calls are in flight. */
  | { type: "act"; description: string; perform(): unknown }
  /** Calls that should be in flight. Those that are not yet are started, as the limits allow. Returns when one ends. */
  | {
      type: "dispatch";
      calls: Call[];
      /** Writes what a call needs, once the limits have let it through. */
      prepare?(call: Call): unknown;
    }
  /** Nothing to do until a call in flight ends. */
  | { type: "wait" }
  /** The verdict on a call's work, once for each call: why it failed, or null. Failures count towards their limit. */
  | { type: "judge"; id: string; failure: string | null }
  /** `ask` and `finish` wait their turn: while calls are in flight, they act as `wait`. */
  | {
      type: "ask";
      question: Question;
      /** Its answer may hand the work on, settings included, so a change to those is shown first. */
      handsOver?: boolean;
    }
  | { type: "finish"; value: Value };

export type Ending<Value> =
  | { status: "finished"; value: Value }
  /** Nobody was there to answer. */
  | { status: "question"; document: QuestionDocument }
  /** The answer to a question of the loop's own, `limit` or `settings-changed`, was `stop`. */
  | { status: "stopped"; question: string; reason: string }
  /** Only with `host`: the calls that the host is to run. */
  | { status: "handed-over"; calls: Call[] }
  /** Only in a dry run: the first thing that a real one would do. */
  | { status: "planned"; description: string };

export type LoopResult<Value> = Ending<Value> & { history: History };
