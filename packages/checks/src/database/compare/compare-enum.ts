import type { CatalogueColumn, CatalogueTable, Engine } from "@gatewright/tables/internal";
import { quoteName, quoteString } from "@gatewright/tables/internal";
import { type Finding, mismatch, passed, unchecked } from "../../finding.js";
import { compareCheck } from "./compare-check.js";

/** An enum type or a check may keep the promise. The order of the values does not count. */
export async function compareEnum(
  engine: Engine,
  values: string[],
  column: CatalogueColumn,
  table: CatalogueTable,
): Promise<Finding> {
  const expected = describeEnum(values);
  const actual = column.enumValues;
  if (actual !== null) {
    const isSame = values.every((value) => actual.includes(value)) && actual.every((value) => values.includes(value));
    return isSame ? passed(describeEnum(actual)) : mismatch(expected, describeEnum(actual));
  }
  const lookup = table.foreignKeys.find(({ columns }) => columns.includes(column.name));
  if (lookup !== undefined) return unchecked(`its values are rows of ${lookup.table}, which are data`);
  const check = `${quoteName(column.name)} IN (${values.map(quoteString).join(", ")})`;
  const finding = await compareCheck(engine, check, table, expected);
  if (finding.outcome === "mismatch") return mismatch(expected, `${column.type} with ${finding.found}`);
  return finding;
}

function describeEnum(values: string[]): string {
  return `enum(${values.join("|")})`;
}
