// What the lead must remember, and KAIROS's files have no place for.

import { LAYERS } from "@gatewright/project";
import { failedTestSchema, testMemorySchema } from "@gatewright/tests";
import * as z from "zod";
import { findingsSchema } from "./findings.js";
import { type Stage, stepReportSchema } from "./step-report.js";

const layer = z.enum(LAYERS);
const snapshotId = z.string();

const testedTreeSchema = z.object({ tree: snapshotId.nullable(), memory: testMemorySchema.nullable() });

const lastStepSchema = z.object({
  report: stepReportSchema,
  /** Counts rounds over the whole feature. The same round run again keeps its number. */
  turn: z.int(),
  roundLimit: z.int(),
  /** How things stood when the previous turn ended, and when this step did. */
  before: testedTreeSchema,
  after: testedTreeSchema,
  /** Rows whose acceptance gives a file to a layer, by id. */
  exceptions: z.record(z.string(), layer),
});

const answerSchema = z.object({
  id: z.string(),
  /** The row's layer and field. */
  key: z.string(),
  kind: z.enum(["accept", "fixed", "instruction"]),
  text: z.string(),
  /** Who is to follow the instruction. */
  layer: layer.nullable(),
  /** What it changed in the contracts, with the old and the new text. */
  change: z.string().nullable(),
  /** Null until a step has acted on it. */
  turn: z.int().nullable(),
});

const backlogItemSchema = z.object({ id: z.string().nullable(), text: z.string(), paths: z.array(z.string()) });

const fixPassSchema = z.object({ kind: z.string(), layers: z.array(layer), backlog: z.array(backlogItemSchema) });

const earlierMismatchSchema = z.object({
  layer: layer.nullable(),
  field: z.string(),
  expected: z.string(),
  found: z.string().optional(),
  /** It came as a finding, so a passed check of the same point does not end it. */
  isJudged: z.boolean().optional(),
});

const redRunSchema = z.object({
  wave: z.int(),
  total: z.int().nullable(),
  failed: z.int().nullable(),
  exitCode: z.int().nullable(),
  fault: z.string().nullable(),
});

export const leadStateSchema = z.object({
  /** The tree and the commit at the plan. They tell the feature's own migrations from history. */
  featureStart: z.object({ tree: snapshotId, commit: z.string().nullable() }).nullable().default(null),
  /** This pass's changed files are measured from here. */
  passStart: snapshotId.nullable().default(null),
  /** The publications that the project's contracts had at the plan, by digest. */
  publishedAtPlan: z.array(z.string()).nullable().default(null),
  /** Digests of the criteria's texts by id, at the plan, or when we first saw a plan of someone else's. */
  criteriaSeen: z.record(z.string(), z.string()).nullable().default(null),
  /** Nothing showed that they were older than that plan. */
  criteriaUndated: z.boolean().default(false),
  /** The divergences that were left unchecked, and not asked about, when we first saw a plan of someone else's. */
  divergencesSeen: z.array(z.string()).nullable().default(null),
  fixPass: fixPassSchema.nullable().default(null),
  red: redRunSchema.nullable().default(null),
  last: lastStepSchema.nullable().default(null),
  /** A digest of what each design file promised at the last step. */
  designChecked: z.record(z.string(), z.string()).nullable().default(null),
  /** The tree and the wave of the last pass that was closed. */
  closed: z
    .object({
      tree: snapshotId,
      wave: z.int(),
      /** A digest of all that its verdict depended on. */
      inputs: z.string().optional(),
    })
    .nullable()
    .default(null),
  /** The tests that have failed in this pass. */
  failedTests: z.array(failedTestSchema).default([]),
  /** The tests that any pass has edited, for the reviewers. */
  rewrittenTests: z.array(z.string()).default([]),
  /** By prefix, layer and field. */
  ids: z.record(z.string(), z.string()).default({}),
  highestIds: z.object({ X: z.int(), H: z.int(), U: z.int() }).default({ X: 0, H: 0, U: 0 }),
  sightings: z.record(z.string(), z.object({ repeat: z.int(), turn: z.int() })).default({}),
  answers: z.array(answerSchema).default([]),
  /** The last answer that named no row, so that repeating the command cannot spend it on later rows. */
  blanketAnswer: z
    .object({ text: z.string(), ids: z.array(z.string()), tree: snapshotId })
    .nullable()
    .default(null),
  /** For each request, the hashes of its file and of its owner's report when it was routed. */
  requests: z.record(z.string(), z.object({ file: z.string().nullable(), report: z.string().nullable() })).default({}),
  /** Files that no layer owns and that running the tests writes. */
  generated: z.array(z.string()).default([]),
  /** The files that git ignores and that the last test run may have read. */
  ignoredInputs: snapshotId.nullable().default(null),
  /** Judgement, with the code that it was about. */
  findings: z.object({ code: snapshotId, given: findingsSchema }).nullable().default(null),
  /** Mismatches that a judge or KAIROS's own lead found in code that has changed since. They wait for a verdict. */
  lapsed: z.array(earlierMismatchSchema).default([]),
  /** Needs Human rows that no check would raise again: those of a scope, and of KAIROS's own lead. */
  waiting: stepReportSchema.shape.needsHuman.default([]),
  /** The descriptions of the divergence rows that we put into the plan. */
  divergences: z.array(z.string()).default([]),
  contractsRederived: z.boolean().default(false),
});

export type LeadState = z.infer<typeof leadStateSchema>;
export type LastStep = z.infer<typeof lastStepSchema>;
export type TestedTree = z.infer<typeof testedTreeSchema>;
export type HumanAnswer = z.infer<typeof answerSchema>;
export type BacklogItem = z.infer<typeof backlogItemSchema>;
export type FixPass = z.infer<typeof fixPassSchema>;
export type EarlierMismatch = z.infer<typeof earlierMismatchSchema>;
export type RedRun = z.infer<typeof redRunSchema>;

export interface Position {
  stage: Stage;
  round: number;
  turn: number;
  /** What is still to fix at this round goes to a person. */
  roundLimit: number;
  /** How things stood when the previous turn ended. */
  before: TestedTree;
  /** The previous turn passed, so no mismatch of this one is a repeat. */
  startsAfresh: boolean;
}
