import type { Table, TableIndex } from "@gatewright/artifacts";
import type { CatalogueTable, Engine, Locator } from "@gatewright/tables/internal";
import { listNames } from "@gatewright/tables/internal";
import { createPoint, type Finding, mismatch, type Place, passed, unchecked } from "../../finding.js";
import type { Point } from "../../point.js";
import { compareCheck } from "./compare-check.js";
import { compareColumn, readColumnClaims } from "./compare-column.js";
import { compareCondition } from "./compare-condition.js";
import { compareIndex, comparePrimaryKey, compareUnique, describeIndex, findIndex } from "./compare-keys.js";
import { findByName, findTable, isSameName } from "./names.js";
import { readTableClaims } from "./read-claims.js";
import { namesColumn } from "./refine-table.js";

/** Compares what the contract states with what the engine now holds. What the contract leaves out is no drift. */
export async function compareTables(engine: Engine, stated: Table[], locator: Locator): Promise<Point[]> {
  const tables = await engine.readTables();
  const points: Point[] = [];
  for (const contract of stated) {
    const table = findTable(tables, contract.name);
    if (table !== undefined) points.push(...(await compareTable(engine, contract, table, locator)));
    else points.push(createPoint("database", contract.name, mismatch(`table ${contract.name}`, "no such table")));
  }
  return points;
}

async function compareTable(engine: Engine, stated: Table, table: CatalogueTable, locator: Locator): Promise<Point[]> {
  const points: Point[] = [];
  const add = (suffix: string, finding: Finding, place: Place = locator.table(table.name)): void => {
    points.push(createPoint("database", stated.name + suffix, finding, place));
  };
  add("", passed("the table exists"));

  const missing = stated.columns.filter(({ name }) => findByName(table.columns, name) === undefined);
  for (const contract of stated.columns) {
    const column = findByName(table.columns, contract.name);
    const place = locator.column(table.name, contract.name);
    if (column === undefined) {
      const finding = namesColumn(contract)
        ? mismatch(`column ${contract.name} ${contract.type}`.trim(), "no such column")
        : unchecked("the row does not name one column that must exist");
      add(`.${contract.name}`, finding, place);
      continue;
    }
    add(`.${contract.name}`, passed("the column exists"), place);
    for (const [aspect, finding] of await compareColumn(engine, contract, column, table)) {
      add(`.${contract.name} ${aspect}`, finding, place);
    }
  }

  // A missing column is one drift, however many keys name it.
  const unlessMissing = (keys: string[], finding: Finding): Finding => {
    const absent = missing.find(({ name }) => listNames(keys.join(" ")).includes(name.toLowerCase()));
    return absent === undefined ? finding : unchecked(`the column ${absent.name} does not exist`);
  };
  const primaryKey = readPrimaryKey(stated);
  if (primaryKey.length > 0) {
    const suffix = primaryKey.length === 1 ? `.${primaryKey[0]} primary key` : " primary key";
    add(suffix, unlessMissing(primaryKey, comparePrimaryKey(primaryKey, table)));
  }
  for (const contract of stated.indexes) {
    const index = findIndex(contract, table);
    const name = contract.columns.length > 0 ? `(${contract.columns.join(", ")})` : contract.name;
    const rows = contract.where === undefined ? "" : ` where ${contract.where}`;
    const keys = (index === undefined ? doubtAbsence(contract, table) : null) ?? compareIndex(contract, index);
    const finding =
      index && keys.outcome === "passed" ? await compareCondition(engine, contract, index, table, stated.notes) : keys;
    add(
      ` index ${name}${rows}`,
      unlessMissing(contract.columns, finding),
      locator.index(table.name, index?.name ?? ""),
    );
  }
  for (const claim of readTableClaims(stated)) {
    if (claim.kind === "check") add(` check (${claim.text})`, await compareCheck(engine, claim.text, table));
    if (claim.kind === "unique" && claim.columns !== null) {
      add(` unique (${claim.columns.join(", ")})`, unlessMissing(claim.columns, compareUnique(claim.columns, table)));
    }
  }
  return points;
}

/** The brackets of `on email (for logins)` hold no key, and those of `on my_function(email)` only part of one. */
function doubtAbsence({ columns: keys, unique }: TableIndex, { columns, indexes }: CatalogueTable): Finding | null {
  const words = listNames(keys.join(" "));
  if (words.length > keys.length && !columns.some(({ name }) => words.includes(name.toLowerCase())))
    return unchecked(`(${keys.join(", ")}) names no column of the table`);
  const isField = (key: string): boolean =>
    findByName(columns, key) === undefined && columns.some(({ name }) => isSameName(name.replaceAll("_", ""), key));
  const field = keys.find(isField);
  if (field !== undefined) return unchecked(`${field} looks like the name of a model's field, not of a column`);
  const wraps = (key: string): boolean => key.includes("(") && listNames(key).includes(words.join());
  const near = indexes.find((index) => (index.unique || !unique) && index.keys.length === 1 && index.keys.every(wraps));
  return near === undefined ? null : unchecked(`the table has an index on an expression: ${describeIndex(near)}`);
}

function readPrimaryKey(table: Table): string[] {
  const fromColumns = table.columns.flatMap((column) =>
    readColumnClaims(column).flatMap((claim) => (claim.kind === "primaryKey" ? (claim.columns ?? column.name) : [])),
  );
  const fromNotes = readTableClaims(table).flatMap((claim) => (claim.kind === "primaryKey" && claim.columns) || []);
  return [...new Set([...fromColumns, ...fromNotes])];
}
