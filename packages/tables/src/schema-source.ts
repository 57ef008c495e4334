import { statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { ProjectConfig, Workplace } from "@gatewright/project";
import { runForOutput } from "@gatewright/project";
import { type DatabaseConfig, databaseConfigSchema } from "./database-config.js";
import type { Dialect } from "./engines/engine.js";
import {
  createScript,
  joinStatements,
  type Migration,
  type MigrationFolder,
  readMigrations,
} from "./migrations/read-migrations.js";
import { type PrismaSchema, readPrismaSchema } from "./prisma/read-prisma.js";
import { createDatabaseEnv } from "./throwaway/database-env.js";

/** Everything in the project that says what the schema is. */
export interface SchemaSource {
  dialect: Dialect;
  dialectIsAssumed: boolean;
  migrations: Migration[];
  codeFiles: string[];
  prisma: PrismaSchema | null;
  /** Why there are no migrations to apply. Null when there are, or when their folder is known and still empty. */
  unavailable: string | null;
}

const USUAL_FOLDERS = [
  "migrations",
  "db/migrations",
  "database/migrations",
  "sql/migrations",
  "prisma/migrations",
  "supabase/migrations",
  "drizzle",
  "db/migration",
  "src/db/migrations",
  "src/migrations",
  "src/main/resources/db/migration",
];

const DIALECTS: Record<string, Dialect> = {
  postgres: "postgres",
  postgresql: "postgres",
  pg: "postgres",
  sqlite: "sqlite",
  turso: "sqlite",
};

type Found = MigrationFolder & { unavailable: string | null };

const NOTHING = { migrations: [], codeFiles: [], dialect: null };

export async function loadSchemaSource(input: Workplace & { config: ProjectConfig }): Promise<SchemaSource> {
  const config = input.config.section("database", databaseConfigSchema);
  const prisma = readPrismaSchema(input.root, config.prisma, config.migrations);
  const { migrations, codeFiles, ...found } =
    config.schemaCommand === undefined
      ? readFolder(input.root, config)
      : await readPrinted(config.schemaCommand, input);
  const named = config.dialect ?? found.dialect ?? prisma?.provider ?? null;
  const dialect = DIALECTS[named ?? "postgres"];
  const source = { dialect: dialect ?? "postgres", dialectIsAssumed: named === null, migrations, codeFiles };
  if (dialect === undefined)
    return { ...source, prisma: null, unavailable: `there is no embedded engine for ${named}` };
  return { ...source, prisma, unavailable: found.unavailable };
}

export function joinSql({ migrations }: SchemaSource): string {
  return joinStatements(migrations.flatMap(({ up, down }) => [up, down]));
}

async function readPrinted(command: string, input: Workplace): Promise<Found> {
  const printed = await runForOutput("database.schemaCommand", command, input, createDatabaseEnv(input.root, null));
  if ("problem" in printed) return { ...NOTHING, unavailable: printed.problem };
  const up = createScript(printed.output, null);
  if (!up.statements.some(({ sql }) => /^create\b/i.test(sql))) {
    return { ...NOTHING, unavailable: "database.schemaCommand printed no CREATE statement" };
  }
  return {
    ...NOTHING,
    migrations: [{ name: "schemaCommand", up, down: null, expectsRollback: false }],
    unavailable: null,
  };
}

function readFolder(root: string, config: DatabaseConfig): Found {
  const isFolder = (path: string): boolean =>
    statSync(resolve(root, path), { throwIfNoEntry: false })?.isDirectory() === true;
  const folder = config.migrations ?? USUAL_FOLDERS.find(isFolder);
  if (folder === undefined) return { ...NOTHING, unavailable: "no migrations were found; set database.migrations" };
  if (!isFolder(folder)) return { ...NOTHING, unavailable: `database.migrations names ${folder}, which is no folder` };
  const found = readMigrations(root, relative(root, resolve(root, folder)).replaceAll(sep, "/"));
  const isAllCode = found.migrations.length === 0 && found.codeFiles.length > 0;
  const reason = `the migrations in ${folder} are written in code; set database.schemaCommand`;
  return { ...found, unavailable: isAllCode ? reason : null };
}
