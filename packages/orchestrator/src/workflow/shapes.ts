// The values that a run keeps in its journal. Stored journals must keep opening, so a field that is added here is
// optional or has a default.

import { CHOICES, CONSTRAINT_STATUSES } from "@gatewright/artifacts/internal";
import { epicSchema } from "@gatewright/derive/internal";
import { passedRowSchema } from "@gatewright/lead/internal";
import { LAYERS } from "@gatewright/project";
import { criterionRowSchema, failedTestSchema } from "@gatewright/tests";
import * as z from "zod";
import { PHASE_NAMES } from "../phase-names.js";

/** It only matters that it happened. */
export const done: z.ZodType<unknown> = z.unknown().transform(() => null);
export const flag = z.boolean();
export const text = z.string();
export const texts = z.array(text);
export const modifiedTime = z.number().nullable();
export const items = z.array(z.object({ id: text, text }));
export const layer = z.enum(LAYERS);

export const request = z.object({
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

export const inheritance = z.object({
  /** The files that do not count as this run's work while they keep this modification time. */
  stale: z.record(text, modifiedTime),
  /** The phase whose gate upstream had already closed. */
  approved: z.enum(PHASE_NAMES).nullable(),
  /** Where the unfinished run was set to stop. */
  everyWave: flag,
  everyGate: flag,
});

export const ledgerMark = z.object({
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

export const settledRows = z.object({
  rows: z.array(settledRow),
  /** The rows that a person was asked about. */
  asked: texts,
  offRecommendation: texts,
});

export const earlierOutput = z.object({
  modified: modifiedTime,
  answered: z.array(settledRow.pick({ id: true, description: true, disposition: true })),
  report: z
    .object({
      passLog: z.array(z.looseObject({ id: text, kind: text })),
      filesWritten: z.array(z.looseObject({ path: text, pass: text })),
    })
    .nullable(),
});

export const watch = z.object({
  snapshot: text,
  /** The keys of run.md that say who runs. We write its other keys during a stage. */
  pipeline: text.nullable(),
  /** The run's dispatches before it began. */
  dispatches: z.int(),
});

export const wavePlan = z.object({
  /** In scope, without the tests. */
  layers: z.array(layer),
  total: z.int(),
  /** The first wave that was not closed when the run came here. Past `total` if all were. */
  first: z.int(),
});

export const slice = z.object({ id: text, holds: text, criteria: text, waitsFor: text, lands: text });

const point = z.object({ id: text, layer: layer.nullable(), field: text, reason: text });

const testOutcome = z.object({ failed: flag, note: text });

export const testRun = testOutcome.extend({
  tail: texts.optional(),
  /** Why a run that did not fail is no evidence either. */
  doubt: text.optional(),
  /** Tests that ran before, or failed, and are now skipped, gone or unable to fail. */
  silenced: texts.default([]),
  /** The titles of the tests that have failed in this run. */
  failedSoFar: texts.default([]),
  /** Those of them that the run wrote or edited, with what their source checked then. */
  failedSources: z.array(failedTestSchema).optional(),
  criteria: z.array(criterionRowSchema).optional(),
  /** The snapshot of the files that git ignores, and that the run may have read. */
  ignoredInputs: text.optional(),
});

export const designCheck = z.object({
  proven: z.int(),
  mismatches: texts,
  unchecked: texts,
  passed: z.array(passedRowSchema).optional(),
  /** Mismatches that a later wave may still mend. */
  notDue: z.int(),
  /** Why the design is not proven, although no mismatch says so. */
  doubts: texts,
  /** What is worth knowing and holds nothing back, such as an index that locks its table. */
  notices: texts.optional(),
});

export const adoption = z.object({
  /** What the agents propose for constraints that a person made. Only a gate applies it. */
  proposals: z.array(z.object({ id: text, status: z.enum(CONSTRAINT_STATUSES), note: text.optional(), by: text })),
  /** The rows on which they have had their say. */
  applied: texts,
});

/** Each ledger row's status, by id. */
export const statuses = z.union([z.record(text, text), z.literal([true, null]).transform(() => null)]);

export const verdict = z.object({
  verdict: z.enum(["pass", "fix", "human"]),
  layersToFix: z.array(layer),
  unchecked: z.array(point),
  needsHuman: z.array(z.object({ id: text, description: text, why: text, rule: text.nullish() })),
  note: text,
  proven: z.int().nullable().default(null),
  mismatches: texts.default([]),
  tests: testOutcome.nullable().default(null),
  /** Only of a dry run, of which the lead itself keeps nothing. */
  ignoredInputs: text.optional(),
});

export const triage = z.object({
  reproduced: text.nullable(),
  rootCauseFound: flag.nullable(),
  recommendedEntry: text.nullable(),
});

export type Point = z.infer<typeof point>;

/** `uncovered`: the folder was made anew, and the role's copy of it no longer stood in for it. */
export const viewEdit = z.object({
  role: text,
  path: text,
  outcome: z.enum(["applied", "refused", "uncovered"]),
  keptAs: text.nullable(),
});
