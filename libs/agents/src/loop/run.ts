import { createHash } from "node:crypto";
import { GatewrightError, openJournal } from "@gatewright/project";
import { type LimitOverrides, type Limits, limitOverridesSchema, limitsConfigSchema } from "../config/limits-config.js";
import { type GivenAnswer, parseGivenAnswers } from "../questions/given-answers.js";
import type { Question, Reply } from "../questions/question.js";
import { openSettings, type RunSettings } from "../settings/run-settings.js";
import { type Entry, entrySchema } from "./entries.js";
import { createHistory, type History } from "./history.js";

/** What the user of a command chooses. A workflow passes it through. */
export interface RunControls {
  /** Each is `ID=OPTION` or `ID=OPTION: text`, and is used once. */
  answers?: string[];
  /** Asks a person. Without it, or when it gives undefined, the question is returned. */
  ask?: (question: Question, signal: AbortSignal) => Promise<Reply | undefined>;
  /** Replaces `agent.use`. */
  agent?: string;
  model?: string;
  /** They replace the configured limits for the rest of the run, also in later commands. */
  limits?: LimitOverrides;
  /** Takes no lock, writes nothing, and stops ahead of the first effect. */
  dryRun?: boolean;
  /** Stops the calls in flight. The loop then throws an error with the code `interrupted`. */
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  /** What an agent is doing, as it happens. */
  onActivity?: (task: string, text: string) => void;
  /** Puts off an action until the outcome has been shown. Until then, a repeated command counts as the same one. */
  afterReport?: (action: () => void) => void;
}

export interface RunPlace {
  root: string;
  /** The run's journal and logs. */
  folder: string;
  /** Tells apart several runs that share a folder. Each has its own calls, answers and limits. */
  name?: string;
  /** The folder of the project's own role files, from the root. Read them with `readSettingsFile`. */
  roleFolder?: string;
}

/** One command's hold on a run. */
export interface Run {
  root: string;
  folder: string;
  settings: RunSettings;
  controls: RunControls;
  given: GivenAnswer[];
  /** The same for two commands that give the same answers. */
  command: string;
  entries: Entry[];
  /** Whether this command has started an agent. */
  hasDispatched: boolean;
  /** Aborted, with the error as its reason, when the run cannot go on. */
  stopper: AbortController;
  record(entry: Entry): void;
  readHistory(): History;
  readLimits(): Limits;
  notify(message: string): void;
}

export function openRun(place: RunPlace, controls: RunControls): Run {
  const { root, folder, name } = place;
  const journal = openJournal(folder, name === undefined ? "loop" : `loop ${name}`, entrySchema);
  const entries = journal.read();
  const given = parseGivenAnswers(controls.answers ?? []);
  const command = createHash("sha256").update(JSON.stringify(given)).digest("hex").slice(0, 12);
  const record = (entry: Entry): void => {
    if (!controls.dryRun) journal.append(entry);
    entries.push(entry);
  };
  const settings = openSettings(place, entries, controls.dryRun ? undefined : record);
  return {
    root,
    folder,
    settings,
    controls,
    given,
    command,
    entries,
    hasDispatched: false,
    stopper: new AbortController(),
    record,
    readHistory: () => createHistory(entries, command),
    readLimits: () => ({ ...settings.readConfig().section("limits", limitsConfigSchema), ...readOverrides(entries) }),
    notify: (message) => controls.onProgress?.(message),
  };
}

/** Calls `action` with the settings that the run keeps in place of the project's files, as `runLoop` does with its steps. */
export function withRunSettings<Value>(place: RunPlace, action: () => Value): Value {
  return openRun(place, { dryRun: true }).settings.apply(action);
}

export function recordLimitOverrides({ controls, entries, record }: Run): void {
  const { data, error } = limitOverridesSchema.safeParse(controls.limits ?? {});
  if (error)
    throw new GatewrightError("usage", error.issues.map(({ path, message }) => `${path}: ${message}`).join("\n"));
  const standing: Record<string, number | undefined> = readOverrides(entries);
  const changed = Object.entries(data).filter(([name, value]) => value !== undefined && value !== standing[name]);
  if (changed.length > 0) record({ type: "limits", limits: Object.fromEntries(changed) });
}

/** For calls that no process of ours is waiting for any more. */
export function markInterrupted(run: Run): void {
  for (const { id, state } of run.readHistory().calls) {
    if (state === "running") run.record({ type: "interrupted", id, isRefused: false });
  }
}

function readOverrides(entries: Entry[]): LimitOverrides {
  return Object.assign({}, ...entries.map((entry) => (entry.type === "limits" ? entry.limits : {})));
}
