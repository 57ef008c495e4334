import { isBlocked, listOpenItems, readSummary } from "../feature/gate-facts.js";
import { describeVerification, listVerificationSignals } from "../verify/verification.js";
import type { Flow } from "../workflow/flow.js";
import { describeLedger } from "./gate-ledger.js";
import type { Gate } from "./hold-gate.js";
import { nameRow } from "./row-question.js";
import type { WalkedRows } from "./walk-rows.js";

/** Once their rows are answered, these gates recommend approval whatever the artifact's status says. */
const SETTLED_BY_ROWS = ["triage", "requirements", "plan", "review"];

export function describeGate(flow: Flow, gate: Gate, { rows }: WalkedRows, extras: string[]): string {
  const { feature, trace } = flow;
  const summaries = gate.files.flatMap((file) => [file, ...readSummary(feature, file).map((line) => `  ${line}`)]);
  const counts = `Rows answered: ${rows.length}. Open questions: ${listOpenItems(feature).questions.length}.`;
  return [
    ...summaries,
    ...(gate.notes ?? []),
    ...(trace.verification ? describeVerification(trace.verification) : []),
    ...describeLedger(flow),
    counts,
    ...extras,
  ].join("\n");
}

export function recommendOption(flow: Flow, gate: Gate, { rows }: WalkedRows): string {
  if (rows.some(({ disposition }) => disposition === "refute")) return "stop";
  const isBlockedByFile =
    !SETTLED_BY_ROWS.includes(gate.phase) && gate.files.some((file) => isBlocked(flow.feature, file));
  if (isBlockedByFile && gate.offers.includes("request-changes")) return "request-changes";
  if (!gate.isHeldBack && listVerificationSignals(flow).length === 0) return "approve";
  // At a later gate, a request for changes would go to an agent that writes no code.
  if (gate.phase === "implementation" && gate.offers.includes("request-changes")) return "request-changes";
  return gate.offers.includes("fix") ? "fix" : "stop";
}

/** For the log. */
export function describeWalk({ rows, asked, offRecommendation }: WalkedRows): string {
  const list = (ids: string[]): string => ids.join(", ") || "none";
  const unasked = rows.filter((row) => row.disposition === "accept" && !asked.includes(nameRow(row))).map(nameRow);
  return `auto-accepted: ${list(unasked)}${asked.length > 0 ? `; off-recommendation: ${list(offRecommendation)}` : ""}`;
}
