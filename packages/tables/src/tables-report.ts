import * as z from "zod";
import { DIALECTS } from "./engines/engine.js";

/** Both are null where a command made the schema. */
const place = { file: z.string().nullable(), line: z.int().nullable() };
const names = z.array(z.string());

const columnSchema = z.object({
  name: z.string(),
  /** In the engine's words. Empty where that is not known. */
  type: z.string(),
  nullable: z.boolean(),
  /** As SQL. */
  default: z.string().nullable(),
  autoIncrement: z.boolean(),
  /** Those of an enum type. */
  values: names.nullable(),
  ...place,
});

const tableSchema = z.object({
  name: z.string(),
  /** Null outside PostgreSQL. */
  schema: z.string().nullable(),
  isView: z.boolean(),
  columns: z.array(columnSchema),
  primaryKey: names,
  foreignKeys: z.array(
    z.object({ columns: names, table: z.string(), targets: names, onDelete: z.string(), onUpdate: z.string() }),
  ),
  /** Unique constraints too, but not the primary key. A key is a column or an expression. */
  indexes: z.array(z.object({ name: z.string(), keys: names, unique: z.boolean(), where: z.string().nullable() })),
  checks: names,
  ...place,
});

export const tablesReportSchema = z.object({
  kind: z.literal("tables"),
  dialect: z.enum(DIALECTS),
  /** For MySQL, the server that ran the SQL, such as `MariaDB 11.8.2`. */
  server: z.string().optional(),
  /** `observed`: the migrations ran. `declared`: there are none to run, and a schema file says so. Null: neither. */
  evidenceKind: z.enum(["observed", "declared"]).nullable(),
  /** The tool whose rules were followed, or the schema file's kind. */
  source: z.string().nullable(),
  tables: z.array(tableSchema),
  /** What could not be run, and what the project's runner would refuse or skip. */
  doubts: z.array(z.object({ reason: z.string(), ...place })),
});
export type TablesReport = z.infer<typeof tablesReportSchema>;
export type ListedTable = z.infer<typeof tableSchema>;
