import { attempt, type CatalogueColumn, type CatalogueTable, type Engine, SqlError } from "../engines/engine.js";
import { quoteName } from "../sql-text.js";

/** The first that a column can hold is taken. */
const VALUES = ["1", "2030-01-01 00:00:00", "00000000-0000-4000-8000-000000000001", "{}"];

/** Gives a table one made-up row, and so those that it refers to. A check may refuse it: ask `hasRows`. */
export async function fillTable(
  engine: Engine,
  table: CatalogueTable,
  all: CatalogueTable[],
  seen = new Set<CatalogueTable>(),
): Promise<void> {
  if (seen.has(table) || (await hasRows(engine, table))) return;
  seen.add(table);
  const references = new Map<string, string>();
  for (const key of table.foreignKeys) {
    const parent = all.find(({ name }) => name === key.table);
    if (parent === undefined) continue;
    await fillTable(engine, parent, all, seen);
    for (const [index, column] of key.columns.entries()) {
      const target = key.targets[index] ?? parent.primaryKey[index] ?? "";
      references.set(column, `(SELECT ${quoteName(target)} FROM ${nameTable(parent)} LIMIT 1)`);
    }
  }
  // Optional columns get a value too, since a migration may copy one into the column that it requires.
  const cells: { name: string; value: string }[] = [];
  for (const column of table.columns) {
    if (column.counts || column.isGenerated || column.default !== null) continue;
    cells.push({ name: column.name, value: references.get(column.name) ?? (await pickValue(engine, column)) });
  }
  const row = `(${cells.map(({ name }) => quoteName(name))}) VALUES (${cells.map(({ value }) => value)})`;
  await attempt(engine.query(`INSERT INTO ${nameTable(table)} ${cells.length === 0 ? "DEFAULT VALUES" : row}`));
}

export async function hasRows(engine: Engine, table: CatalogueTable): Promise<boolean> {
  const rows = await attempt(engine.query(`SELECT 1 AS one FROM ${nameTable(table)} LIMIT 1`));
  return !(rows instanceof SqlError) && rows.length > 0;
}

async function pickValue(engine: Engine, column: CatalogueColumn): Promise<string> {
  const storable = await attempt(engine.keepStorable(column.enumValues ?? VALUES, column));
  return storable instanceof SqlError ? "NULL" : (storable[0] ?? "NULL");
}

function nameTable({ schema, name }: CatalogueTable): string {
  return `${quoteName(schema)}.${quoteName(name)}`;
}
