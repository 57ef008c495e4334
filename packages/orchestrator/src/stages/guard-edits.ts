// A watch runs from a dispatch until no agent is at work. So what a person changes while a question waits is nobody's fault.

import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import {
  CONFIG_FILE,
  GatewrightError,
  listChanges,
  loadSnapshot,
  saveSnapshot,
  takeSnapshot,
} from "@gatewright/project";
import { BOOK_FILES, locate, orNull, readArtifact, toProjectPath } from "../feature/files.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import type { Stage } from "./job.js";

/** Git ignores `.kairos/`, so without these copies a forbidden edit there could not be undone. */
const COPIES = `${JOURNAL_FOLDER}/before-stage`;
/** What a kill leaves of a write of ours. */
const DRAFT = /\.gatewright-\d+\.tmp$/;

type Watch = Value<"watch">;

export async function beginWatch(flow: Flow): Promise<Watch> {
  const { feature, journalFolder } = flow.setting;
  for (const file of Object.values(FILES).filter((each) => existsSync(locate(feature, each)))) {
    const copy = locate(feature, `${COPIES}/${file}`);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(locate(feature, file), copy);
  }
  const snapshot = saveSnapshot(journalFolder, await takeSnapshot(feature.root));
  return { snapshot, pipeline: readPipelineKeys(flow), dispatches: countDispatches(flow) };
}

/** With each repeat of a call that was cut short. */
export function countDispatches({ history }: Flow): number {
  return history.calls.reduce((sum, { attempts }) => sum + attempts, 0);
}

/** Returns the project files that were changed. Nothing is reverted: git cannot tell which agent made an edit. */
export function* endWatch(flow: Flow, stage: Stage, watchKey: Key, watch: Watch): Work<string[]> {
  for (let look = 1; ; look += 1) {
    const entry = ENTRIES.edits(watchKey, look);
    const { changedFiles, violations } = yield* flow.once(entry, "Check the edits", () => audit(flow, stage, watch));
    if (violations.length === 0) return changedFiles;

    const who = stage.jobs.map(({ role }) => role).join(", ");
    if (yield* askAboutViolations(flow, { stage: stage.key, key: entry.key, who, violations })) return changedFiles;
  }
}

/** True if the person accepts them. Otherwise they say that they have undone them. */
export function* askAboutViolations(
  flow: Flow,
  { stage, key, who, violations }: { stage: Key; key: Key; who: string; violations: string[] },
): Work<boolean> {
  const { option } = yield* flow.ask({
    id: "forbidden-edit",
    key,
    text: [
      `While ${who} ran, changes were made that are not allowed there:`,
      ...violations.map((line) => `- ${line}`),
      `The feature's earlier files are in ${toProjectPath(flow.feature, COPIES)}/.`,
    ].join("\n"),
    options: [
      { id: "reverted", description: "I have undone them; check again" },
      { id: "accept", description: "They are mine, or I want them: keep them and go on" },
    ],
  });
  flow.log(`forbidden edit in ${stage}`, { choice: option, note: violations.join("; ") });
  return option === "accept";
}

async function audit(flow: Flow, { jobs, permit }: Stage, watch: Watch): Promise<Value<"edits">> {
  const { feature, journalFolder } = flow.setting;
  const before = loadSnapshot(journalFolder, watch.snapshot);
  if (before === null) {
    throw new GatewrightError("journal-damaged", `The snapshot ${watch.snapshot} is missing from ${journalFolder}.`, {
      hint: "Remove that folder to go on from the feature's files alone.",
    });
  }
  const after = await takeSnapshot(feature.root);
  const books = BOOK_FILES.filter((file) => file !== FILES.run || readPipelineKeys(flow) === watch.pipeline);
  const own = new Set([...books, ...jobs.map(({ output }) => output.file)].map((file) => toProjectPath(feature, file)));
  const changes = listChanges(before, after).filter(({ path }) => !own.has(path) && !DRAFT.test(path));
  const isPermitted = await (permit?.() ?? Promise.resolve(() => false)).catch((error) => {
    // Who owns what is read from protected files. If one is broken, that edit is the thing to report.
    if (error instanceof GatewrightError && changes.some(({ path }) => isProtected(path))) return null;
    throw error;
  });
  const forbidden = changes.filter(({ path }) => isProtected(path) || isPermitted?.(path) === false);
  const [from, to] = [before, after].map(({ head }) => head?.slice(0, 7) ?? "no commit");
  return {
    changedFiles: changes.map(({ path }) => path).filter((path) => !path.startsWith(".kairos/")),
    violations: [
      ...(before.head === after.head ? [] : [`HEAD moved from ${from} to ${to}`]),
      ...forbidden.map(({ path, change }) => `${path} was ${change}`),
      ...(isPermitted === null ? ["one of these can no longer be read, so the edits to code are not checked yet"] : []),
    ],
  };
}

function readPipelineKeys({ feature }: Flow): string | null {
  const run = orNull(() => readArtifact(feature, FILES.run, "run"));
  if (run === null) return null;
  const { effort, size, areas, derivation, activeAgents, overrides, loopPolicy, phaseGates, agentDecisions } = run;
  return JSON.stringify([
    effort,
    size,
    areas,
    derivation,
    activeAgents,
    overrides,
    loopPolicy,
    phaseGates,
    agentDecisions,
  ]);
}

/** The contracts, the ledger and the other artifacts; and the files from which commands and role prompts come. */
function isProtected(path: string): boolean {
  return path === CONFIG_FILE || /^\.(kairos|kairos-cfg|gatewright)\//.test(path);
}
