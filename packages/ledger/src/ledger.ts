import { join } from "node:path";
import type { ConstraintRow, DecisionRow, QuestionRow } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { loadData } from "@gatewright/artifacts/node";

export interface Ledger {
  constraints: ConstraintRow[];
  decisions: DecisionRow[];
  questions: QuestionRow[];
}

export type TableName = keyof Ledger;

export const TABLE_KINDS = { constraints: "constraints", decisions: "decisions", questions: "open-questions" } as const;

export function locateTable(featurePath: string, table: TableName): string {
  return join(featurePath, FILES[table]);
}

/** A missing file has no rows. A row that may have been misread throws, with its file and line. */
export function loadTable<T extends TableName>(featurePath: string, table: T): Ledger[T] {
  const kind: (typeof TABLE_KINDS)[TableName] = TABLE_KINDS[table];
  return (loadData(locateTable(featurePath, table), kind)?.rows ?? []) as Ledger[T];
}

export function loadLedger(featurePath: string): Ledger {
  return {
    constraints: loadTable(featurePath, "constraints"),
    decisions: loadTable(featurePath, "decisions"),
    questions: loadTable(featurePath, "questions"),
  };
}

export function listOpenQuestions(questions: QuestionRow[]): QuestionRow[] {
  return questions.filter((row) => row.status === "open" && !isDeferred(row));
}

export function listDeferredRisks(questions: QuestionRow[]): QuestionRow[] {
  return questions.filter(isDeferred);
}

/** Older runs left deferred risks open, and those wait for nobody. */
function isDeferred({ status, text, raisedBy, answer }: QuestionRow): boolean {
  const isTagged = /deferred (?:risk|contract mismatch)/i.test(`${text} ${raisedBy} ${answer}`);
  return status === "deferred" || (status === "open" && isTagged);
}
