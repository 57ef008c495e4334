import { readdirSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { GatewrightError, readText, readTextIfExists } from "@gatewright/project";
import * as z from "zod";
import { countLines } from "../sql-text.js";
import { DIVIDER, MARKER, readFileRole } from "./layouts.js";
import { type Statement, splitStatements } from "./statements.js";

export interface Script {
  file: string | null;
  line: number;
  statements: Statement[];
}

export interface Migration {
  name: string;
  up: Script;
  down: Script | null;
  /** Its layout has rollbacks, so it should have one. */
  expectsRollback: boolean;
}

export interface MigrationFolder {
  migrations: Migration[];
  /** Migrations that are programs, which we cannot apply. */
  codeFiles: string[];
  /** As the migration tool recorded it, such as `postgresql`. */
  dialect: string | null;
}

const CODE_FILE = /\.(c?js|mjs|ts|py|rb|go|java|kt|cs|php|exs|rs|xml|ya?ml)$/;
const VERSIONED = /(^|\/)[vm]?\d/i;
const REPEATABLE = /(^|\/)R__/;
const journalSchema = z.object({ dialect: z.string().optional(), entries: z.array(z.object({ tag: z.string() })) });

/** The migrations in `folder`, which is relative to `root`, in the order in which their tool applies them. */
export function readMigrations(root: string, folder: string): MigrationFolder {
  const paths = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !/(^|\/)(\.|node_modules\/|__pycache__\/)/.test(path))
    .sort();
  const byKey = pairFiles(root, folder, paths.filter(isSql));
  const journal = readDrizzleJournal(root, folder);
  const keys = journal?.entries.map(({ tag }) => tag) ?? orderKeys([...byKey.keys()]);
  const migrations = keys.flatMap((key) => byKey.get(key) ?? []);
  const hasRollbacks = migrations.some(({ down }) => down !== null);
  const lock = readTextIfExists(join(root, folder, "migration_lock.toml")) ?? "";
  return {
    migrations: migrations.map((migration) => ({
      ...migration,
      expectsRollback: !REPEATABLE.test(migration.name) && (migration.expectsRollback || hasRollbacks),
    })),
    codeFiles: paths
      .filter((path) => CODE_FILE.test(path) && (migrations.length === 0 || VERSIONED.test(path)))
      .map((path) => posix.join(folder, path)),
    dialect: journal?.dialect ?? /^provider\s*=\s*"(\w+)"/m.exec(lock)?.[1] ?? null,
  };
}

export function createScript(text: string, file: string | null, line = 1): Script {
  return { file, line, statements: splitStatements(text, file, line) };
}

export function joinStatements(scripts: (Script | null)[]): string {
  return scripts.flatMap((script) => script?.statements.map(({ sql }) => sql) ?? []).join(";\n");
}

export function readSource(root: string, file: string): string {
  return readText(join(root, file))
    .replace(/^\uFEFF/, "")
    .replaceAll(/\r\n?/g, "\n");
}

function isSql(path: string): boolean {
  return /\.sql$/i.test(path);
}

function pairFiles(root: string, folder: string, paths: string[]): Map<string, Migration> {
  const stems = new Set(paths.map((path) => path.slice(0, -4)));
  const migrations = new Map<string, Migration>();
  const rollbacks = new Map<string, Script>();
  for (const path of paths) {
    const { key, direction, paired } = readFileRole(path.slice(0, -4), stems);
    const file = posix.join(folder, path);
    const text = readSource(root, file);
    if (direction === "down") {
      rollbacks.set(key, createScript(text, file));
      continue;
    }
    const twin = migrations.get(key)?.up.file;
    if (twin !== undefined) throw new GatewrightError("invalid-migrations", `${twin} and ${file} are both ${key}.`);
    const { up, down } = splitAtMarkers(text, file);
    migrations.set(key, {
      name: key,
      up: up ?? createScript(text, file),
      down: up === null ? null : down,
      expectsRollback: paired || up !== null,
    });
  }
  for (const [key, script] of rollbacks) {
    const migration = migrations.get(key) ?? findByNumber(migrations, key);
    if (migration !== undefined) migration.down ??= script;
  }
  return migrations;
}

// `004_add_notes.up.sql` is undone by `004_drop_notes.down.sql`.
function findByNumber(migrations: Map<string, Migration>, key: string): Migration | undefined {
  const number = /^\d+[._-]/.exec(key)?.[0];
  const candidates = [...migrations.values()].filter(({ name }) => number !== undefined && name.startsWith(number));
  return candidates.length === 1 ? candidates[0] : undefined;
}

function splitAtMarkers(text: string, file: string): Record<"up" | "down", Script | null> {
  const halves: Record<"up" | "down", Script | null> = { up: null, down: null };
  const markers = [...text.matchAll(MARKER)];
  if (markers.length === 0) return splitAtDivider(text, file);
  for (const [index, marker] of markers.entries()) {
    const direction = (marker[1] ?? marker[2])?.toLowerCase() === "up" ? "up" : "down";
    const part = text.slice(marker.index, markers[index + 1]?.index);
    const script = createScript(part, file, 1 + countLines(text, marker.index));
    const earlier = halves[direction];
    halves[direction] = { ...(earlier ?? script), statements: [...(earlier?.statements ?? []), ...script.statements] };
  }
  return halves;
}

function splitAtDivider(text: string, file: string): Record<"up" | "down", Script | null> {
  const index = DIVIDER.exec(text)?.index ?? text.length;
  const down = createScript(text.slice(index), file, 1 + countLines(text, index));
  // A rollback that is commented out is a note for people.
  return down.statements.length === 0
    ? { up: null, down: null }
    : { up: createScript(text.slice(0, index), file), down };
}

/** Beside versioned files, one without a version is a dump, a seed or a callback, which no tool applies in turn. */
function orderKeys(keys: string[]): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const repeatable = keys.filter((key) => REPEATABLE.test(key));
  const others = keys.filter((key) => !REPEATABLE.test(key));
  const versioned = others.filter((key) => VERSIONED.test(key) && !/^(seeds?|fixtures?)\//i.test(key));
  return [...(versioned.length > 0 ? versioned : others).sort(compare), ...repeatable.sort(compare)];
}

/** Drizzle applies what its journal lists, in that order, and nothing else. */
function readDrizzleJournal(root: string, folder: string): z.infer<typeof journalSchema> | null {
  const file = posix.join(folder, "meta/_journal.json");
  if (readTextIfExists(join(root, file)) === null) return null;
  try {
    return journalSchema.parse(JSON.parse(readSource(root, file)));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? "it has no list of entries with tags" : (cause as Error).message;
    throw new GatewrightError("invalid-migrations", `${file} is not a Drizzle journal: ${problem}`, { cause });
  }
}
