import type { Table } from "@gatewright/artifacts";
import {
  createLocator,
  type Engine,
  joinSql,
  loadSchemaSource,
  type OpenEngine,
  openEngine,
  type SchemaSource,
} from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../check.js";
import { createPoint, type Point, type Subject, unchecked } from "../point.js";
import { asksForRollbacks } from "./asks-for-rollbacks.js";
import { checkMigrations, type MigrationRun } from "./check-migrations.js";
import { checkPrisma, listPrismaSql } from "./check-prisma.js";
import { compareTables } from "./compare/compare-table.js";
import { refineTable } from "./compare/refine-table.js";
import { aboutTable } from "./subjects.js";

/** Applies the migrations to a throwaway engine, and compares its catalogue with the contract's tables. */
export async function checkDatabase(
  input: CheckInput,
  open: OpenEngine = openEngine,
  handover?: Handover,
): Promise<Point[]> {
  const tables = input.tables.map(refineTable);
  if (tables.length === 0) return [];
  const source = await loadSchemaSource(input);
  const { dialect, prisma, unavailable } = source;
  if (unavailable !== null && prisma === null) return leaveUnchecked(tables, unavailable);

  input.onProgress(`Building the schema in a throwaway ${dialect} database`);
  const engine = await open(dialect, [joinSql(source), ...(prisma ? listPrismaSql(prisma, dialect) : [])].join("\n"));
  try {
    const { points, stopped } =
      unavailable === null
        ? await checkMigratedSchema(engine, source, tables, input.contractText)
        : { points: leaveUnchecked(tables, unavailable), stopped: unavailable };
    if (prisma !== null) return [...points, ...(await checkPrisma(engine, prisma, tables))];
    if (handover !== undefined && stopped === null) handover.migrated = engine;
    return points;
  } finally {
    if (handover?.migrated !== engine) await engine.close();
  }
}

async function checkMigratedSchema(
  engine: Engine,
  source: SchemaSource,
  tables: Table[],
  contractText: string,
): Promise<MigrationRun> {
  const changed = tables.filter(({ unchanged }) => !unchanged);
  const contract = { tables: changed.map(({ name }) => name), asksForRollbacks: asksForRollbacks(contractText) };
  const { points, stopped } = await checkMigrations(engine, source, contract);
  if (stopped !== null) return { points: [...points, ...leaveUnchecked(tables, stopped)], stopped };
  const locator = createLocator(source.migrations.flatMap(({ up }) => up.statements));
  const compared = await compareTables(engine, tables, locator, "observed");
  const [codeFile] = source.codeFiles;
  if (codeFile === undefined) return { points: [...compared, ...points], stopped };
  const doubt = unchecked(
    `${codeFile} is a migration written in code, which may change this; set database.schemaCommand`,
  );
  return { points: [...compared.map((point) => createPoint(withoutDifference(point), doubt)), ...points], stopped };
}

function leaveUnchecked(tables: Table[], reason: string): Point[] {
  return tables.map(({ name }) => createPoint(aboutTable(name), unchecked(reason)));
}

function withoutDifference({ args: { expected: _expected, found: _found, ...args }, ...subject }: Point): Subject {
  return { ...subject, args };
}
