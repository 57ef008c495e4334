import { findProjectRoot, loadConfig } from "@gatewright/project";
import { openEngine } from "./engines/engine.js";
import { applyStatements } from "./migrations/run-script.js";
import { NOWHERE } from "./place.js";
import { joinSql, loadSchemaSource } from "./schema-source.js";
import type { TablesReport } from "./tables-report.js";

export interface ListTablesOptions {
  cwd: string;
}

/** Applies the project's migrations to a throwaway database, and reads its catalogue. Needs no contract. */
export async function listTables({ cwd }: ListTablesOptions): Promise<TablesReport> {
  const root = findProjectRoot(cwd);
  const source = await loadSchemaSource({ root, config: loadConfig(root), journalFolder: null });
  const report: TablesReport = { kind: "tables", dialect: source.dialect, tables: [], doubts: [] };
  if (source.unavailable !== null) return { ...report, doubts: [{ reason: source.unavailable, ...NOWHERE }] };
  const engine = await openEngine(source.dialect, joinSql(source));
  try {
    for (const { up } of source.migrations) {
      const failure = await applyStatements(engine, up.statements);
      if (failure !== null) return { ...report, doubts: [{ reason: failure.message, ...failure.place }] };
    }
    const tables = (await engine.readTables()).map(({ name, columns }) => ({
      name,
      columns: columns.map(({ name, type, notNull }) => ({ name, type, nullable: !notNull })),
    }));
    return { ...report, tables };
  } finally {
    await engine.close();
  }
}
