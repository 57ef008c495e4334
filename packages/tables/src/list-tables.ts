import { findProjectRoot, loadConfig } from "@gatewright/project";
import { type BuiltSchema, buildSchema } from "./build-schema.js";
import { buildDeclared } from "./declared/build-declared.js";
import type { CatalogueTable } from "./engines/engine.js";
import { createLocator, type Locator } from "./migrations/locate.js";
import { NOWHERE } from "./place.js";
import { BOOKKEEPING } from "./runners/runner.js";
import { loadSchemaSource } from "./schema-source.js";
import { unquote } from "./sql-text.js";
import type { ListedTable, TablesReport } from "./tables-report.js";

export interface ListTablesOptions {
  cwd: string;
}

type Listing = Pick<TablesReport, "evidenceKind" | "source" | "tables" | "doubts">;

/** Applies the project's migrations to a throwaway database, and reads its catalogue. Needs no contract. */
export async function listTables({ cwd }: ListTablesOptions): Promise<TablesReport> {
  const root = findProjectRoot(cwd);
  const source = await loadSchemaSource({ root, config: loadConfig(root), journalFolder: null });
  const report = { kind: "tables", dialect: source.dialect } as const;
  if (source.unavailable !== null && source.schemaFile === null)
    return { ...report, ...listNothing(source.unavailable) };
  const built = await buildSchema(source);
  if ("problem" in built) return { ...report, ...listNothing(built.problem, built.place) };
  try {
    return {
      ...report,
      ...(built.engine.server && { server: built.engine.server.name }),
      ...(await (source.unavailable === null ? listMigrated(built) : listDeclared(built))),
    };
  } finally {
    await built.engine.close();
  }
}

async function listMigrated({ engine, source, gaps, problems, incomplete, failure }: BuiltSchema): Promise<Listing> {
  const doubts = [...problems, ...gaps].map(({ reason, place }) => ({ reason, ...place }));
  if (incomplete !== null) {
    const nothing = listNothing(incomplete, failure?.place);
    return { ...nothing, doubts: [...nothing.doubts, ...doubts] };
  }
  for (const file of source.codeFiles)
    doubts.push({
      reason: "this migration is written in code, and was not applied; set database.migrate",
      file,
      line: null,
    });
  const locator = createLocator(source.migrations.flatMap(({ up }) => up.statements));
  const isStandIn = (table: string, column: string): boolean =>
    gaps.some(
      ({ reach, tables, names }) =>
        reach === "value" && tables.includes(table.toLowerCase()) && names.includes(column.toLowerCase()),
    );
  const tables = (await engine.readTables()).filter(({ name }) => !BOOKKEEPING.test(name));
  const { migrate, schemaCommand } = source.config;
  return {
    evidenceKind: "observed",
    source:
      migrate !== undefined
        ? "database.migrate"
        : schemaCommand !== undefined
          ? "database.schemaCommand"
          : source.runner.id,
    tables: tables.map((table) => describeTable(table, locator, isStandIn)),
    doubts,
  };
}

async function listDeclared({ engine, source: { schemaFile, unavailable } }: BuiltSchema): Promise<Listing> {
  if (schemaFile === null || schemaFile.problem !== null) return listNothing(schemaFile?.problem ?? unavailable ?? "");
  const { locator, refused, isSilentOn } = await buildDeclared(engine, schemaFile);
  const tables = await engine.readTables();
  const partial = tables.filter(({ name }) => isSilentOn("existence", name, "") || isSilentOn("keys", name, null));
  return {
    evidenceKind: "declared",
    source: schemaFile.label,
    tables: tables.map((table) => describeTable(table, locator, (name, column) => isSilentOn("type", name, column))),
    doubts: [
      ...[...refused].map(([table, reason]) => ({ reason, ...locator.table(table) })),
      ...partial.map(({ name }) => ({
        reason: `some columns or keys of ${name} could not be read`,
        ...locator.table(name),
      })),
    ],
  };
}

function listNothing(reason: string, place = NOWHERE): Listing {
  return { evidenceKind: null, source: null, tables: [], doubts: [{ reason, ...place }] };
}

function describeTable(
  table: CatalogueTable,
  locator: Locator,
  hasUnknownType: (table: string, column: string) => boolean,
): ListedTable {
  const { name, schema, isView, primaryKey, foreignKeys, checks } = table;
  const indexes = table.indexes.map(({ name, keys, unique, predicate }) => ({
    name,
    keys: keys.map(unquote),
    unique,
    where: predicate,
  }));
  const primary = indexes.find(
    ({ keys, unique, where }) => unique && where === null && keys.join() === primaryKey.join(),
  );
  return {
    name,
    schema: schema === "main" ? null : schema,
    isView,
    columns: table.columns.map((column) => ({
      name: column.name,
      type: hasUnknownType(name, column.name) ? "" : column.type,
      nullable: !column.notNull,
      default: column.counts || column.isGenerated || hasUnknownType(name, column.name) ? null : column.default,
      autoIncrement: column.counts,
      values: column.enumValues,
      ...locator.column(name, column.name),
    })),
    primaryKey,
    foreignKeys,
    indexes: indexes.filter((index) => index !== primary),
    checks,
    ...locator.table(name),
  };
}
