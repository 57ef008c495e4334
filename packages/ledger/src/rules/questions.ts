import { GatewrightError, type QuestionRow } from "@gatewright/artifacts";
import { QUESTION_STATUSES } from "@gatewright/artifacts/internal";
import type { ChangeOf, ChangeResult, CheckedChange } from "../changes.js";
import type { Rows } from "./rows.js";

export function changeQuestions(rows: Rows<QuestionRow>, change: CheckedChange): ChangeResult {
  if (change.type === "add-question") return add(rows, change);
  if (change.type === "answer") return settle(rows.get(change.id), "answered", change.text, change.by);
  const status = QUESTION_STATUSES.find((each) => change.type === "set" && each === change.status);
  if (change.type !== "set" || status === undefined) {
    throw new GatewrightError("wrong-row", `A question's status is one of: ${QUESTION_STATUSES.join(", ")}.`);
  }
  // The table has no Note column.
  const row = rows.get(change.id);
  return settle(row, status, change.note ?? row.answer, change.by);
}

function add(
  rows: Rows<QuestionRow>,
  { text, status, answer = "", answeredBy, by }: ChangeOf<"add-question">,
): ChangeResult {
  const twin = rows
    .listTwins(text)
    .find((row) => row.status === status && (status !== "answered" || row.answer === answer));
  if (twin !== undefined) return { id: twin.id, changed: false };
  return rows.append({
    text,
    raisedBy: by,
    status,
    answeredBy: answeredBy ?? (status === "answered" ? by : ""),
    answer,
  });
}

function settle(
  row: QuestionRow,
  status: NonNullable<QuestionRow["status"]>,
  answer: string,
  by: string,
): ChangeResult {
  if (status === "answered" && answer === "") {
    throw new GatewrightError("wrong-row", `${row.id} has no answer yet.`, {
      hint: `Give one with: gatewright ledger answer FEATURE ${row.id} TEXT`,
    });
  }
  const changed = status !== row.status || answer !== row.answer;
  if (changed) Object.assign(row, { status, answer, answeredBy: status === "answered" ? by : row.answeredBy });
  return { id: row.id, changed };
}
