import type { Table, TableIndex } from "@gatewright/artifacts";
import type { CatalogueTable, Engine, Locator } from "@gatewright/tables/internal";
import { listNames } from "@gatewright/tables/internal";
import {
  createPoint,
  createSource,
  type EvidenceKind,
  mismatch,
  type Place,
  type Point,
  passed,
  type Result,
  type Subject,
  unchecked,
} from "../../point.js";
import { aboutColumn, aboutPart, aboutTable } from "../subjects.js";
import { compareCheck } from "./compare-check.js";
import { compareColumn, readColumnClaims } from "./compare-column.js";
import { compareCondition } from "./compare-condition.js";
import { compareIndex, comparePrimaryKey, compareUnique, describeIndex, findIndex } from "./compare-keys.js";
import { findByName, findTable, isSameName } from "./names.js";
import { readTableClaims } from "./read-claims.js";
import { namesColumn } from "./refine-table.js";

/** Compares what the contract states with what the engine now holds. What the contract leaves out is no drift. */
export async function compareTables(
  engine: Engine,
  stated: Table[],
  locator: Locator,
  kind: EvidenceKind,
): Promise<Point[]> {
  const tables = await engine.readTables();
  const points: Point[] = [];
  for (const contract of stated) {
    const table = findTable(tables, contract.name);
    if (table !== undefined) points.push(...(await compareTable(engine, contract, table, locator, kind)));
    else
      points.push(
        createPoint(
          aboutTable(contract.name),
          mismatch(`table ${contract.name}`, "no such table", { expected: "table", found: null }),
          createSource(kind),
        ),
      );
  }
  return points;
}

async function compareTable(
  engine: Engine,
  stated: Table,
  table: CatalogueTable,
  locator: Locator,
  kind: EvidenceKind,
): Promise<Point[]> {
  const points: Point[] = [];
  const owner = aboutTable(stated.name);
  const add = (subject: Subject, result: Result, place: Place = locator.table(table.name)): void => {
    points.push(createPoint(subject, result, createSource(kind, place)));
  };
  add(owner, passed(`the table exists${engine.server ? ` in ${engine.server.name}` : ""}`));

  const missing = stated.columns.filter(({ name }) => findByName(table.columns, name) === undefined);
  for (const contract of stated.columns) {
    const column = findByName(table.columns, contract.name);
    const subject = aboutColumn(stated.name, contract.name);
    const place = locator.column(table.name, contract.name);
    if (column === undefined) {
      const result = namesColumn(contract)
        ? mismatch(`column ${contract.name} ${contract.type}`.trim(), "no such column", {
            expected: "column",
            found: null,
          })
        : unchecked("the row does not name one column that must exist");
      add(subject, result, place);
      continue;
    }
    add(subject, passed("the column exists"), place);
    for (const [aspect, result] of await compareColumn(engine, contract, column, table)) {
      const [, name = aspect, nth] = /^(.*) (\d+)$/.exec(aspect) ?? [];
      add(
        aboutPart(
          subject,
          `column-${name.replaceAll(" ", "-")}`,
          aspect,
          nth === undefined ? {} : { nth: Number(nth) },
        ),
        result,
        place,
      );
    }
  }

  // A missing column is one drift, however many keys name it.
  const unlessMissing = (keys: string[], result: Result): Result => {
    const absent = missing.find(({ name }) => listNames(keys.join(" ")).includes(name.toLowerCase()));
    return absent === undefined ? result : unchecked(`the column ${absent.name} does not exist`);
  };
  const primaryKey = readPrimaryKey(stated);
  if (primaryKey.length > 0) {
    const keyOwner = primaryKey.length === 1 ? aboutColumn(stated.name, primaryKey.join()) : owner;
    add(
      aboutPart(keyOwner, "primary-key", "primary key"),
      unlessMissing(primaryKey, comparePrimaryKey(primaryKey, table)),
    );
  }
  for (const contract of stated.indexes) {
    const index = findIndex(contract, table);
    const name = contract.columns.length > 0 ? `(${contract.columns.join(", ")})` : contract.name;
    const rows = contract.where === undefined ? "" : ` where ${contract.where}`;
    const keys = (index === undefined ? doubtAbsence(contract, table) : null) ?? compareIndex(contract, index);
    const result =
      index && keys.outcome === "passed" ? await compareCondition(engine, contract, index, table, stated.notes) : keys;
    add(
      aboutPart(owner, "index", `index ${name}${rows}`, {
        index: contract.columns.length > 0 ? contract.columns : contract.name,
        where: contract.where ?? null,
      }),
      unlessMissing(contract.columns, result),
      locator.index(table.name, index?.name ?? ""),
    );
  }
  for (const claim of readTableClaims(stated)) {
    if (claim.kind === "check")
      add(
        aboutPart(owner, "check", `check (${claim.text})`, { check: claim.text }),
        await compareCheck(engine, claim.text, table),
      );
    if (claim.kind === "unique" && claim.columns !== null) {
      add(
        aboutPart(owner, "unique", `unique (${claim.columns.join(", ")})`, { columns: claim.columns }),
        unlessMissing(claim.columns, compareUnique(claim.columns, table)),
      );
    }
  }
  return points;
}

/** The brackets of `on email (for logins)` hold no key, and those of `on my_function(email)` only part of one. */
function doubtAbsence({ columns: keys, unique }: TableIndex, { columns, indexes }: CatalogueTable): Result | null {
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
