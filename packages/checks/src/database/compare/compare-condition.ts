import type { TableIndex } from "@gatewright/artifacts";
import {
  attempt,
  type CatalogueIndex,
  type CatalogueTable,
  type Engine,
  flattenSql,
  readBracket,
} from "@gatewright/tables/internal";
import { mismatch, passed, type Result, unchecked } from "../../point.js";
import { describeIndex, identifyIndex } from "./compare-keys.js";

/** Whether an index with the right keys covers the right rows. `notes` may give a condition in prose. */
export async function compareCondition(
  engine: Engine,
  { where, unique }: TableIndex,
  index: CatalogueIndex,
  table: CatalogueTable,
  notes: string,
): Promise<Result> {
  const found = describeIndex(index);
  if (index.predicate === null) {
    // An index on all rows serves the same queries, but a unique one refuses rows that the contract allows.
    return where !== undefined && index.unique
      ? mismatch(`an index where ${where}`, found, { expected: { where }, found: identifyIndex(index) })
      : passed(found);
  }
  if (where === undefined) {
    if (unique && !/\b(where|partial)\b/i.test(notes))
      return mismatch("a unique index on all rows", found, { expected: { where: null }, found: identifyIndex(index) });
    return unchecked(`the index covers only some rows: ${found}`);
  }
  const stated = await attempt(engine.normaliseCheck(unbracket(where), table));
  const actual = await attempt(engine.normaliseCheck(unbracket(index.predicate), table));
  const isSame = typeof stated === "string" && typeof actual === "string" && flattenSql(stated) === flattenSql(actual);
  return isSame ? passed(found) : unchecked(`"${where}" may or may not be the condition of the ${found}`);
}

function unbracket(sql: string): string {
  const inner = sql.startsWith("(") ? readBracket(sql, 0) : null;
  return inner?.length === sql.length - 2 ? inner : sql;
}
