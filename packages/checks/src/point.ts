import * as z from "zod";

export const CHECKED_LAYERS = ["backend", "frontend", "database"] as const;
export type CheckedLayer = (typeof CHECKED_LAYERS)[number];

const base = {
  layer: z.enum(CHECKED_LAYERS),
  /** Begins with the endpoint, the table or `table.column`. With the layer, it identifies the point across runs. */
  field: z.string(),
};

/** The file is relative to the project root. Both are null when nothing in the code stands for the point. */
const place = { file: z.string().nullable(), line: z.int().nullable() };

export const passedSchema = z.object({ ...base, outcome: z.literal("passed"), evidence: z.string(), ...place });
export const mismatchSchema = z.object({
  ...base,
  outcome: z.literal("mismatch"),
  expected: z.string(),
  /** The same words for the same code: an accepted gap is recognised by them. So no line numbers, ports or times. */
  found: z.string(),
  ...place,
  /** A command line that shows the mismatch on the running app. */
  reproduce: z.string().optional(),
});
export const uncheckedSchema = z.object({ ...base, outcome: z.literal("unchecked"), reason: z.string() });

export type Passed = z.infer<typeof passedSchema>;
export type Mismatch = z.infer<typeof mismatchSchema>;
export type Unchecked = z.infer<typeof uncheckedSchema>;

/** One thing that a contract promises, and what became of it. */
export type Point = Passed | Mismatch | Unchecked;
