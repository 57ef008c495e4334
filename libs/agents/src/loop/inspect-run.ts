import { existsSync } from "node:fs";
import { GatewrightError, withoutGitPrograms } from "@gatewright/project";
import type { Limits } from "../config/limits-config.js";
import type { Question } from "../questions/question.js";
import { findSettingsQuestion, requireGitPrograms } from "../settings/settle-settings.js";
import type { History } from "./history.js";
import { findReachedLimits, type ReachedLimit } from "./limits.js";
import { markInterrupted, openRun, type RunPlace } from "./run.js";
import { findController, findLatestRun } from "./run-lock.js";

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

/** For a command that only looks, and so cannot ask: git runs no program that an agent may have named. */
export function inspectProject<Value>(root: string, action: () => Promise<Value>): Promise<Value> {
  const doubted = listDoubtedRepositories(root);
  return doubted.length === 0 ? action() : withoutGitPrograms(doubted, action);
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

function listDoubtedRepositories(root: string): string[] {
  try {
    const place = findLatestRun(root);
    const run = place && openRun(place, { dryRun: true });
    return run && requireGitPrograms(run) ? run.settings.listRepositories().filter(existsSync) : [];
  } catch (error) {
    // A damaged journal vouches for nothing, and must not hide the other runs.
    if (error instanceof GatewrightError) return [root];
    throw error;
  }
}
