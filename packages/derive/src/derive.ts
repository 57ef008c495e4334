import { join, resolve } from "node:path";
import { readText } from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder, findProjectRoot } from "@gatewright/artifacts/node";
import { loadConfig, writeFileAtomically } from "@gatewright/project";
import { type ChoiceInput, type Choices, settleChoices } from "./choices/settle-choices.js";
import { deriveConfigSchema } from "./config/derive-config.js";
import { reportBug } from "./facts/bug-report.js";
import { findGate, readStatedFacts } from "./facts/stated-facts.js";
import { findAnalysis } from "./feature/find-analysis.js";
import { readFeatureFacts } from "./feature/read-feature-facts.js";
import { readRun, updateRun } from "./feature/run-file.js";
import { decidePipeline } from "./pipeline/derive-pipeline.js";
import type { Pipeline } from "./pipeline/pipeline.js";
import { addProjectFacts } from "./repo/add-project-facts.js";
import { isWriteBackDeclined } from "./save/decline-marker.js";
import type { Epic } from "./trackers/tracker.js";
import type { Gate } from "./vocabulary.js";

export interface DeriveOptions {
  cwd?: string;
  /** A folder under `.kairos/`, by name or path. */
  feature?: string;
  /** A file that holds the issue's text. */
  issue?: string;
  /** The issue's text itself. With it, or with `issue`, the tracker is not read. */
  issueText?: string;
  /** The issue in its tracker: `#7`, `SHOP-7` or its address. */
  ref?: string;
  /** For a caller that has read the issue itself: its labels, its epic, or why the read failed. */
  labels?: string[];
  epic?: Epic | null;
  issueFailure?: string;
  /** Facts as JSON: plain ones, or what `artifacts parse` or `derive size` printed, or a list of those. */
  facts?: unknown;
  prompt?: string;
  /** With a feature they are saved in its run.md, and hold for later calls. */
  replies?: string[];
  /** The default is the gate that the feature's files have reached. */
  gate?: Gate;
  /** Save no reply. */
  dryRun?: boolean;
}

type IssueInput = Pick<DeriveOptions, "issueText" | "labels" | "epic" | "issueFailure"> & { title?: string };

/** Loads the issue, the feature's artifacts and the project's facts, then applies the rules. */
export async function derive(options: DeriveOptions = {}): Promise<Pipeline> {
  const { cwd = process.cwd(), ref, prompt, replies = [], dryRun = false } = options;
  const feature = options.feature === undefined ? undefined : findFeatureFolder(options.feature, cwd);
  const root = feature?.root ?? findProjectRoot(cwd);
  const config = loadConfig(root).section("derive", deriveConfigSchema);
  const notices: string[] = [];

  const { issueText, ...issue } = await loadIssue(options, cwd, root);
  const known = [
    ...readStatedFacts(options.facts, notices),
    ...(feature === undefined ? [] : readFeatureFacts(feature, notices)),
    ...reportBug(issue.labels ?? [], [issue.title, issueText, prompt]),
  ];
  const choices = await takeReplies({ issueText, prompt, replies }, feature, dryRun, notices);
  if (choices.manualQa !== undefined && !dryRun) {
    writeFileAtomically(join(root, ".kairos/.manual-qa"), choices.manualQa ? "yes\n" : "no\n");
  }
  const issuePath = options.issue && resolve(cwd, options.issue);
  const reports = await addProjectFacts({ root, config, choices, known, issuePath, notices });

  const pipeline = decidePipeline(choices, {
    ...issue,
    ref,
    reports,
    gate: options.gate ?? findGate(known),
    startIsOpen: options.gate === undefined && choices.run.status === "unstarted",
    patterns: config.paths,
    writeBackDeclined: isWriteBackDeclined(root),
  });
  const analysis = pipeline.analysis && findAnalysis(pipeline.analysis.folder, root, feature?.name, notices);
  return {
    ...pipeline,
    feature: feature?.name ?? null,
    issue: { ref: ref ?? null, file: options.issue ?? null },
    analysis,
    notices: [...notices, ...pipeline.notices],
  };
}

async function loadIssue(options: DeriveOptions, cwd: string, root: string): Promise<IssueInput> {
  const { issue, ref, labels, epic, issueFailure } = options;
  const issueText = options.issueText ?? (issue === undefined ? undefined : readText(resolve(cwd, issue)));
  if (issueText !== undefined || issueFailure !== undefined || ref === undefined) {
    return { issueText, labels, epic, issueFailure };
  }
  const { readIssue } = await import("./trackers/read-issue.js");
  const read = await readIssue({ ref, cwd: root });
  if (!read.ok) return { issueFailure: read.reason };
  return {
    title: read.value.title,
    issueText: read.value.description,
    labels: read.value.labels,
    epic: read.value.epic,
  };
}

async function takeReplies(
  input: ChoiceInput,
  feature: FeatureFolder | undefined,
  dryRun: boolean,
  notices: string[],
): Promise<Choices> {
  const run = feature && readRun(feature);
  let choices = settleChoices({ ...input, run });
  if (feature === undefined || input.replies?.length === 0 || dryRun) return choices;
  if (run?.status === "complete") {
    notices.push("The run in run.md is complete, so it is left as it is. The reply holds for this call only.");
    return choices;
  }
  // Again under the file's lock, so that a reply given at the same moment is not lost.
  await updateRun(feature, (current) => {
    choices = settleChoices({ ...input, run: current });
    return choices.run;
  });
  return choices;
}
