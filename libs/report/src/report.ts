import * as z from "zod";

/** Worst first. */
export const TONES = ["bad", "open", "good", "plain"] as const;
const tone = z.enum(TONES);
export type Tone = z.infer<typeof tone>;

const sectionSchema = z.object({
  id: z.string(),
  title: z.string(),
  columns: z.array(z.string()),
  /** Worst first. Every cell is plain text. */
  rows: z.array(z.object({ tone, cells: z.array(z.string()) })),
});

export const reportSchema = z.object({
  kind: z.literal("report"),
  /** The feature's or the spec's folder. */
  name: z.string(),
  title: z.string(),
  verdict: z.string(),
  tone,
  /** The counts, the commit and the cost, a sentence each. */
  summary: z.array(z.string()),
  sections: z.array(sectionSchema),
  /** In the order in which they ran, each with its rounds. */
  phases: z.array(z.object({ name: z.string(), rounds: z.array(z.object({ label: z.string(), tone })) })),
  /** The tests that cite each criterion. */
  criteria: z.array(z.object({ id: z.string(), tests: z.array(z.object({ title: z.string(), outcome: z.string() })) })),
});

export type Report = z.infer<typeof reportSchema>;
export type Section = z.infer<typeof sectionSchema>;
export type Row = Section["rows"][number];
export type Phase = Report["phases"][number];

/** Sorts the rows, worst first. A section with none is left out. */
export function createSection(id: string, title: string, columns: string[], rows: Row[]): Section[] {
  const sorted = rows.toSorted((one, other) => TONES.indexOf(one.tone) - TONES.indexOf(other.tone));
  return rows.length === 0 ? [] : [{ id, title, columns, rows: sorted }];
}

/** Joins neighbours of one name into a phase with several rounds. */
export function groupPhases(steps: { name: string; label: string; tone: Tone }[]): Phase[] {
  const phases: Phase[] = [];
  for (const { name, ...round } of steps) {
    if (phases.at(-1)?.name !== name) phases.push({ name, rounds: [] });
    phases.at(-1)?.rounds.push(round);
  }
  return phases;
}
