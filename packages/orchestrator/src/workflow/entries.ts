// Everything that a run keeps in its journal: each entry's name in a key, and the shape of its value.

import { AREAS, pipelineSchema } from "@gatewright/derive/internal";
import * as z from "zod";
import { joinKey, type Key, listNames, RUN, SCOPE_NAMES } from "./keys.js";
import {
  adoption,
  designCheck,
  done,
  earlierOutput,
  flag,
  inheritance,
  items,
  layer,
  ledgerMark,
  modifiedTime,
  request,
  settledRows,
  slice,
  statuses,
  testRun,
  text,
  texts,
  triage,
  verdict,
  viewEdit,
  watch,
  wavePlan,
} from "./shapes.js";

/** One place in the journal. */
export interface Entry<Value> {
  key: Key;
  schema: z.ZodType<Value>;
}

type Locator<Value> = (scope?: Key, number?: number) => Entry<Value>;

const knownNames = new Set<string>(SCOPE_NAMES);

function named<Value>(name: string, schema: z.ZodType<Value>): Locator<Value> {
  for (const part of listNames(name)) knownNames.add(part);
  return (scope = RUN, number) => ({ key: joinKey(scope, name, number), schema });
}

/** For the value of a scope itself. */
function unnamed<Value>(schema: z.ZodType<Value>): (scope: Key) => Entry<Value> {
  return (key) => ({ key, schema });
}

export function isKnownKey(key: string): boolean {
  return listNames(key).every((name) => knownNames.has(name));
}

