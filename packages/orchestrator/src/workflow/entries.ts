// Everything that a run keeps in its journal: each entry's name in a key, and the shape of its value.
// Stored journals must keep opening, so a field that is added here is optional or has a default.
import { CHOICES, CONSTRAINT_STATUSES } from "@gatewright/artifacts/internal";
import { AREAS, epicSchema, pipelineSchema } from "@gatewright/derive/internal";
import { passedRowSchema } from "@gatewright/lead/internal";
import { LAYERS } from "@gatewright/project";
import { criterionRowSchema } from "@gatewright/tests";
import * as z from "zod";
import { PHASE_NAMES } from "../phase-names.js";
import { joinKey, type Key, listNames, RUN, SCOPE_NAMES } from "./keys.js";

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

/** It only matters that it happened. */
const done: z.ZodType<unknown> = z.unknown().transform(() => null);
const flag = z.boolean();
const text = z.string();
const texts = z.array(text);
const modifiedTime = z.number().nullable();
const items = z.array(z.object({ id: text, text }));
const layer = z.enum(LAYERS);

const request = z.object({
  ref: text.optional(),
  /** Relative to the project. */
  issueFile: text.optional(),
  issueText: text.optional(),
  labels: texts.optional(),
  epic: epicSchema.nullish(),
  /** Why the issue could not be read. */
  issueFailure: text.optional(),
  prompt: text.optional(),
  /** Replies that are given in advance. */
  replies: texts,
  /** In a follow-up, those of them that the earlier run did not have: its "only analysis" must not hold again. */
  newReplies: texts.optional(),
  /** The run covers the areas that an earlier one left out. */
  isFollowUp: flag.optional(),
  /** The run archives a finished one. */
  isNewRun: flag.optional(),
  /** The prompts of the earlier runs. None of them starts another. */
  earlierPrompts: texts.optional(),
  /** The context extractor runs first. */
  context: flag.optional(),
});

const inheritance = z.object({
  /** The files that do not count as this run's work while they keep this modification time. */
  stale: z.record(text, modifiedTime),
  /** The phase whose gate upstream had already closed. */
  approved: z.enum(PHASE_NAMES).nullable(),
  /** Where the unfinished run was set to stop. */
  everyWave: flag,
  everyGate: flag,
});

const ledgerMark = z.object({
  constraints: texts,
  dropped: texts,
  openQuestions: texts,
  scopeDecisions: texts,
  blocking: texts,
});

const settledRow = z.object({
  file: text,
  id: text,
  description: text,
  impact: text.nullable(),
  disposition: z.union([z.enum(CHOICES), z.templateLiteral(["duplicate of ", text])]).nullable(),
});

const settledRows = z.object({
  rows: z.array(settledRow),
  /** The rows that a person was asked about. */
  asked: texts,
  offRecommendation: texts,
});

const earlierOutput = z.object({
  modified: modifiedTime,
  answered: z.array(settledRow.pick({ id: true, description: true, disposition: true })),
  report: z
    .object({
      passLog: z.array(z.looseObject({ id: text, kind: text })),
      filesWritten: z.array(z.looseObject({ path: text, pass: text })),
    })
    .nullable(),
});

const watch = z.object({
  snapshot: text,
  /** The keys of run.md that say who runs. We write its other keys during a stage. */
  pipeline: text.nullable(),
  /** The run's dispatches before it began. */
  dispatches: z.int(),
});

const wavePlan = z.object({
  /** In scope, without the tests. */
  layers: z.array(layer),
  total: z.int(),
  /** The first wave that was not closed when the run came here. Past `total` if all were. */
  first: z.int(),
});

const slice = z.object({ id: text, holds: text, criteria: text, waitsFor: text, lands: text });

const point = z.object({ id: text, layer: layer.nullable(), field: text, reason: text });

const testOutcome = z.object({ failed: flag, note: text });

const testRun = testOutcome.extend({
  tail: texts.optional(),
  /** Why a run that did not fail is no evidence either. */
  doubt: text.optional(),
  /** Tests that ran before, or failed, and are now skipped or gone. */
  silenced: texts.default([]),
  /** The titles of the tests that have failed in this run. */
  failedSoFar: texts.default([]),
  criteria: z.array(criterionRowSchema).optional(),
});

const designCheck = z.object({
  proven: z.int(),
  mismatches: texts,
  unchecked: texts,
  passed: z.array(passedRowSchema).optional(),
  /** Mismatches that a later wave may still mend. */
  notDue: z.int(),
  /** Why the design is not proven, although no mismatch says so. */
  doubts: texts,
});

const adoption = z.object({
  /** What the agents propose for constraints that a person made. Only a gate applies it. */
  proposals: z.array(z.object({ id: text, status: z.enum(CONSTRAINT_STATUSES), note: text.optional(), by: text })),
  /** The rows on which they have had their say. */
  applied: texts,
});

/** Each ledger row's status, by id. */
const statuses = z.union([z.record(text, text), z.literal([true, null]).transform(() => null)]);

const verdict = z.object({
  verdict: z.enum(["pass", "fix", "human"]),
  layersToFix: z.array(layer),
  unchecked: z.array(point),
  needsHuman: z.array(z.object({ id: text, description: text, why: text, rule: text.nullish() })),
  note: text,
  proven: z.int().nullable().default(null),
  mismatches: texts.default([]),
  tests: testOutcome.nullable().default(null),
});

const triage = z.object({
  reproduced: text.nullable(),
  rootCauseFound: flag.nullable(),
  recommendedEntry: text.nullable(),
});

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
  adopted: named("adopt", adoption.nullable()),

  // What code checks
  testsListed: named("tests before", done),
  testRun: named("tests", testRun),
  designCheck: named("design check", designCheck.nullable()),
  leadRecheck: named("lead", verdict),
  tree: named("tree", z.object({ tree: text, diffstat: texts })),
  /** `files` is null when the earlier tree is not known. `undone` are back to what they were before the run. */
  treeChanges: unnamed(z.object({ files: texts.nullable(), undone: texts })),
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

export type Point = z.infer<typeof point>;
