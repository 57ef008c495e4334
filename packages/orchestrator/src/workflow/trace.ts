import type { Pipeline } from "@gatewright/derive";
import type { Area, Implementer } from "@gatewright/derive/internal";
import type { StepReport } from "@gatewright/lead";
import type { PhaseName } from "../phase-names.js";

export interface LogLine {
  at: string;
  event: string;
  verdict: string;
  choice: string;
  note: string;
}

export type LayeredStage = "red" | "green" | "verify" | "fix" | "refactor" | "scope" | "close";

/** Where a run stands. It is rebuilt by every replay, and run.md and _tracking.md are written from it. */
export interface Trace {
  phase: PhaseName | "start";
  /** The phases whose work is done or skipped, though their gate may be open. */
  produced: Set<PhaseName>;
  /** As last derived. Null until the start gate is passed, and in a `build`. */
  pipeline: Pipeline | null;
  /** Null until the plan phase has chosen, and in a run without development. */
  implementer: Implementer | null;
  /** With those of earlier runs. Null in a first run. */
  coveredAreas: Area[] | null;
  /** The points that code left unchecked in the last wave. A judgement on them lapses when the code changes. */
  unchecked: StepReport["unchecked"];
  rechecks: number;
  /** The binding constraints that have had their fix pass. */
  mended: Set<string>;
  startedAt: string | null;
  gatePending: string | null;
  inFlight: { agent: string; step: string; dispatched: string }[];
  layered: { stage: LayeredStage; round: number } | null;
  /** Set by a reply at a gate. */
  everyGate: boolean;
  everyWave: boolean;
  /** What the user told every later agent at the start gate. */
  instructions: string[];
  /** The artifacts that have reached a gate, each with its phase. */
  gated: Map<string, string>;
  /** Every project file that an implementing stage changed. */
  changedFiles: Set<string>;
  log: LogLine[];
}

export function createTrace(): Trace {
  return {
    phase: "start",
    produced: new Set(),
    pipeline: null,
    implementer: null,
    coveredAreas: null,
    unchecked: [],
    rechecks: 0,
    mended: new Set(),
    startedAt: null,
    gatePending: null,
    inFlight: [],
    layered: null,
    everyGate: false,
    everyWave: false,
    instructions: [],
    gated: new Map(),
    changedFiles: new Set(),
    log: [],
  };
}
