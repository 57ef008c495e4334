import type { DatabaseConfig } from "../database-config.js";
import { findDrizzleSchema } from "./drizzle/find-drizzle-schema.js";
import { findPrismaSchema } from "./prisma/find-prisma-schema.js";
import { findRailsSchema } from "./rails/find-rails-schema.js";
import type { SchemaFile } from "./schema-file.js";

/** `folder` is that of the migrations, which such a file usually lies near. */
export async function findSchemaFile(
  root: string,
  config: DatabaseConfig,
  folder: string | null,
): Promise<SchemaFile | null> {
  const { schema, prisma } = config;
  if (schema?.endsWith(".rb")) return findRailsSchema(root, schema, folder);
  if (schema !== undefined) return findDrizzleSchema(root, schema, folder);
  return (
    findPrismaSchema(root, prisma, folder) ??
    findRailsSchema(root, undefined, folder) ??
    findDrizzleSchema(root, undefined, folder)
  );
}
