import * as z from "zod";

/** The method is `*` for any. In a path, `…` stands for text that could not be worked out. */
const request = { method: z.string(), path: z.string(), file: z.string(), line: z.int() };

export const routesReportSchema = z.object({
  kind: z.literal("routes"),
  routes: z.array(z.object(request)),
  calls: z.array(z.object(request)),
  doubts: z.array(z.object({ ...request, reason: z.string() })),
});
export type RoutesReport = z.infer<typeof routesReportSchema>;
