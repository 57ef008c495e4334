// What the roles of a kick-off write, as JSON. Nobody else reads these files, so they have no Markdown form.
import * as z from "zod";
import { toOneLine } from "../files/decisions-and-facts.js";

const line = z.string().transform(toOneLine).pipe(z.string().min(1));
const id = z.union([z.string().trim(), z.int().transform(String)]).pipe(z.string().regex(/^[^\s,→]+$/));

export const PRIORITIES = ["P0", "P1", "P2"] as const;

export const outcomeSchema = z.object({
  id,
  priority: z.string().toUpperCase().pipe(z.enum(PRIORITIES)),
  text: line,
  waitsOn: z.array(id).default([]),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const cutSchema = z.object({
  /** Those that TODO.md does not have yet. */
  outcomes: z.array(outcomeSchema).default([]),
  pick: z.array(id).min(1),
  topic: line,
  reason: line,
});
export type Cut = z.infer<typeof cutSchema>;

export const questionSchema = z.object({
  question: line,
  /** The first is the recommended one. A question about a fact may have none. */
  options: z
    .array(z.object({ label: line, reason: line }))
    .max(6)
    .default([]),
});
export type InterviewQuestion = z.infer<typeof questionSchema>;

const factSchema = z.object({
  text: line,
  source: line.pipe(z.string().regex(/^(?:[^[\]]|\[[^[\]]*\])*$/, "has square brackets that do not pair up")),
  bearsOn: z.array(z.string().trim().toUpperCase()).min(1).default(["DECISION1"]),
});

export const roundSchema = z
  .object({
    facts: z.array(factSchema).default([]),
    questions: z.array(questionSchema).max(8).default([]),
    summary: z.string().trim().nullish(),
  })
  .refine(({ questions, summary }) => questions.length > 0 || summary, "needs questions, or else a summary");
export type Round = z.infer<typeof roundSchema>;

const FENCE = /^```\w*\r?\n(.*)\n```$/s;

/** Models like to put a whole file in a code fence. */
export function unwrap(text: string): string {
  const plain = text.replace(/^\uFEFF/, "").trim();
  return FENCE.exec(plain)?.[1]?.trim() ?? plain;
}

export function parseForm<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
): { data: z.output<Schema>; faults?: undefined } | { faults: string[] } {
  try {
    const { data, error } = schema.safeParse(JSON.parse(text));
    return error
      ? { faults: error.issues.map(({ path, message }) => `${path.join(".") || "It"}: ${message}.`) }
      : { data };
  } catch (error) {
    return { faults: [`It is not JSON: ${(error as Error).message}.`] };
  }
}
