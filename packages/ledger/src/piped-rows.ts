import { GatewrightError } from "@gatewright/artifacts";
import {
  CATEGORIES,
  CONSTRAINT_STATUSES,
  findNearest,
  foldName,
  QUESTION_STATUSES,
} from "@gatewright/artifacts/internal";
import * as z from "zod";
import type { LedgerChange } from "./changes.js";

export type RowType = "constraint" | "decision" | "question";

const cell = z
  .string()
  .nullish()
  .transform((value) => value || undefined);
const CELLS = [
  "category",
  "status",
  "note",
  "source",
  "phase",
  "raisedBy",
  "by",
  "key",
  "rationale",
  "constraintImpact",
  "answer",
  "answeredBy",
] as const;
const rowSchema = z.object({
  text: z.string(),
  ...(Object.fromEntries(CELLS.map((name) => [name, cell])) as Record<(typeof CELLS)[number], typeof cell>),
});

export type RowInput = z.input<typeof rowSchema>;

/** Takes what `ledger list --json` prints, an array of rows or of texts, or one row. Ids are given anew. */
export function readPipedRows(input: unknown): RowInput[] {
  const { rows = input } = Object(input) as { rows?: unknown };
  return [rows].flat().map((row, index) => {
    const { data, error } = rowSchema.safeParse(typeof row === "string" ? { text: row } : row);
    if (error === undefined) return data;
    const [{ path, message } = { path: [], message: "" }] = error.issues;
    const hint = 'Expected rows such as [{ "text": "…", "category": "SECURITY" }].';
    throw new GatewrightError(
      "invalid-change",
      `Row ${index + 1}${path.length > 0 ? `, ${path.join(".")}` : ""}: ${message}.`,
      { hint },
    );
  });
}

export function toAddition(type: RowType, input: RowInput): LedgerChange {
  const row = rowSchema.parse(input);
  const { text, key, note, source, answer, answeredBy } = row;
  if (type === "decision") {
    return {
      type: "add-decision",
      text,
      key,
      by: row.by ?? row.phase,
      rationale: row.rationale,
      constraintImpact: row.constraintImpact,
    };
  }
  if (type === "question") {
    return {
      type: "add-question",
      text,
      key,
      by: row.by ?? row.raisedBy,
      status: matchValue("status", row.status, QUESTION_STATUSES),
      answer,
      answeredBy,
    };
  }
  const [category, status] = [
    matchValue("Category", row.category, CATEGORIES),
    matchValue("status", row.status, CONSTRAINT_STATUSES),
  ];
  return { type: "add-constraint", text, key, by: row.by, category, status, note, source };
}

/** One of the values, typed in any letter case and with or without its glyph. */
export function matchValue<V extends string>(
  name: string,
  typed: string | undefined,
  values: readonly V[],
): V | undefined {
  const value = values.find((each) => foldName(each) === foldName(typed ?? ""));
  if (typed === undefined || value !== undefined) return value;
  throw new GatewrightError(
    "invalid-value",
    `"${typed}" is no ${name}. The nearest is ${findNearest(typed, values) ?? values[0]}.`,
    {
      hint: `One of: ${values.join(", ")}`,
    },
  );
}