export const ENTRIES = {
  // The run as a whole
  request: named("request", request),
  /** Until this is recorded, the same command repeats the outcome instead of offering another run. */
  reported: named("reported", done),
  /** Given while the run was under way. They start no other run either. */
  ignoredPrompts: named("ignored prompts", texts),
  inheritance: named("inheritance", inheritance),
  folderOpened: named("loops", statuses),
  gitignoreNeeded: named("gitignore/needed", flag),
  gitignoreSettled: named("gitignore/done", done),
  earlierRun: named(
    "follow-up/earlier",
    z.object({ areas: z.array(z.enum(AREAS)).nullable(), run: z.int().nullable() }).nullable(),
  ),
  earlierRunKept: named("follow-up/kept", done),
  nextRunOpened: named("follow-up/opened", done),
  sizeLabel: named("size label", text),
  writeBack: named("write-back/done", text),
  archive: named("archive", z.object({ folder: text, files: texts, number: z.int(), hasSlices: flag })),
  archived: named("archived", done),
  slices: named("slices", z.object({ slices: z.array(slice), built: texts, current: texts }).nullable()),
  scopeRecorded: named("slice recorded", done),

  // The close
  childIssues: named("child issues", done),
  closeOut: named("close-out", z.object({ questions: items, constraints: items, files: texts.default([]) })),
  booksClosed: named("books closed", done),
  publishOffer: named("publish/offer", texts),
  published: named("publish/done", texts),
  pullRequestOffer: named(
    "pull request/offer",
    z.object({ branch: text, base: text, isNew: flag, files: texts, remote: text }).nullable(),
  ),
  pullRequest: named("pull request/try", z.union([z.object({ url: text }), z.object({ problem: text })])),
  cleanUpOffer: named("clean-up", z.object({ files: texts, setting: text.nullable() })),
  cleanedUp: named("cleaned up", done),

  // The QA plan
  qaExtract: named("qa/extract", z.object({ route: z.enum(["comment", "file", "none"]), core: text, body: text })),
  catalogueUpdated: named("qa/catalogue", done),
  qaFolder: named("folder", text.nullable()),
  qaWritten: named("qa/written", done),
  qaPosted: named("qa/posted", text),

  // The pipeline
  pipeline: named("derived", pipelineSchema),
  changedPipeline: named("changed", pipelineSchema),
  pipelineWithImplementer: named("plan/chosen", pipelineSchema),
  isUnderWay: named("start/under way", flag),
  triage: named("result", triage.nullable()),
  approvedTriage: named("triage/approved", triage.nullable()),
  foundPlan: named("plan/found", z.object({ hasDesign: flag, isLayered: flag.nullable() })),
  hasDesign: named("design", flag),

  // Notices that are shown once
  shown: named("shown", done),
  replacementShown: named("replaced", done),
  noDesignShown: named("no design", done),
  redRunShown: named("red shown", done),
  noImplementerShown: named("left", done),

  // Documents
  isPassedOver: named("passed over", flag),
  isPresent: named("present", flag),
  isUnusable: named("unusable", flag),
  documentation: named("documentation/draft", z.object({ touched: texts, isWritten: flag })),
  branchDiff: named("diff", texts),
  filesToRead: named("files", texts),

  // Gates
  gateNotes: named("notes", texts),
  settledRows: named("rows", settledRows),
  gateOvertaken: named("overtaken", done),
  gatePassed: named("passed", done),
  gateClosed: named("closed", statuses),
  shownArtifacts: named("versions", z.record(text, z.object({ hash: text.nullable(), isValid: flag }))),
  changedArtifacts: named("artifacts", z.array(z.object({ file: text, fault: text.nullable() }))),
  withdrawnProposals: named("withdrawn", texts),
  artifactsRestored: named("restored", done),
  questionToAnswer: named(
    "question",
    z.object({ id: text, text, blocked: z.array(z.object({ id: text, note: text })) }).nullable(),
  ),
  recorded: named("recorded", done),
  ledger: named("ledger", ledgerMark),
  ledgerBefore: named("ledger before", ledgerMark),
  ledgerAfter: named("ledger after", ledgerMark),

  // Stages
  earlierOutputs: named("before", z.record(text, earlierOutput)),
  outputTime: named("output", modifiedTime),
  outputFault: named("checked", text.nullable()),
  watch: named("watch", watch),
  edits: named("edits", z.object({ changedFiles: texts, violations: texts })),
  viewsMerged: named("merged", z.array(viewEdit)),
  viewsRemoved: named("copies removed", done),
  adopted: named("adopt", adoption.nullable()),

  // What code checks
  testsListed: named("tests before", done),
  testRun: named("tests", testRun),
  designCheck: named("design check", designCheck.nullable()),
  leadRecheck: named("lead", verdict),
  tree: named("tree", z.object({ tree: text, diffstat: texts, rewrittenTests: texts.optional() })),
  /** `files` is null when the earlier tree is not known. `undone` are back to what they were before the run. */
  treeChanges: unnamed(z.object({ files: texts.nullable(), undone: texts, ignored: texts.default([]) })),
  absentFiles: named("absent", texts),

  // One implementer
  soloReport: named(
    "report",
    z.object({ status: text.nullish(), nextWave: z.int().nullable(), planned: texts.nullable(), deletedTests: texts }),
  ),

  // Layers
  leadPlanStatus: unnamed(text),
  wavePlan: named("waves", wavePlan),
  planGateApplied: named("plan gate", done),
  redRun: named("red run", z.object({ exitCode: z.int().nullable(), fault: text.nullable() })),
  unreportedEdits: named("unreported", texts),
  privateFolders: named("private folders", z.partialRecord(layer, texts).nullable()),
  blockedLayers: named("blocked", z.array(z.object({ layer, notes: text }))),
  verdict: unnamed(verdict),
  judgeDeclined: named("declined", done),
  /** The lead checks their shape. */
  findings: named("findings", z.record(text, z.unknown())),
  buildBacklog: unnamed(texts),
  builtPlan: named("build finished", text),

  // Reviews
  presentReviews: named("present", texts),
  unmappedCriteria: named("unmapped", texts),
  reviewBacklog: named("backlog", z.object({ items: texts, roles: texts })),
  earlierLoopExit: named("earlier", text.nullable()),
  loopStateWritten: named("state", done),
  iterationKept: named("copies", done),
  loopClosed: named("closed", done),
  bindingRows: named("rows", z.array(z.object({ id: text, text, phase: text }))),
  openBindingRows: named("open", texts),
  recheckReviewers: named("reviewers", z.array(z.object({ role: text }))),
};

/** The type of an entry's value. */
export type Value<Name extends keyof typeof ENTRIES> = z.output<ReturnType<(typeof ENTRIES)[Name]>["schema"]>;

export type { Point } from "./shapes.js";
