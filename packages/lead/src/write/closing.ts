import type { FileChange } from "@gatewright/project";
import type { Step } from "../load/step.js";
import type { BacklogItem } from "../model/lead-state.js";
import type { Observation } from "../model/observation.js";
import type { StepReport } from "../model/step-report.js";

/** A pass whose last check has passed. */
export interface Closing {
  step: Step;
  report: StepReport;
  observations: Observation[];
  /** Since the pass began. Null when no snapshot was taken then. */
  changes: FileChange[] | null;
  /** The pass has its row in the Pass Log already. */
  isRepeat: boolean;
}

/** The item's files, if this pass changed them all. */
export function listMendedFiles({ paths }: BacklogItem, { changes }: Closing): string[] {
  return paths.every((path) => changes?.some((change) => change.path === path)) ? paths : [];
}
