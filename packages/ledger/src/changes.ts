import { CATEGORIES, CONSTRAINT_STATUSES, QUESTION_STATUSES } from "@gatewright/artifacts/internal";
import * as z from "zod";

const text = z.string().trim().min(1, "expected some text");
const optionalText = z.string().trim().optional();

const common = {
  /** Who makes the change: a phase, an agent or `human`. */
  by: text.default("human"),
  /** A change with a key is applied once, however often it is sent. */
  key: text.optional(),
};

export const ledgerChangeSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("add-constraint"),
    text,
    category: z.enum(CATEGORIES).optional(),
    status: z.enum(CONSTRAINT_STATUSES).default("open"),
    note: optionalText,
    /** Where it came from, if that is more than `by` says. */
    source: optionalText,
    ...common,
  }),
  z.strictObject({
    type: z.literal("add-decision"),
    text,
    rationale: optionalText,
    constraintImpact: optionalText,
    ...common,
  }),
  z.strictObject({
    type: z.literal("add-question"),
    text,
    status: z.enum(QUESTION_STATUSES).default("open"),
    answer: optionalText,
    answeredBy: optionalText,
    ...common,
  }),
  z.strictObject({
    type: z.literal("set"),
    id: text,
    status: z.enum([...CONSTRAINT_STATUSES, "answered"]),
    note: optionalText,
    ...common,
  }),
  z.strictObject({ type: z.literal("answer"), id: text, text, ...common }),
]);

/** One change to a ledger, as plain JSON. No change can rewrite a Category, a row's text or a decision. */
export type LedgerChange = z.input<typeof ledgerChangeSchema>;
export type CheckedChange = z.output<typeof ledgerChangeSchema>;
export type ChangeOf<Type extends CheckedChange["type"]> = Extract<CheckedChange, { type: Type }>;

export const changeResultSchema = z.object({
  id: z.string(),
  /** False when the ledger already said so. */
  changed: z.boolean(),
});
export type ChangeResult = z.infer<typeof changeResultSchema>;
