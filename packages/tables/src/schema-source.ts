import { relative, resolve, sep } from "node:path";
import type { ProjectConfig, Workplace } from "@gatewright/project";
import { type DatabaseConfig, databaseConfigSchema } from "./database-config.js";
import type { SchemaFile } from "./declared/schema-file.js";
import { findSchemaFile } from "./declared/schema-files.js";
import type { Dialect } from "./engines/engine.js";
import { guessDialect } from "./guess-dialect.js";
import { expectsSupabase } from "./hosts/supabase.js";
import { listJavaMigrations } from "./migrations/java-migrations.js";
import { createScript, joinStatements } from "./migrations/migration.js";
import { openFolder } from "./migrations/open-folder.js";
import { type MigrationFolder, readMigrations } from "./migrations/read-migrations.js";
import { isFolder } from "./read-source.js";
import { plain } from "./runners/plain.js";
import { type Folder, mentions, type Runner } from "./runners/runner.js";
import { RUNNERS } from "./runners/runners.js";
import { showsMariadb } from "./shows-mariadb.js";
import { createDatabaseEnv } from "./throwaway/database-env.js";
import { runInCopy } from "./throwaway/run-in-copy.js";

/** Everything in the project that says what the schema is. */
export interface SchemaSource extends MigrationFolder {
  workplace: Workplace;
  /** A commit in whose files the project's commands run, in place of the present ones. */
  tree?: string;
  config: DatabaseConfig;
  dialect: Dialect;
  dialectIsAssumed: boolean;
  isForMariadb: boolean;
  /** Where the migrations are, from the project root. */
  folder: string | null;
  runner: Runner;
  host: "supabase" | null;
  schemaFile: SchemaFile | null;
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
  "db/migrate",
  "src/db/migrations",
  "src/migrations",
  "src/main/resources/db/migration",
];

/** As runners and schema files call them. */
const DIALECT_NAMES: [Dialect, RegExp][] = [
  ["postgres", /^(postgres(ql)?|pg|postgis)$/],
  ["sqlite", /^(sqlite3?|turso)$/],
  ["mysql", /^(mysql2?|mariadb|trilogy)$/],
];
const ALLOWS_OLDER = /allow-?missing|out-?of-?order\W+true|--include-all/i;
const NOTHING = { migrations: [], codeFiles: [], problems: [] };

type Found = MigrationFolder & Pick<SchemaSource, "unavailable">;

export async function loadSchemaSource(input: Workplace & { config: ProjectConfig }): Promise<SchemaSource> {
  const workplace = { root: input.root, journalFolder: input.journalFolder };
  const config = input.config.section("database", databaseConfigSchema);
  const path = locateFolder(input.root, config);
  const folder = path !== null && isFolder(input.root, path) ? openFolder(input.root, path) : null;
  const runner = folder === null ? plain : chooseRunner(folder, config);
  const schemaFile = await findSchemaFile(input.root, config, path);

  const named =
    config.dialect ??
    (folder && runner.readDialect?.(folder)) ??
    schemaFile?.dialect ??
    (folder && guessDialect(folder.path, folder.files, folder.read));
  const known = readDialect(named ?? "postgres");
  const dialect = known ?? "postgres";
  const found =
    known === undefined
      ? { ...NOTHING, unavailable: `there is no engine for ${named}` }
      : await readFound({ workplace, config, dialect, runner, folder: path }, folder);
  const sql = joinStatements(found.migrations.map(({ up }) => up));
  const isOnSupabase = dialect === "postgres" && (runner.id === "supabase" || expectsSupabase(sql));
  // A project for several databases may have the file of another.
  const fits = known !== undefined && readDialect(schemaFile?.dialect ?? dialect) === dialect;
  return {
    ...found,
    workplace,
    config,
    dialect,
    dialectIsAssumed: named === null && runner.id !== "supabase",
    isForMariadb: dialect === "mysql" && (named === "mariadb" || (await showsMariadb(input.root))),
    folder: path,
    runner,
    host: isOnSupabase ? "supabase" : null,
    schemaFile: fits ? schemaFile : null,
  };
}

/** Whether the runner would refuse a database that has run this file, which is there no longer. */
export function isMissed(path: string, { workplace, folder, runner, dialect, migrations }: SchemaSource): boolean {
  if (runner.misses === undefined || migrations.length === 0 || !path.startsWith(`${folder}/`)) return false;
  const [opened, name] = [openFolder(workplace.root, folder ?? ""), path.slice(`${folder}/`.length)];
  const role = /\.sql$/i.test(name) && runner.keeps?.(name, opened, dialect) !== false && runner.readName(name, opened);
  return role ? role.direction === "up" && runner.misses(name, role, migrations) : false;
}

function readDialect(name: string): Dialect | undefined {
  return DIALECT_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

function locateFolder(root: string, { migrations }: DatabaseConfig): string | null {
  const path = migrations?.replace(/\/\{vendor\}\/?$/, "") ?? USUAL_FOLDERS.find((usual) => isFolder(root, usual));
  return path === undefined ? null : relative(root, resolve(root, path)).replaceAll(sep, "/");
}

function chooseRunner(folder: Folder, config: DatabaseConfig): Runner {
  const runner =
    RUNNERS.find((one) => (config.runner === undefined ? one.detect(folder) : one.id === config.runner)) ?? plain;
  return runner.olderVersion === "refused" && mentions(folder, ALLOWS_OLDER)
    ? { ...runner, olderVersion: "applied" }
    : runner;
}

async function readFound(
  source: Pick<SchemaSource, "workplace" | "config" | "dialect" | "runner" | "folder">,
  folder: Folder | null,
): Promise<Found> {
  const { config, runner, dialect } = source;
  if (config.migrate !== undefined) return { ...NOTHING, unavailable: null };
  if (config.schemaCommand !== undefined) return readPrinted(config.schemaCommand, source);
  if (source.folder === null)
    return { ...NOTHING, unavailable: "no migrations were found; set database.migrations or database.migrate" };
  if (folder === null)
    return { ...NOTHING, unavailable: `database.migrations names ${source.folder}, which is no folder` };
  const found = readMigrations(folder, runner, dialect);
  if (runner.id === "flyway") found.codeFiles.push(...(await listJavaMigrations(source.workplace.root)));
  if (found.migrations.length > 0 || found.codeFiles.length === 0) return { ...found, unavailable: null };
  return { ...found, unavailable: `the migrations in ${folder.path} are written in code; set database.migrate` };
}

export async function readPrinted(
  command: string,
  source: Pick<SchemaSource, "workplace" | "tree" | "config" | "dialect">,
): Promise<Found> {
  const printed = await runInCopy(
    "database.schemaCommand",
    command,
    source,
    createDatabaseEnv(source.workplace.root, null),
  );
  if ("problem" in printed) return { ...NOTHING, unavailable: printed.problem };
  const up = createScript(printed.output, null, source.dialect);
  if (!up.statements.some(({ sql }) => /^create\b/i.test(sql)))
    return { ...NOTHING, unavailable: "database.schemaCommand printed no CREATE statement" };
  const migration = { name: "schemaCommand", version: null, up, down: null, expectsRollback: false };
  return { ...NOTHING, migrations: [{ ...migration, transaction: "unknown" }], unavailable: null };
}
