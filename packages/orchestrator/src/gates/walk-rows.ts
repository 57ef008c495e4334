import { createHash } from "node:crypto";
import type { Choice } from "@gatewright/artifacts/internal";
import { disposeRow } from "@gatewright/ledger";
import { locate } from "../feature/files.js";
import { type GateRow, readRows } from "../feature/gate-facts.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import {
  chooseByCause,
  createRowQuestion,
  isConflict,
  isDivergence,
  isPremise,
  isSerious,
  nameRow,
  recommendChoice,
} from "./row-question.js";

/** What to do with an unanswered row. */
export type RowPolicy = (row: GateRow) => "ask" | "accept" | "leave";

export type WalkedRows = Value<"settledRows">;

export function createGatePolicy(quickFixMode: boolean): RowPolicy {
  return (row) => {
    if (isPremise(row) || isDivergence(row) || isConflict(row) || row.file.startsWith("04b")) return "ask";
    if (chooseByCause(row) === "escalate") return "ask";
    return row.impact === "low" || (row.impact === "medium" && quickFixMode) ? "accept" : "ask";
  };
}

/** Calling `build` approves the plan, so only what could sink the build is asked. */
export const BUILD_POLICY: RowPolicy = (row) => (isDivergence(row) || isSerious(row) ? "ask" : "leave");

/**
 * Settles the Disposition rows in table order. Until the last is settled it goes by the files as they are now,
 * so a cell that someone filled in an editor is not asked about.
 */
export function* walkRows(flow: Flow, key: Key, files: string[], policy: RowPolicy): Work<WalkedRows> {
  const settled = ENTRIES.settledRows(key);
  const rows = flow.has(settled) ? [] : files.flatMap((file) => readRows(flow.feature, file));
  const keyOf = (row: GateRow): string => `${key}/${nameRow(row)} ${fingerprint(row.description)}`;

  const row = rows.find((each) => isUnanswered(each) && policy(each) !== "leave");
  if (row !== undefined) {
    const reply = policy(row) === "accept" ? { option: "accept" } : yield* flow.ask(createRowQuestion(keyOf(row), row));
    const choice = (reply.text === undefined ? reply.option : "escalate") as Choice;
    const disposition = {
      artifact: locate(flow.feature, row.file),
      id: row.id,
      choice,
      answer: reply.text,
      line: row.line,
    };
    return yield* flow.halt({
      type: "act",
      description: `Answer ${nameRow(row)}`,
      perform: () => disposeRow(disposition),
    });
  }

  return flow.observe(settled, () => {
    const findOption = (each: GateRow): string | undefined => flow.history.findAnswer(keyOf(each))?.option;
    const asked = rows.filter((each) => findOption(each) !== undefined);
    const offRecommendation = asked.filter((each) => findOption(each) !== recommendChoice(each));
    return { rows, asked: asked.map(nameRow), offRecommendation: offRecommendation.map(nameRow) };
  });
}

function isUnanswered(row: GateRow): boolean {
  return row.disposition === null || (row.disposition === "escalate" && isDivergence(row));
}

// An answer is for the row as it was shown. If its text changes, it is asked again.
function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}
