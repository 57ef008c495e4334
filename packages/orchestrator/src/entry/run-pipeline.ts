import type { RunControls } from "@gatewright/agents";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { maskKnownSecrets } from "@gatewright/project";
import type { RunDocument } from "../documents.js";
import { locate, readArtifact } from "../feature/files.js";
import { listOpenItems } from "../feature/gate-facts.js";
import type { PhaseName } from "../phase-names.js";
import type { Request } from "../phases/request.js";
import { readSlicePlan } from "../phases/slices.js";
import { runWholePipeline } from "../phases/whole-pipeline.js";
import { summarizeVerification } from "../verify/verification.js";
import { drive } from "../workflow/drive.js";
import { ENTRIES } from "../workflow/entries.js";
import { openRecords } from "../workflow/records.js";
import { chooseRun } from "./choose-run.js";
import { describeResult } from "./conclude.js";
import { findWork, type WorkOptions } from "./find-work.js";
import { inspectFeatureRun } from "./inspect-feature-run.js";

export interface RunOptions extends WorkOptions {
  /** Corrections to the pipeline, as they would be typed at the start gate. They count when the run begins. */
  replies?: string[];
  /** Have the context extractor describe the repository first. */
  context?: boolean;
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
  const { kind, newPrompt, earlierPrompts, nextRun } = chooseRun(latest, settings, { ...options, ...controls });
  if (kind === "none") return describeFinishedRun(feature, nextRun);

  const isResumed = earlier !== undefined && kind === "resume";
  const run = latest.run + (earlier === undefined || isResumed ? 0 : 1);
  const asked = isResumed
    ? earlier
    : await readSource().then(
        (source): Request => ({
          // A command that names only the folder is about the same issue.
          ...(source.issueText === undefined && source.ref === undefined ? earlier : source),
          issueText: source.issueText ?? earlier?.issueText,
          prompt: kind === "new" ? newPrompt : source.prompt,
          earlierPrompts,
          replies,
          newReplies: kind === "follow-up" ? replies.filter((reply) => !earlier?.replies.includes(reply)) : undefined,
          isFollowUp: kind === "follow-up",
          isNewRun: kind === "new",
          context: options.context,
        }),
      );
  if (isResumed) {
    const issueText = options.issue === undefined ? earlier.issueText : (await readSource()).issueText;
    if (newPrompt !== undefined && !controls.dryRun)
      latest.finish(ENTRIES.ignoredPrompts(), [...earlierPrompts, newPrompt]);
    for (const notice of listIgnored(earlier, {
      replies,
      prompt: newPrompt,
      issueText: issueText && maskKnownSecrets(issueText),
    }))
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

async function describeFinishedRun(feature: FeatureFolder, nextRun: number): Promise<RunDocument> {
  const { questions, constraints } = listOpenItems(feature);
  const { verification, hasChanged } = (await inspectFeatureRun(feature.path)) ?? {};
  const { slices = [], built = [], current = [] } = readSlicePlan(feature) ?? {};
  const left = slices.map(({ id }) => id).filter((id) => !built.includes(id) && !current.includes(id));
  const reason = [
    "This feature's run is complete, so nothing ran.",
    ...(hasChanged ? ["The code has changed since it was checked."] : []),
    ...(left.length > 0 ? [`Slices that are left: ${left.join(", ")}.`] : []),
    `For another run, give a new --prompt, or --answer new-run=${nextRun}.`,
  ];
  return {
    kind: "complete",
    feature: feature.name,
    reason: reason.join(" "),
    phase: "documentation",
    changedFiles: [],
    tree: verification?.tree ?? null,
    checks: verification ? summarizeVerification(verification) : [],
    openQuestions: questions,
    openConstraints: constraints,
    usage: { dispatches: 0, durationMs: 0 },
  };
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
