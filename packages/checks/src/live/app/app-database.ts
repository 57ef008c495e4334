import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Engine, OpenEngine, PostgresEngine, SqliteEngine } from "@gatewright/tables/internal";
import {
  applyStatements,
  createLocator,
  createSqliteEnv,
  joinSql,
  loadSchemaSource,
  namesDatabase,
  type SchemaSource,
  type ServedDatabase,
  servePostgres,
} from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../../check.js";
import { compareTables } from "../../database/compare/compare-table.js";

export interface AppDatabase extends ServedDatabase {
  /** The database layer's mismatches, by field. What they cause is not the backend's fault. */
  drifts: string[];
  /** Why the schema may lack something that the app needs. */
  doubt: string | null;
  /** Whether anything shows that the project has a database. */
  isNeeded: boolean;
}

export async function openAppDatabase(
  input: CheckInput,
  open: OpenEngine,
  handover: Handover = { migrated: null },
): Promise<AppDatabase | { problem: string }> {
  const source = await loadSchemaSource(input);
  const { migrated } = handover;
  const engine = migrated ?? (await open(source.dialect, joinSql(source)));
  handover.migrated = null;
  try {
    const problem = migrated === null ? await migrate(engine, source) : null;
    if (problem !== null) {
      await engine.close();
      return { problem };
    }
    const points =
      source.unavailable === null ? await compareTables(engine, input.tables, createLocator([]), "observed") : [];
    const served =
      engine.dialect === "sqlite"
        ? serveSqlite(engine as SqliteEngine, input.root)
        : await servePostgres(engine as PostgresEngine, input.root);
    return {
      ...served,
      drifts: points.filter(({ outcome }) => outcome === "mismatch").map(({ field }) => field),
      doubt: describeDoubt(source, input.tables.length > 0),
      isNeeded:
        input.tables.length + source.migrations.length + source.codeFiles.length > 0 ||
        source.prisma !== null ||
        // A SQLite file that the app makes for itself lies in the copy.
        (!source.dialectIsAssumed && source.dialect !== "sqlite") ||
        namesDatabase(input.root),
      close: () => served.close().finally(engine.close),
    };
  } catch (error) {
    await engine.close();
    throw error;
  }
}

async function migrate(engine: Engine, source: SchemaSource): Promise<string | null> {
  if (source.unavailable !== null) return source.migrations.length > 0 ? source.unavailable : null;
  for (const { name, up } of source.migrations) {
    const failure = await applyStatements(engine, up.statements);
    if (failure !== null) return `migration ${name} could not be applied: ${failure.message}`;
  }
  return null;
}

function describeDoubt({ unavailable, codeFiles, prisma }: SchemaSource, hasTables: boolean): string | null {
  if (codeFiles.length > 0) return `${codeFiles[0]} is a migration written in code, and was not applied`;
  return hasTables || prisma !== null ? unavailable : null;
}

// The app opens the file itself, so we neither see its errors nor put its rows back.
function serveSqlite(engine: SqliteEngine, root: string): ServedDatabase {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "gatewright-database-")));
  const file = join(folder, "app.db");
  writeFileSync(file, engine.exportFile());
  return {
    env: createSqliteEnv(root, file),
    saveRows: async () => {},
    restoreRows: async () => {},
    takeErrors: () => [],
    close: async () => rmSync(folder, { recursive: true, force: true }),
  };
}
