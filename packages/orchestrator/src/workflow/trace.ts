import type { SlicePlan } from "@gatewright/artifacts/internal";
import type { Pipeline } from "@gatewright/derive";
import type { Area } from "@gatewright/derive/internal";
import type { PhaseName } from "../phase-names.js";
import type { Verification } from "../verify/verification.js";
import type { Value } from "./entries.js";

export interface LogLine {
  at: string;
  event: string;
  verdict: string;
  choice: string;
  note: string;
}

export type LayeredStage = "red" | "green" | "verify" | "fix" | "refactor" | "scope" | "close";

/**
 * Where a run stands, and the settings that a person can change at any gate. It is rebuilt by every replay, and run.md
 * and _tracking.md are written from it. What a phase produces for the later ones is its return value, and is not here.
 */
export interface Trace {
  phase: PhaseName | "start";
  /** The phases whose work is done or skipped, though their gate may be open. */
  produced: Set<PhaseName>;
  /** As last derived. Null until the start gate is passed, and in a `build`. */
  pipeline: Pipeline | null;
  /** With those of earlier runs. Null in a first run. */
  coveredAreas: Area[] | null;
  /** Null unless the requirements have several. */
  slices: SlicePlan | null;
  /** The closing sections are written, and only the closing questions are left. */
  isClosed: boolean;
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
  /** The project files that changed outside a stage, as while a question waited. */
  editedFiles: Set<string>;
  /** The snapshot from before the first stage that changed a file. */
  treeAtStart: string | null;
  /** The latest. Null until there is code to check. */
  verification: Verification | null;
  /** What a verification found, and a person approved all the same. */
  approvedProblems: Set<string>;
  /** The version of each artifact that a gate showed last. */
  shown: Map<string, Value<"shownArtifacts">[string]>;
  ledgerAtLastGate: Value<"gateClosed">;
  /** Changes to a person's constraints that wait for the next gate, by id. */
  proposals: Map<string, NonNullable<Value<"adopted">>["proposals"][number]>;
  log: LogLine[];
}

export function createTrace(): Trace {
  return {
    phase: "start",
    produced: new Set(),
    pipeline: null,
    coveredAreas: null,
    slices: null,
    isClosed: false,
    startedAt: null,
    gatePending: null,
    inFlight: [],
    layered: null,
    everyGate: false,
    everyWave: false,
    instructions: [],
    gated: new Map(),
    changedFiles: new Set(),
    editedFiles: new Set(),
    treeAtStart: null,
    verification: null,
    approvedProblems: new Set(),
    shown: new Map(),
    ledgerAtLastGate: null,
    proposals: new Map(),
    log: [],
  };
}
