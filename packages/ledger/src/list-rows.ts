import { GatewrightError } from "@gatewright/artifacts";
import { CATEGORIES, CONSTRAINT_STATUSES, QUESTION_STATUSES } from "@gatewright/artifacts/internal";
import { type Ledger, loadTable, type TableName } from "./ledger.js";
import { matchValue } from "./piped-rows.js";

export interface RowFilter {
  status?: string;
  category?: string;
}

export function listRows<T extends TableName>(featurePath: string, table: T, filter: RowFilter = {}): Ledger[T] {
  const lacking =
    filter.category !== undefined && table !== "constraints"
      ? "category"
      : filter.status !== undefined && table === "decisions"
        ? "status"
        : null;
  if (lacking !== null) throw new GatewrightError("usage", `The ${table} have no ${lacking}.`);
  const status = matchValue<string>(
    "status",
    filter.status,
    table === "constraints" ? CONSTRAINT_STATUSES : QUESTION_STATUSES,
  );
  const category = matchValue("Category", filter.category, CATEGORIES);
  const rows: (Ledger[TableName][number] & { status?: string | null; category?: string | null })[] = loadTable(
    featurePath,
    table,
  );
  return rows.filter(
    (row) => (status === undefined || row.status === status) && (category === undefined || row.category === category),
  ) as Ledger[T];
}
