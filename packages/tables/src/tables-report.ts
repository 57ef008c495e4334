import * as z from "zod";

const columnSchema = z.object({ name: z.string(), type: z.string(), nullable: z.boolean() });

export const tablesReportSchema = z.object({
  kind: z.literal("tables"),
  dialect: z.string(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(columnSchema) })),
  doubts: z.array(z.object({ reason: z.string(), file: z.string().nullable(), line: z.int().nullable() })),
});
export type TablesReport = z.infer<typeof tablesReportSchema>;
