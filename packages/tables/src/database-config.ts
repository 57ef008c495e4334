import * as z from "zod";

export const databaseConfigSchema = z.strictObject({
  dialect: z.enum(["postgres", "sqlite"]).optional(),
  migrations: z.string().min(1).optional(),
  /** A `schema.prisma`, or a folder of `.prisma` files. */
  prisma: z.string().min(1).optional(),
  /** A shell line that prints the schema as SQL, for migrations written in code. */
  schemaCommand: z.string().min(1).optional(),
});
export type DatabaseConfig = z.infer<typeof databaseConfigSchema>;
