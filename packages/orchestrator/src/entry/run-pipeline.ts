import type { RunControls } from "@gatewright/agents";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { AREAS } from "@gatewright/derive/internal";
import type { RunDocument } from "../documents.js";
import { locate, readArtifact, toProjectPath } from "../feature/files.js";
import { listOpenItems } from "../feature/gate-facts.js";
import type { PhaseName } from "../phase-names.js";
import type { Request } from "../phases/request.js";
import { runWholePipeline } from "../phases/whole-pipeline.js";
import { summarizeVerification } from "../verify/verification.js";
import { drive } from "../workflow/drive.js";
import { ENTRIES } from "../workflow/entries.js";
import { openRecords } from "../workflow/records.js";
import { describeResult } from "./conclude.js";
import { findWork, type WorkOptions } from "./find-work.js";
import { inspectFeatureRun } from "./inspect-feature-run.js";

export interface RunOptions extends WorkOptions {
  /** Corrections to the pipeline, as they would be typed at the start gate. They count when the run begins. */
  replies?: string[];
  /** Stop once this phase has written its files, before its gate. */
  until?: PhaseName;
  /** Whether an agent judges the points that code leaves unchecked. The default is true. */
  judge?: boolean;
  controls?: RunControls;
}

/** Runs an issue through every phase that its pipeline has. Calling it again resumes. */
export async function runPipeline(options: RunOptions): Promise<RunDocument> {
  const { replies = [], until, judge = true, controls = {} } = options;
  const { feature, readSource } = await findWork(options);
  const journalFolder = locate(feature, JOURNAL_FOLDER);
  const latest = openRecords(journalFolder);
  const earlier = latest.find(ENTRIES.request())?.value;
  const settings = readArtifact(feature, FILES.run, "run");
  const isFollowUp =
    settings?.runStatus === "complete" && (earlier === undefined || latest.find(ENTRIES.reported()) !== undefined);

  if (isFollowUp && (settings.areas ?? AREAS).length === AREAS.length) {
    const { questions, constraints } = listOpenItems(feature);
    const { verification, hasChanged } = (await inspectFeatureRun(feature.path)) ?? {};
    const ending = {
      tree: verification?.tree ?? null,
      checks: verification ? summarizeVerification(verification) : [],
      phase: "documentation" as const,
      changedFiles: [],
      openQuestions: questions,
      openConstraints: constraints,
    };
    const reason = `This feature's run is complete, so nothing ran.${hasChanged ? " The code has changed since it was checked." : ""} To start anew, move ${toProjectPath(feature, "")} away.`;
    return { kind: "complete", feature: feature.name, reason, ...ending, usage: { dispatches: 0, durationMs: 0 } };
  }
  const run = latest.run + (isFollowUp && earlier !== undefined ? 1 : 0);
  const isResumed = earlier !== undefined && !isFollowUp;
  const asked = isResumed
    ? earlier
    : await readSource().then((source) => ({
        ...source,
        issueText: source.issueText ?? earlier?.issueText,
        replies,
        newReplies: isFollowUp ? replies.filter((reply) => !earlier?.replies.includes(reply)) : undefined,
        isFollowUp,
      }));
  if (isResumed) {
    const issueText = options.issue === undefined ? earlier.issueText : (await readSource()).issueText;
    for (const notice of listIgnored(earlier, { replies, prompt: options.prompt, issueText }))
      controls.onProgress?.(notice);
  }

  const result = await drive((flow) => runWholePipeline(flow, asked), {
    feature,
    journalFolder,
    judge,
    run,
    controls,
    until,
  });
  const document = describeResult(feature, result);
  if (document.kind === "complete" && !controls.dryRun) {
    const record = (): void => openRecords(journalFolder, run).finish(ENTRIES.reported(), true);
    if (controls.afterReport) controls.afterReport(record);
    else record();
  }
  return document;
}

function listIgnored(earlier: Request, { replies, prompt = earlier.prompt, issueText }: Request): string[] {
  const isCorrected = prompt !== earlier.prompt || replies.some((reply) => !earlier.replies.includes(reply));
  return [
    ...(isCorrected
      ? ['This run has begun, so the new --prompt or --reply is ignored. At a gate, answer "change: …" instead.']
      : []),
    ...(issueText === earlier.issueText
      ? []
      : ["The issue has changed since this run began. The run keeps the text that it began with."]),
  ];
}
