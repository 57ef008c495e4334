import type { Table } from "@gatewright/artifacts";
import {
  type BuiltSchema,
  buildSchema,
  createLocator,
  EngineError,
  loadSchemaSource,
  type OpenEngine,
  openEngine,
  readOwnTables,
} from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../check.js";
import type { Notice } from "../point.js";
import { createPoint, type Point, unchecked } from "../point.js";
import { applyGaps } from "./apply-gaps.js";
import { checkSchemaFile } from "./check-schema-file.js";
import { compareTables } from "./compare/compare-table.js";
import { refineTable } from "./compare/refine-table.js";
import { FeatureScope } from "./history/feature-scope.js";
import { judgeChanges, needsTablesRead } from "./history/judge-changes.js";
import { judgeEdits } from "./history/judge-edits.js";
import { judgeRollbacks, listUntried, needsRollbackTried } from "./history/judge-rollbacks.js";
import { judgeRun } from "./history/judge-run.js";
import { judgeUpgrade, listUnseen, mayChangeSchema } from "./history/judge-upgrade.js";
import { overlookMoves } from "./history/overlook-moves.js";
import { aboutTable, readOwner, withdraw } from "./subjects.js";

/** Builds the schema in a throwaway engine, and compares it with the contract's tables. */
export async function checkDatabase(
  given: CheckInput,
  open: OpenEngine = openEngine,
  handover?: Handover,
): Promise<Point[]> {
  const tables = given.tables.map(refineTable);
  // A migration is judged also where the design has no table for it.
  if (tables.length === 0 && !mayChangeSchema(given.since)) return [];
  const source = await loadSchemaSource(given);
  const since = await overlookMoves(given, source);
  const input = { ...given, since };
  const scope = new FeatureScope(
    input,
    tables.filter(({ unchanged }) => !unchanged),
    source,
  );
  const hasCommand = (source.config.migrate ?? source.config.schemaCommand) !== undefined;
  if (tables.length === 0 && !scope.isKnown && scope.missing.length === 0 && !hasCommand)
    return listUnseen(source, scope);
  if (source.unavailable !== null && source.schemaFile === null) return leaveUnchecked(tables, source.unavailable);

  input.onProgress(`Building the schema in a throwaway ${source.dialect} database`);
  const built = await buildSchema(source, {
    open,
    pending: source.migrations.filter((migration) => scope.isNew(migration)),
    inspect: (migration) => ({
      tables: needsTablesRead(migration, scope),
      rollback: needsRollbackTried(migration, scope),
    }),
  });
  if ("problem" in built) {
    const { file, line } = built.place;
    return leaveUnchecked(tables, file === null ? built.problem : `in ${file}:${line}, ${built.problem}`);
  }
  try {
    const history = [
      ...judgeRun(built, scope),
      ...(await judgeEdits(input, source, scope)),
      ...judgeChanges(built.steps, scope, source.dialect),
      ...judgeRollbacks(built.steps, scope),
      ...listUntried(source, scope),
      ...listUnseen(source, scope),
    ];
    // A command's migrations may lie anywhere.
    const isUpgraded = hasCommand && since !== undefined && since.changes.length > 0;
    if (isUpgraded && built.incomplete !== null && tables.length === 0) return leaveUnchecked([], built.incomplete);
    // Comparing with a schema file empties the engine.
    const fresh = isUpgraded && built.incomplete === null ? await readOwnTables(built.engine) : null;
    const points = await compareSchema(built, tables, input);
    if (isUpgraded && fresh !== null) {
      input.onProgress("Doing the same with the commit from before, to see what changes in a database in use");
      history.push(...(await judgeUpgrade({ source, scope, since, fresh, open })));
    }
    for (const notice of history.filter((entry): entry is Notice => !("outcome" in entry))) input.onNotice?.(notice);
    if (handover !== undefined && source.schemaFile === null && built.incomplete === null) handover.migrated = built;
    // A rollback that works proves nothing of a contract whose tables could not be compared.
    const isCompared = tables.length === 0 || points.some(({ outcome }) => outcome !== "unchecked");
    return [
      ...points,
      ...history.filter((entry): entry is Point => "outcome" in entry && (isCompared || entry.outcome !== "passed")),
    ];
  } catch (error) {
    if (error instanceof EngineError) return leaveUnchecked(tables, error.message);
    throw error;
  } finally {
    if (handover?.migrated !== built) await built.engine.close();
  }
}

async function compareSchema(built: BuiltSchema, tables: Table[], { onNotice }: CheckInput): Promise<Point[]> {
  const { schemaFile, unavailable, config } = built.source;
  const migrated = await compareMigrated(built, tables);
  // A command that did not do its work is not made up for.
  const hasFailed = built.incomplete !== null && (config.migrate ?? config.schemaCommand) !== undefined;
  if (schemaFile === null || hasFailed || tables.length === 0) return migrated;
  const declared = await checkSchemaFile(built, schemaFile, tables, migrated, onNotice);
  if (unavailable === null) return [...migrated, ...declared];
  // With no migrations to run, the file is the evidence that a table exists.
  const existence = migrated.flatMap((point) => {
    const own = declared.find((other) => other.rule === "table" && readOwner(other).table === readOwner(point).table);
    if (own?.outcome === "mismatch") return [];
    return own?.outcome === "passed" ? { ...own, field: point.field, args: point.args } : point;
  });
  return [...existence, ...declared];
}

async function compareMigrated({ engine, source, gaps, incomplete }: BuiltSchema, tables: Table[]): Promise<Point[]> {
  if (incomplete !== null) return leaveUnchecked(tables, incomplete);
  const locator = createLocator(source.migrations.flatMap(({ up }) => up.statements));
  const points = applyGaps(await compareTables(engine, tables, locator, "observed"), gaps);
  const [codeFile] = source.codeFiles;
  if (codeFile === undefined) return points;
  return points.map((point) =>
    withdraw(point, `${codeFile} is a migration written in code, which may change this; set database.migrate`),
  );
}

function leaveUnchecked(tables: Table[], reason: string): Point[] {
  const names = tables.length === 0 ? ["migrations"] : tables.map(({ name }) => name);
  return names.map((name) => createPoint(aboutTable(name), unchecked(reason)));
}
