// What is stored of a test run.

import * as z from "zod";

const knownTestSchema = z.object({
  title: z.string(),
  outcome: z.enum(["passed", "failed", "skipped"]),
  file: z.string().nullable(),
  /** Test files have changed since it last ran, and it may have been in one of them. */
  doubtful: z.boolean(),
  /** The criteria that it cites, by the names of their cases. */
  cites: z.array(z.string()).optional(),
});

/** What a related run takes over from the runs before it. */
export const testMemorySchema = z.object({
  coverage: z.number().nullable(),
  /** Those that failed or that name a case or a constraint. Null without a JUnit report. */
  tests: z.array(knownTestSchema).nullable(),
  /** Of the tests that called the contracts' endpoints; null for one that is not known. Missing if the app got no request. */
  trafficFiles: z.array(z.string().nullable()).optional(),
});

const testChecksSchema = z.object({
  /** From 0 to 3: it does nothing, only calls, asserts unless it has returned, or asserts. */
  strength: z.int(),
  calls: z.array(z.string()),
  /** It leaves the verdict to something that is not in its file. */
  mayAssert: z.boolean(),
  /** It has assertions, and none of them counts. */
  isHollow: z.boolean(),
  /** Of its body alone. */
  digest: z.string(),
});

export const failedTestSchema = z.object({
  title: z.string(),
  file: z.string().nullable(),
  /** Of its source, by which it is known when renamed. */
  digest: z.string().nullable(),
  hasPassed: z.boolean(),
  /** As they were when it failed. */
  checks: testChecksSchema.optional(),
});

export const testSummarySchema = z.object({
  /** The counts are null without a JUnit report. */
  total: z.int().nullable(),
  passed: z.int().nullable(),
  failed: z.int().nullable(),
  skipped: z.int().nullable(),
  /** Percent of lines. A related run carries over the figure of the last full one. */
  coverage: z.number().nullable(),
  /** Null when the command did not run to its end. */
  exitCode: z.int().nullable(),
  /** Which tests ran, and why. */
  rung: z.enum(["full", "related"]),
  rungDetail: z.string(),
});

export const criterionRowSchema = z.object({
  id: z.string(),
  /** Those that cite it. */
  tests: z.array(z.object({ title: z.string(), outcome: z.enum(["passed", "failed", "skipped"]) })),
  /** Whether they fail on the code from before the feature. Null where that was not tried. */
  canFail: z.enum(["yes", "no", "does-not-load"]).nullable(),
});

export type TestMemory = z.infer<typeof testMemorySchema>;
export type KnownTest = z.infer<typeof knownTestSchema>;
export type TestChecks = z.infer<typeof testChecksSchema>;
export type FailedTest = z.infer<typeof failedTestSchema>;
export type CriterionRow = z.infer<typeof criterionRowSchema>;
export type TestSummary = z.infer<typeof testSummarySchema>;
