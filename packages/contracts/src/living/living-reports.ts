import * as z from "zod";

const names = z.array(z.string());
const common = {
  /** From the project root, like the files. */
  contracts: z.string(),
  /** Those that changed. */
  files: names,
  dryRun: z.boolean(),
};

export const draftReportSchema = z.object({
  kind: z.literal("draft"),
  ...common,
  /** How many the code is seen to have. */
  endpoints: z.int(),
  tables: z.int(),
  /** What the contracts lacked. An item stands for its rows. */
  added: names,
  leftOut: z.array(z.object({ what: z.string(), reason: z.string() })),
});

export const publishReportSchema = z.object({
  kind: z.literal("publish"),
  ...common,
  feature: z.string(),
  /** This design was published before, so nothing was done. */
  wasPublished: z.boolean(),
  added: names,
  changed: names,
  removed: names,
  /** Accepted gaps: the code does not keep them, so the contracts do not promise them. */
  leftOut: names,
});

export type DraftReport = z.infer<typeof draftReportSchema>;
export type PublishReport = z.infer<typeof publishReportSchema>;
