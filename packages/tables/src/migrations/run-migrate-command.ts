import { existsSync } from "node:fs";
import { attempt, type Engine, SqlError } from "../engines/engine.js";
import { readDatabaseFile } from "../engines/sqlite/read-file.js";
import type { SqliteEngine } from "../engines/sqlite/sqlite.js";
import type { SchemaSource } from "../schema-source.js";
import { runInCopy } from "../throwaway/run-in-copy.js";
import { serveDatabase } from "../throwaway/serve-database.js";
import { spellUrls } from "../throwaway/spell-urls.js";

const SETTING = "database.migrate";
/** Of a statement that merely follows an error in its transaction. */
const ABORTED = "25P02";

/** Lets the project's own command migrate the engine's database. Returns why it did not, or null. */
export async function runMigrateCommand(command: string, engine: Engine, source: SchemaSource): Promise<string | null> {
  const { root } = source.workplace;
  const served = await serveDatabase(engine, root);
  const { DATABASE_FILE: file } = served.env;
  try {
    const result = await runInCopy(SETTING, command, source, spellUrls(served.env, command, root));
    if ("problem" in result) {
      // A runner's last words are often its own advice.
      const { message = "" } = served.takeErrors().findLast(({ code }) => code !== ABORTED) ?? {};
      return result.problem.includes(message) ? result.problem : `${result.problem} (last refused: ${message})`;
    }
    if (file !== undefined && existsSync(file)) (engine as SqliteEngine).importFile(readDatabaseFile(file));
  } finally {
    await served.close();
  }
  // PGlite has one session, and the next program must not find this one's prepared statements in it.
  if (engine.dialect === "postgres") await attempt(engine.query("DISCARD ALL"));
  await engine.endScript();
  const tables = await attempt(engine.readTables());
  if (tables instanceof SqlError) return `${SETTING} left a database that cannot be read: ${tables.message}`;
  const names = file === undefined ? "DATABASE_URL" : "DATABASE_URL or DATABASE_FILE";
  return tables.length > 0
    ? null
    : `${SETTING} did not touch the throwaway database; it must take its database from ${names}`;
}
