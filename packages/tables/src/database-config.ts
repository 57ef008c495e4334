import * as z from "zod";
import { DIALECTS } from "./engines/engine.js";
import { RUNNER_IDS } from "./runners/runner.js";

const text = z.string().min(1);

export const databaseConfigSchema = z.strictObject({
  dialect: z.enum([...DIALECTS, "mariadb"]).optional(),
  migrations: text.optional(),
  /** The tool that applies the SQL files, where the folder does not show it. */
  runner: z.enum(RUNNER_IDS).optional(),
  /** A shell line that migrates the database which its environment names. For migrations written in code. */
  migrate: text.optional(),
  /** A shell line that prints the schema as SQL. */
  schemaCommand: text.optional(),
  /** Added to the environment of those two. */
  env: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  /** A `schema.prisma`, or a folder of `.prisma` files. */
  prisma: text.optional(),
  /** A Rails `schema.rb`, or Drizzle's schema as a file or a glob. */
  schema: text.optional(),
  /** For one statement. */
  timeoutSeconds: z.number().positive().max(3600).default(30),
});
export type DatabaseConfig = z.infer<typeof databaseConfigSchema>;
