import type { Dialect } from "../engines/engine.js";
import type { Migration, RunnerProblem, Script, Transaction } from "../migrations/migration.js";

export const RUNNER_IDS = [
  "prisma",
  "drizzle",
  "flyway",
  "goose",
  "golang-migrate",
  "dbmate",
  "diesel",
  "sqlx",
  "sql-migrate",
  "supabase",
  "plain",
] as const;

/** The tables in which runners note what they have applied. */
export const BOOKKEEPING =
  /^(alembic_version|django_migrations|knex_migrations(_lock)?|schema_migrations|ar_internal_metadata|SequelizeMeta|typeorm_metadata|_prisma_migrations|_sqlx_migrations|__drizzle_migrations|__diesel_schema_migrations|flyway_schema_history|goose_db_version|gorp_migrations)$/;

/** A folder of migrations. Paths are relative to it. */
export interface Folder {
  /** Its own path from the project root. */
  path: string;
  /** Every file at any depth, sorted. */
  files: string[];
  /** Empty for a file that is not there. */
  read(file: string): string;
  /** The manifests and settings in the folders above, by file name. */
  settings: Map<string, string>;
}

export interface FileRole {
  /** Shared by a migration and its rollback. */
  key: string;
  /** What the runner records once it has applied the file. */
  version: string | null;
  direction: "up" | "down";
  /** The name itself promises that a rollback exists. */
  paired: boolean;
  repeats?: true;
}

export interface MigrationFile {
  /** Within the folder. */
  path: string;
  text: string;
  up: Script;
  folder: Folder;
  dialect: Dialect;
}

/** A tool that applies SQL files. */
export interface Runner {
  id: (typeof RUNNER_IDS)[number];
  name: string;
  detect(folder: Folder): boolean;
  /** False for a file that is meant for another dialect. */
  keeps?(file: string, folder: Folder, dialect: Dialect): boolean;
  /** Null for a file that it passes over. */
  readName(path: string, folder: Folder): FileRole | null;
  /** What `readName` accepts, for people. */
  naming: string;
  /** `name` compares the bytes, so 10 comes before 9. */
  order: "number" | "name";
  /** Two migrations with one version. */
  sameVersion: "applied" | "refused";
  /** A new migration that sorts before one which the database has. */
  olderVersion: "applied" | "skipped" | "refused";
  /** It refuses to go on when this much of a file that it has applied changes. */
  checksummed?(text: string): string;
  /** Whether it refuses to go on with a database that has run this file, now that only these migrations are left. */
  misses?(path: string, role: FileRole, left: Migration[]): boolean;
  /** The lines that begin the halves of a file. The first group that takes part is `up` or `down`. */
  markers?: RegExp;
  transaction(file: MigrationFile): Transaction;
  /** Why it would not run the file as it stands. */
  review?(file: MigrationFile): { line: number; reason: string } | null;
  /** For a runner whose list is more than its files in order. */
  arrange?(migrations: Migration[], folder: Folder, dialect: Dialect): Arrangement;
  /** The dialect that it recorded, in its own word. */
  readDialect?(folder: Folder): string | null;
}

export interface Arrangement {
  migrations: Migration[];
  problems: RunnerProblem[];
}

/** For a pattern with the groups `key` and `version`, and `up` or `down` where the name says which half it is. */
export function readNameBy(pattern: RegExp): Runner["readName"] {
  return (path) => {
    const { key, version = null, up, down } = pattern.exec(path)?.groups ?? {};
    if (key === undefined) return null;
    return { key, version, direction: down === undefined ? "up" : "down", paired: up !== undefined };
  };
}

export function mentions({ settings }: Folder, pattern: RegExp): boolean {
  return [...settings.values()].some((text) => pattern.test(text));
}

/** Whether a SQL file at the top of the folder has such a line. */
export function hasLine({ files, read }: Folder, pattern: RegExp): boolean {
  return files.some((file) => /^[^/]+\.sql$/.test(file) && pattern.test(read(file)));
}

/** PostgreSQL runs several statements that arrive as one text in a transaction, whatever the runner intends. */
export function sentWhole({ up, dialect }: MigrationFile): Transaction {
  return dialect === "postgres" && up.statements.length > 1 ? "always" : "never";
}
