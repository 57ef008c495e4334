// What a gate shows of the ledger, and what a person can change in it there.
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { changeLedger, type LedgerChange, loadLedger } from "@gatewright/ledger";
import { listOpenQuestions, listWithdrawnProposals } from "@gatewright/ledger/internal";
import { locate } from "../feature/files.js";
import { listSome } from "../verify/verification.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

type Statuses = NonNullable<Value<"gateClosed">>;

/** Each row's status by its id. */
export function readStatuses(feature: FeatureFolder): Statuses {
  const { constraints, decisions, questions } = loadLedger(feature.path);
  return Object.fromEntries([
    ...[...constraints, ...questions].map(({ id, status }) => [id, status ?? ""]),
    ...decisions.map(({ id }) => [id, ""]),
  ]);
}

export function describeLedger({ feature, trace }: Flow): string[] {
  const { constraints, decisions, questions } = loadLedger(feature.path);
  const seen = trace.ledgerAtLastGate;
  const changes = [...constraints, ...decisions, ...questions].flatMap((row) => {
    const [before, status] = [seen?.[row.id], "status" in row ? (row.status ?? "") : ""];
    if (seen === null || before === status) return [];
    return `${row.id} ${before === undefined ? "is new" : `was ${before}, and is ${status}`}: ${row.text}`;
  });
  const proposals = [...trace.proposals.values()].map(({ id, status, note, by }) => {
    const text = constraints.find((row) => row.id === id)?.text;
    return `${id} (${text}): ${by} wants it ${status}${note ? `: ${note}` : ""}`;
  });
  const open = listOpenQuestions(questions).map(({ id, text }) => `${id}: ${text}`);
  const list = (title: string, lines: string[], limit?: number): string[] =>
    lines.length === 0 ? [] : [title, ...listSome(lines, limit)];
  return [
    ...list("In the ledger since the last gate:", changes),
    ...list("Approving also changes these constraints, which a person made:", proposals, proposals.length),
    ...list("Open questions:", open),
  ];
}

export function* recordChanges(flow: Flow, key: Key, changes: LedgerChange[]): Work<void> {
  if (changes.length === 0) return;
  const keyed = changes.map((change, index) => ({
    ...change,
    key: `run ${flow.setting.records.run} ${key}${index === 0 ? "" : ` ${index}`}`,
  }));
  yield* flow.once(ENTRIES.recorded(key), "Write to the ledger", () => changeLedger(flow.feature.path, keyed));
}

/** What agents propose that only a person can grant, by each constraint's id. Code has seen the fix of the `fixed`. */
export function listContested({ trace }: Flow, fixed: string[] = []): Map<string, string> {
  const contested = [...trace.proposals.values()].filter(
    ({ id, status }) => status !== "resolved" || !fixed.includes(id),
  );
  return new Map(
    contested.map(({ id, status, by }) => [id, `${id}, a person's constraint, which ${by} wants ${status}`]),
  );
}

/** Applies what agents have proposed for the constraints that a person made. */
export function* applyProposals(flow: Flow, key: Key): Work<void> {
  const changes = [...flow.trace.proposals.values()].map((each) => ({ type: "set" as const, ...each }));
  flow.trace.proposals.clear();
  yield* recordChanges(flow, key, changes);
}

/** A person who takes a proposal out of its artifact has refused it. */
export function dropWithdrawnProposals(flow: Flow, key: Key, edited: string[]): void {
  const { feature, trace } = flow;
  if (trace.proposals.size === 0) return;
  const withdrawn = flow.observe(ENTRIES.withdrawnProposals(key), () =>
    edited.flatMap((file) => listWithdrawnProposals(locate(feature, file), [...trace.proposals.values()])),
  );
  for (const id of withdrawn) trace.proposals.delete(id);
}

/** Drops the proposals that the reply names. Returns what to tell the person. */
export function rejectProposals({ trace }: Flow, reply: string): string[] {
  const ids = reply.toUpperCase().match(/C\d+/g) ?? [];
  const dropped = ids.filter((id) => trace.proposals.delete(id));
  return [dropped.length > 0 ? `${dropped.join(", ")} will stay unchanged.` : `"${reply}" names no proposed change.`];
}

/** The reply is `Q1 the answer`, or the answer alone if one question is open. Returns what to tell the person. */
export function* answerQuestion(flow: Flow, key: Key, reply: string): Work<string[]> {
  const { feature } = flow;
  const found = flow.observe(ENTRIES.questionToAnswer(key), () => {
    const { constraints, questions } = loadLedger(feature.path);
    const open = listOpenQuestions(questions);
    const [, named, rest] = /^(Q\d+)\b[\s:.,=—–-]*(.*)$/is.exec(reply) ?? [];
    const question =
      named === undefined && open.length === 1 ? open[0] : open.find(({ id }) => id === named?.toUpperCase());
    const text = rest ?? reply;
    if (question === undefined || text === "") return null;
    const waits = new RegExp(`^BLOCKING\\W+see ${question.id}\\b`);
    const blocked = constraints.filter(({ status, note }) => status === "open" && waits.test(note));
    return { id: question.id, text, blocked };
  });
  if (found === null)
    return [`Not recorded: "${reply}". Begin with the id of an open question, as in "answer: Q1 yes".`];
  const { id, text, blocked } = found;
  yield* recordChanges(flow, key, [
    { type: "answer", id, text },
    ...blocked.map(
      (row) => ({ type: "set", id: row.id, status: "resolved", note: `${row.note}; answered: ${text}` }) as const,
    ),
  ]);
  return [`${id} is answered. Later agents will read that; to have this phase redone with it, request changes.`];
}
