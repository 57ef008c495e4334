import { type CallRecord, inspectRun } from "@gatewright/agents";
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { findFeatureFolder } from "@gatewright/artifacts/node";
import { locate } from "../feature/files.js";
import { buildFromPlan } from "../layered/build-workflow.js";
import { runWholePipeline } from "../phases/whole-pipeline.js";
import { ROLE_FOLDER } from "../prompts/roles.js";
import { hasCodeChanged } from "../verify/code-tree.js";
import type { Verification } from "../verify/verification.js";
import { decideNext, type Workflow } from "../workflow/decide-next.js";
import { nameRun } from "../workflow/drive.js";
import { ENTRIES } from "../workflow/entries.js";
import { openRecords } from "../workflow/records.js";

export interface FeatureRun {
  state: "running" | "waiting" | "interrupted" | "complete";
  command: "run" | "build";
  phase: string;
  question: { id: string; text: string; options: string[] } | null;
  verification: Verification | null;
  calls: CallRecord[];
  /** Whether the code differs from the tree that was verified. */
  hasChanged: boolean;
  /** The command that goes on, without the program's name. */
  next: string | null;
}

/** Where `run` or `build` stands, or null if neither has worked on the feature. It writes nothing. */
export async function inspectFeatureRun(featurePath: string): Promise<FeatureRun | null> {
  const feature = findFeatureFolder(featurePath);
  const journalFolder = locate(feature, JOURNAL_FOLDER);
  const records = openRecords(journalFolder);
  const request = records.find(ENTRIES.request())?.value;
  if (request === undefined && records.isEmpty) return null;

  const { history, controller, reachedLimits, findSettingsQuestion } = inspectRun({
    root: feature.root,
    folder: journalFolder,
    name: nameRun(records.run),
    roleFolder: ROLE_FOLDER,
  });
  const workflow: Workflow = request === undefined ? buildFromPlan : (flow) => runWholePipeline(flow, request);
  const { step, flow } = decideNext(workflow, { feature, journalFolder, records, judge: true, notify() {} }, history);
  const command = request === undefined ? "build" : "run";
  const { verification } = flow.trace;
  const hasChanged = controller === null && (await hasCodeChanged(feature, verification?.tree ?? null));
  const standing = {
    command,
    verification,
    calls: history.calls,
    hasChanged,
    phase: flow.trace.phase,
    question: null,
    next: `${command} ${feature.name}`,
  } as const;
  if (step.type === "finish" && step.value.complete) return { ...standing, state: "complete", next: null };
  if (controller !== null && step.type !== "ask") return { ...standing, state: "running", next: null };

  const limit =
    step.type === "dispatch" && reachedLimits.length > 0
      ? { id: "limit", text: "A limit of the run is reached.", options: ["continue", "stop"] }
      : null;
  const asked = step.type === "ask" ? step.question : await findSettingsQuestion();
  const question = asked ? { id: asked.id, text: asked.text, options: asked.options.map(({ id }) => id) } : limit;
  return { ...standing, state: question === null ? "interrupted" : "waiting", question };
}
