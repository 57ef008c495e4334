import { GatewrightError } from "@gatewright/artifacts";
import { displayPath, editFile } from "@gatewright/artifacts/internal";
import { type KeyEntry, readKeys, recordKeys } from "./applied-keys.js";
import { type ChangeResult, type CheckedChange, type LedgerChange, ledgerChangeSchema } from "./changes.js";
import { editTable } from "./edit-table.js";
import { type Ledger, locateTable, type TableName } from "./ledger.js";
import { changeConstraints } from "./rules/constraints.js";
import { changeDecisions, findRepeatedBatch, type Supersession } from "./rules/decisions.js";
import { changeQuestions } from "./rules/questions.js";
import { Rows } from "./rules/rows.js";

export interface WriteOptions {
  dryRun?: boolean;
}

type Change = CheckedChange | Supersession;
type AnyRow = Ledger[TableName][number];

const TABLES = {
  constraints: { prefix: "C", adds: "add-constraint", apply: changeConstraints },
  decisions: { prefix: "D", adds: "add-decision", apply: changeDecisions },
  questions: { prefix: "Q", adds: "add-question", apply: changeQuestions },
};
const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** Applies the changes in order, and gives one result for each. If one breaks a rule, nothing is written. */
export async function changeLedger(
  featurePath: string,
  changes: LedgerChange[],
  options: WriteOptions = {},
): Promise<ChangeResult[]> {
  return applyChanges(featurePath, changes.map(checkChange), options);
}

export async function applyChanges(
  featurePath: string,
  changes: Change[],
  { dryRun = false }: WriteOptions,
): Promise<ChangeResult[]> {
  const homes = changes.map(findTable);
  const tables = [...new Set(homes)];
  const changeAll = async (isRehearsal: boolean): Promise<ChangeResult[]> => {
    const results = new Map<TableName, Iterator<ChangeResult>>();
    for (const table of tables) {
      const own = changes.filter((_, index) => homes[index] === table);
      results.set(table, (await changeTable(featurePath, table, own, isRehearsal)).values());
    }
    return homes.map((table) => results.get(table)?.next().value);
  };
  // A fault in the second file must not leave the first one written.
  if (tables.length > 1 && !dryRun) await changeAll(true);
  return changeAll(dryRun);
}

export function checkChange(change: LedgerChange, index = 0): CheckedChange {
  const { data, error } = ledgerChangeSchema.safeParse(change);
  if (error === undefined) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join(".") || "change"}: ${message}`);
  throw new GatewrightError("invalid-change", `${index > 0 ? `Change ${index + 1}, ` : ""}${faults.join("; ")}.`);
}

async function changeTable(
  featurePath: string,
  table: TableName,
  changes: Change[],
  dryRun: boolean,
): Promise<ChangeResult[]> {
  const path = locateTable(featurePath, table);
  const file = displayPath(path);
  let results: ChangeResult[] = [];
  const logged: KeyEntry[] = [];
  const edit = (text: string | null): string => {
    const keys = changes.some(({ key }) => key !== undefined)
      ? readKeys(featurePath, table)
      : new Map<string, KeyEntry>();
    const edited = editTable({ text, table, file }, (data) => {
      const rows = new Rows<AnyRow>(data.rows, TABLES[table].prefix, file);
      const repeated = table === "decisions" ? findRepeatedBatch(data.rows as Ledger["decisions"], changes) : null;
      results = changes.map((change, index) => {
        const earlier = repeated?.[index] ?? findApplied(rows, change, keys);
        const result =
          earlier === undefined ? TABLES[table].apply(rows as never, change as never) : { id: earlier, changed: false };
        if (change.key !== undefined && !(earlier !== undefined && keys.get(change.key)?.done)) {
          const entry = { key: change.key, id: result.id, text: rows.find(result.id)?.text ?? "", done: false };
          keys.set(change.key, { ...entry, done: true });
          logged.push(entry);
        }
        return result;
      });
    });
    if (!dryRun) recordKeys(featurePath, table, logged);
    return edited;
  };
  await editFile(path, edit, { dryRun });
  if (!dryRun)
    recordKeys(
      featurePath,
      table,
      logged.map((entry) => ({ ...entry, done: true })),
    );
  return results;
}

function findApplied(rows: Rows<AnyRow>, { key, type }: Change, keys: Map<string, KeyEntry>): string | undefined {
  const entry = key === undefined ? undefined : keys.get(key);
  const row = entry && rows.find(entry.id);
  return entry?.done || (type.startsWith("add-") && row?.text === entry?.text) ? row?.id : undefined;
}

function findTable(change: Change): TableName {
  if (change.type === "supersede") return "decisions";
  const prefix = "id" in change ? /^([CDQ])\W?\d+$/i.exec(change.id)?.[1]?.toUpperCase() : undefined;
  const table = TABLE_NAMES.find((name) => TABLES[name].adds === change.type || TABLES[name].prefix === prefix);
  if (table !== undefined) return table;
  throw new GatewrightError(
    "row-not-found",
    `"${"id" in change ? change.id : ""}" is no ledger id, such as C1, D1 or Q1.`,
  );
}
