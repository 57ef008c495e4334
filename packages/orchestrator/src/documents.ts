import { questionDocumentSchema, usageTotalsSchema } from "@gatewright/agents";
import * as z from "zod";
import { PHASE_NAMES } from "./phase-names.js";

const item = z.object({ id: z.string(), text: z.string() });
const ending = {
  feature: z.string(),
  reason: z.string(),
  phase: z.enum(["start", ...PHASE_NAMES]),
  /** The project's files that this run's agents changed. */
  changedFiles: z.array(z.string()),
  /** The id of the tree that was last tested and reviewed. Null in a run without code. */
  tree: z.string().nullable(),
  /** What the tests and the design check gave for that tree. */
  checks: z.array(z.string()),
  openQuestions: z.array(item),
  openConstraints: z.array(item),
  usage: usageTotalsSchema,
};

export const runDocumentSchema = z.discriminatedUnion("kind", [
  questionDocumentSchema.extend({ feature: z.string() }),
  z.object({ kind: z.literal("complete"), ...ending }),
  z.object({ kind: z.literal("incomplete"), ...ending }),
  z.object({ kind: z.literal("dry-run"), feature: z.string(), description: z.string() }),
]);
export type RunDocument = z.infer<typeof runDocumentSchema>;
