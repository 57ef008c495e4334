// The reasons for which a gate that could go on by itself asks a person instead.

import { loadLedger } from "@gatewright/ledger";
import type { Entry, Value } from "../workflow/entries.js";
import type { Flow } from "../workflow/flow.js";
import { isConflict } from "./row-question.js";
import type { WalkedRows } from "./walk-rows.js";

export interface Production {
  /** An output was not valid at first. */
  wasRepeated: boolean;
  /** It was made again after a request for changes. */
  wasRevised: boolean;
  /** It was there already, so no gate of this run has shown it. */
  wasAdopted: boolean;
}

export type LedgerMark = Value<"ledger">;

/** Keeps the reasons whose condition holds. */
export function pickSignals(conditions: Record<string, unknown>): string[] {
  return Object.keys(conditions).filter((reason) => conditions[reason]);
}

export function listCommonSignals({ trace }: Flow, production: Production, { rows, asked }: WalkedRows): string[] {
  return pickSignals({
    "this run stops at every gate": trace.everyGate || trace.pipeline?.phaseGates === "every_gate",
    "a row needed your answer": asked.length > 0,
    "the output was not valid at first": production.wasRepeated,
    "a row conflicts with the ledger": rows.some(isConflict),
    "it was redone at your request": production.wasRevised,
    "it was written before this run": production.wasAdopted,
  });
}

export function hasEscalation({ rows }: WalkedRows): boolean {
  return rows.some(({ disposition }) => disposition === "escalate" || disposition === "refute");
}

export function hasRowAboveLow({ rows }: WalkedRows): boolean {
  return rows.some(({ impact }) => impact !== "low");
}

export function markLedger(flow: Flow, entry: Entry<LedgerMark>): LedgerMark {
  return flow.observe(entry, () => {
    const { constraints, decisions, questions } = loadLedger(flow.feature.path);
    const ids = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
    return {
      constraints: ids(constraints),
      dropped: ids(constraints.filter(({ status }) => status === "dropped")),
      openQuestions: ids(questions.filter(({ status }) => status === "open")),
      scopeDecisions: ids(decisions.filter(({ text }) => /^\W*scope:/i.test(text))),
      blocking: ids(constraints.filter(({ status, note }) => status === "open" && /^\W*blocking/i.test(note))),
    };
  });
}

/** A dropped constraint triggers no reviewer, so an implementer must not drop one unseen. */
export function listLedgerSignals(before: LedgerMark, after: LedgerMark): string[] {
  return pickSignals({
    "a constraint was added": hasNew(before.constraints, after.constraints),
    "a constraint was dropped": hasNew(before.dropped, after.dropped),
  });
}

export function hasNew(before: string[], after: string[]): boolean {
  return after.some((id) => !before.includes(id));
}
