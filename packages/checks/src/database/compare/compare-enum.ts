import type { CatalogueColumn, CatalogueTable, Engine } from "@gatewright/tables/internal";
import { quoteName, quoteString } from "@gatewright/tables/internal";
import { mismatch, passed, type Result, unchecked } from "../../point.js";
import { compareCheck } from "./compare-check.js";

/** An enum type or a check may keep the promise. The order of the values does not count. */
export async function compareEnum(
  engine: Engine,
  values: string[],
  column: CatalogueColumn,
  table: CatalogueTable,
): Promise<Result> {
  const expected = describeEnum(values);
  const actual = column.enumValues;
  if (actual !== null) {
    const isSame = values.every((value) => actual.includes(value)) && actual.every((value) => values.includes(value));
    return isSame
      ? passed(describeEnum(actual))
      : mismatch(expected, describeEnum(actual), { expected: values, found: actual });
  }
  const lookup = table.foreignKeys.find(({ columns }) => columns.includes(column.name));
  if (lookup !== undefined) return unchecked(`its values are rows of ${lookup.table}, which are data`);
  const check = `${quoteName(column.name)} IN (${values.map(quoteString).join(", ")})`;
  const result = await compareCheck(engine, check, table, expected);
  if (result.outcome === "mismatch")
    return mismatch(expected, `${column.type} with ${result.found}`, {
      expected: values,
      found: { type: column.type, checks: result.difference.found },
    });
  return result;
}

function describeEnum(values: string[]): string {
  return `enum(${values.join("|")})`;
}
