import type { Limits } from "../config/limits-config.js";
import type { Question } from "../questions/question.js";
import { findSettingsQuestion } from "../settings/settle-settings.js";
import type { History } from "./history.js";
import { findReachedLimits, type ReachedLimit } from "./limits.js";
import { markInterrupted, openRun, type RunPlace } from "./run.js";
import { findController } from "./run-lock.js";

export interface RunView {
  history: History;
  limits: Limits;
  /** If there are any, the next dispatch asks `limit`. */
  reachedLimits: ReachedLimit[];
  /** The question `settings-changed`, if a run that is not over would ask it first. */
  findSettingsQuestion(): Promise<Question | undefined>;
  /** The process id of the controller that holds the project's lock. */
  controller: number | null;
}

/** A run as the journal shows it. Takes no lock and writes nothing. */
export function inspectRun(place: RunPlace): RunView {
  const run = openRun(place, { dryRun: true });
  const controller = findController(place.root);
  if (controller === null) markInterrupted(run);
  const limits = run.readLimits();
  return {
    history: run.readHistory(),
    limits,
    reachedLimits: findReachedLimits(run.entries, limits),
    controller,
    findSettingsQuestion: () => findSettingsQuestion(run),
  };
}
