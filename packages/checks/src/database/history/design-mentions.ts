// A loss that the design speaks of is meant.
import type { Table } from "@gatewright/artifacts";
import { listPossibleNames } from "@gatewright/tables/internal";
import type { FeatureScope } from "./feature-scope.js";

/** In the table's own section, or on one line with the table's name. */
export function mentions(scope: FeatureScope, table: string, column: string | null): boolean {
  const { contractText } = scope;
  const stated = scope.findTable(table);
  const wanted = [table, ...(column === null ? [] : [column])].map((name) => name.toLowerCase());
  if (
    stated !== undefined &&
    (column === null || namesColumn(stated, column) || listPossibleNames(stated.notes).includes(column.toLowerCase()))
  )
    return true;
  if (column === null) {
    const isGone = (line: string): boolean =>
      /\b(drop|remov|delet|renam|replac)|→|->/i.test(line) && !/\/\w|on delete/i.test(line);
    return contractText
      .split("\n")
      .some((line) => isGone(line) && listPossibleNames(line).includes(table.toLowerCase()));
  }
  const lines = [...contractText.split("\n"), ...listSection(contractText, table).map((line) => `${table} ${line}`)];
  return lines.some((line) => wanted.every((name) => listPossibleNames(line).includes(name)));
}

/** The lines under a heading that names the table. They may hold rows that are marked as removed. */
function listSection(text: string, table: string): string[] {
  return text
    .split(/^(?=#)/m)
    .map((section) => section.split("\n"))
    .filter(([heading = ""]) => !heading.includes("/") && listPossibleNames(heading).includes(table.toLowerCase()))
    .flat();
}

export function namesColumn(table: Table | undefined, column: string): boolean {
  return (table?.columns ?? []).some(({ name, renamedFrom = "" }) =>
    listPossibleNames(`${name} ${renamedFrom}`).includes(column.toLowerCase()),
  );
}
