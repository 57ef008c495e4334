import { GatewrightError } from "@gatewright/artifacts";
import { LAYERS } from "@gatewright/project";
import * as z from "zod";

const SPELLINGS: Record<string, string> = { pass: "passed", fail: "mismatch", failed: "mismatch" };

function caseless<const Values extends readonly string[]>(values: Values): z.ZodType<Values[number]> {
  const tidy = (text: string): string => SPELLINGS[text.trim().toLowerCase()] ?? text.trim().toLowerCase();
  return z.preprocess((value) => (typeof value === "string" ? tidy(value) : value), z.enum(values));
}

const text = z.string().trim().min(1);
const layer = caseless(LAYERS);
const verdict = caseless(["passed", "mismatch", "unchecked"]);
const place = { file: z.string().nullish(), line: z.int().positive().nullish() };

const judgementSchema = z
  .object({
    id: text.optional().describe("The point's id, such as U3. Or give its field."),
    field: text.optional(),
    layer: layer.nullish(),
    verdict: verdict.nullish().describe("Without one, the entry is ignored."),
    evidence: z.string().optional().describe("What was seen, and where."),
    expected: z.string().optional(),
    found: z.string().optional(),
    ...place,
  })
  .refine(({ id, field }) => id !== undefined || field !== undefined, "give the point's id or its field");

const mismatchSchema = z.object({ layer, field: text, expected: text, found: text, ...place });

const constraintSchema = z.object({
  id: text.describe("Such as C2."),
  status: caseless(["resolved", "deferred", "open"]),
  evidence: text,
});

const failureSchema = z.object({
  test: text.describe("The title of a failing test, or a part of it."),
  layer: layer.describe("Where the fix belongs: tests, if the test contradicts a contract."),
});

const answerSchema = z.object({ id: text.describe("Such as Q2."), answer: text });

const shape = {
  unchecked: z.array(judgementSchema).default([]).describe("Verdicts on unchecked points, Clarifications among them."),
  mismatches: z.array(mismatchSchema).default([]).describe("Mismatches that code did not find."),
  constraints: z.array(constraintSchema).default([]).describe("Verdicts on the ledger's constraints."),
  failures: z.array(failureSchema).default([]).describe("The layer that is to mend a failing test."),
  answers: z.array(answerSchema).default([]).describe("Answers to the ledger's open questions."),
};

export const findingsSchema = z.strictObject(shape);
export type Findings = z.infer<typeof findingsSchema>;
export type Judgement = z.infer<typeof judgementSchema>;

/** Takes a findings document, a step's own report with verdicts added to its `unchecked`, or that list alone. */
export function parseFindings(value: unknown): Findings {
  const given = unwrap(value);
  const result = findingsSchema.safeParse(given);
  const issues = result.error?.issues ?? findStrayVerdicts(given as { unchecked?: object[] });
  if (result.success && issues.length === 0) return result.data;
  throw invalidFindings(issues.map(({ path, message }) => `${["findings", ...path].join(".")}: ${message}`).join("\n"));
}

/** An entry without a verdict is ignored, so one under another key, such as `status`, would be lost. */
function findStrayVerdicts({ unchecked = [] }: { unchecked?: object[] }): { path: PropertyKey[]; message: string }[] {
  return unchecked.flatMap((entry, index) =>
    Object.entries("verdict" in entry ? {} : entry)
      .filter(([key, value]) => !(key in judgementSchema.shape) && verdict.safeParse(value).success)
      .map(([key]) => ({ path: ["unchecked", index, key], message: 'a verdict goes under "verdict"' })),
  );
}

export function invalidFindings(message: string): GatewrightError {
  return new GatewrightError("invalid-findings", message, { hint: "The schema: gatewright artifacts schema findings" });
}

function unwrap(value: unknown): unknown {
  if (Array.isArray(value)) return { unchecked: value };
  if (typeof value !== "object" || value === null) return value;
  const { kind: _kind, version: _version, ...fields } = value as Record<string, unknown>;
  if (!("layersToFix" in fields)) return fields;
  // The report's own mismatches are found again, or have been mended. Only those added to it are judgement.
  const own = Object.fromEntries(Object.entries(fields).filter(([key]) => key in shape));
  const { mismatches } = own;
  return Array.isArray(mismatches)
    ? { ...own, mismatches: mismatches.filter((row) => row?.repeat === undefined) }
    : own;
}
