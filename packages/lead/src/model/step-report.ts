// What verify, scope and close return.

import { passedSchema } from "@gatewright/checks";
import { LAYERS } from "@gatewright/project";
import { criterionRowSchema, testSummarySchema } from "@gatewright/tests";
import * as z from "zod";
import { argsSchema } from "./observation.js";

export const STAGES = ["verify", "scope", "close"] as const;
export type Stage = (typeof STAGES)[number];

/** `03-verify.md` shows at least so many rows of each list. */
export const MIN_ROWS_SHOWN = 25;

const layer = z.enum(LAYERS);
const place = { file: z.string().nullable(), line: z.int().nullable() };
/** The rule is null in a row that an earlier version or someone else wrote. */
const identity = { rule: z.string().nullable().default(null), args: argsSchema.default({}) };
const difference = {
  id: z.string(),
  field: z.string(),
  expected: z.string(),
  found: z.string(),
  ...place,
  ...identity,
};

const mismatchRowSchema = z.object({ ...difference, layer, repeat: z.int() });
const fixTaskSchema = z.object({ id: z.string().nullable(), layer, text: z.string(), ...place });
const humanRowSchema = z.object({ ...difference, layer: layer.nullable(), description: z.string(), why: z.string() });
const uncheckedRowSchema = z.object({ id: z.string(), layer: layer.nullable(), field: z.string(), reason: z.string() });
/** The optional fields are those of a point of `lead check`. */
export const passedRowSchema = passedSchema
  .pick({ rule: true, args: true, evidenceKind: true, file: true, line: true })
  .partial()
  .extend({ layer: layer.nullable(), field: z.string(), evidence: z.string(), isJudged: z.boolean().optional() });
const routedRequestSchema = z.object({ from: layer, path: z.string(), owner: layer.nullable(), what: z.string() });

export const gapSchema = z.object({
  /** The ledger's decision row. */
  decision: z.string().nullable(),
  /** The row that was accepted. These three are null in a decision that only names the point. */
  id: z.string().nullable(),
  expected: z.string().nullable(),
  found: z.string().nullable(),
  layer: layer.nullable(),
  field: z.string(),
  ...identity,
});

export const stepReportSchema = z.object({
  kind: z.enum(STAGES),
  feature: z.string(),
  /** HEAD when the step ran. The work tree may have differed from it. */
  commit: z.string().nullable().default(null),
  verdict: z.enum(["pass", "fix", "human"]),
  round: z.int(),
  wave: z.int(),
  totalWaves: z.int(),
  layersToFix: z.array(layer),
  mismatches: z.array(mismatchRowSchema),
  fixTasks: z.array(fixTaskSchema),
  needsHuman: z.array(humanRowSchema),
  routedRequests: z.array(routedRequestSchema),
  unchecked: z.array(uncheckedRowSchema),
  passed: z.array(passedRowSchema),
  criteria: z.array(criterionRowSchema).default([]),
  acceptedGaps: z.array(gapSchema),
  /** Null for scope, which runs none. */
  tests: testSummarySchema.nullable(),
  notices: z.array(z.string()),
  dryRun: z.boolean(),
});

export type StepReport = z.infer<typeof stepReportSchema>;
export type Verdict = StepReport["verdict"];
export type MismatchRow = z.infer<typeof mismatchRowSchema>;
export type FixTask = z.infer<typeof fixTaskSchema>;
export type HumanRow = z.infer<typeof humanRowSchema>;
export type UncheckedRow = z.infer<typeof uncheckedRowSchema>;
export type RoutedRequest = z.infer<typeof routedRequestSchema>;
export type Gap = z.infer<typeof gapSchema>;
