// What each choice at a gate adds to the ledger.

import { GatewrightError, type QuestionRow } from "@gatewright/artifacts";
import {
  type Category,
  CHOICE_LABELS,
  type Choice,
  type DispositionRow,
  hasPrefix,
} from "@gatewright/artifacts/internal";
import { applyChanges, changeLedger, type WriteOptions } from "./change-ledger.js";
import type { ChangeResult, LedgerChange } from "./changes.js";
import { appendFinding } from "./findings-file.js";
import { loadLedger, loadTable } from "./ledger.js";
import { writeMustNote } from "./must-note.js";
import type { Phase } from "./phases.js";

export interface Disposing extends WriteOptions {
  row: DispositionRow;
  /** What the person chose, and what the cell will say. They differ for an escalation that is answered. */
  choice: Choice;
  disposition: Choice;
  category?: Category;
  phase: Phase;
  key: string;
}

type Writer = (featurePath: string, disposing: Disposing) => Promise<ChangeResult[]>;

const WRITERS: Record<Choice, Writer> = { accept, mitigate, defer, escalate: block, refute: block };

/** These categories switch whole reviews on, so a gate must not be the first to declare one. */
const DECLARED_ELSEWHERE: Category[] = ["ACCESSIBILITY", "PRIVACY", "COMPLIANCE"];

/** A row of an artifact's own Open Questions, which has no Impact and no fix. */
export function isQuestionRow({ id, impact }: Pick<DispositionRow, "id" | "impact">): boolean {
  return impact === null && /^Q/i.test(id);
}

/** The answer goes into the ledger's questions, where later phases read it. It binds nobody to a fix. */
export function writeAnswer(featurePath: string, disposing: Disposing, answer: string): Promise<ChangeResult[]> {
  const { row, phase, key } = disposing;
  const escalated = { ...disposing, row: { ...row, fix: answer }, disposition: "mitigate" } as const;
  const closing = row.disposition === "escalate" ? listClosingChanges(featurePath, escalated) : [];
  const twin = loadTable(featurePath, "questions").find(
    ({ text, status }) => status === "open" && text === row.description,
  );
  const change: LedgerChange =
    twin === undefined
      ? {
          type: "add-question",
          text: row.description,
          status: "answered",
          answer,
          answeredBy: "human",
          by: phase.author,
          key,
        }
      : { type: "answer", id: twin.id, text: answer };
  return changeLedger(featurePath, closing.length > 0 ? closing : [change], disposing);
}

export async function writeDispositionRows(featurePath: string, disposing: Disposing): Promise<ChangeResult[]> {
  const { category, row, disposition } = disposing;
  if (category !== undefined && DECLARED_ELSEWHERE.includes(category)) {
    const isDeclared = loadTable(featurePath, "constraints").some(
      (each) => each.category === category && each.status !== "dropped",
    );
    const hint = `Declare it first: gatewright ledger add FEATURE constraint TEXT --category ${category}`;
    if (!isDeclared)
      throw new GatewrightError("undeclared-category", `No constraint of this feature is ${category} yet.`, { hint });
  }
  const closing = row.disposition === "escalate" ? listClosingChanges(featurePath, disposing) : [];
  return [
    ...(await WRITERS[disposition](featurePath, disposing)),
    ...(await changeLedger(featurePath, closing, disposing)),
  ];
}

async function accept(
  featurePath: string,
  { row: { description }, phase, key, dryRun }: Disposing,
): Promise<ChangeResult[]> {
  const old = /contradicts\W+(D\d+)/i.exec(description)?.[1]?.toUpperCase();
  if (old === undefined || !hasPrefix(description, "Decision conflict")) return [];
  const cited = description.match(/\bD\d+\b/g) ?? [];
  return applyChanges(featurePath, [{ type: "supersede", old, cited, text: description, by: phase.author, key }], {
    dryRun,
  });
}

function mitigate(featurePath: string, disposing: Disposing): Promise<ChangeResult[]> {
  const { row, choice, phase, category, key } = disposing;
  const text = /^$|^no mitigation proposed/i.test(row.fix) ? `Address: ${row.description}` : row.fix;
  const wasEscalated = choice === "escalate" || row.disposition === "escalate";
  const note = `${writeMustNote({ phase: phase.token, rowId: row.id })}${wasEscalated ? ` (escalated, answered: ${text})` : ""}`;
  return changeLedger(
    featurePath,
    [{ type: "add-constraint", text, category, source: describeSource(disposing), note, key }],
    disposing,
  );
}

async function defer(featurePath: string, disposing: Disposing): Promise<ChangeResult[]> {
  const { row, phase, key, dryRun } = disposing;
  const origin = `${phase.token} ${row.id}`;
  const text = `${row.description} (deferred risk, from ${origin})`;
  const change = { type: "add-question", text, status: "deferred", by: phase.author, key } as const;
  const [question] = (await changeLedger(featurePath, [change], disposing)) as [ChangeResult];
  if (!dryRun) await appendFinding(featurePath, { row, origin, question: question.id });
  return [question];
}

/** The two rows name each other, so the constraint gets its full note last. */
async function block(featurePath: string, disposing: Disposing): Promise<ChangeResult[]> {
  const { row, disposition, phase, category, key, dryRun } = disposing;
  const premise = disposition === "refute" ? "premise, " : "";
  const add: LedgerChange = {
    type: "add-constraint",
    text: row.description,
    category,
    source: describeSource(disposing),
    note: "BLOCKING",
    key,
  };
  const ask = (id: string): LedgerChange => ({
    type: "add-question",
    text: `${row.description} (${premise}blocks ${id})`,
    by: phase.author,
    key,
  });
  await changeLedger(featurePath, [ask("")], { dryRun: true });
  const [constraint] = (await changeLedger(featurePath, [add], disposing)) as [ChangeResult];
  const [question] = (await changeLedger(featurePath, [ask(constraint.id)], disposing)) as [ChangeResult];
  const note = `BLOCKING — ${premise}see ${question.id}`;
  if (!dryRun)
    await changeLedger(featurePath, [{ type: "set", id: constraint.id, status: "open", note, key: `${key}:note` }]);
  return [constraint, question];
}

/** A later choice answers what the escalation left open. */
function listClosingChanges(featurePath: string, { row, disposition }: Disposing): LedgerChange[] {
  const { constraints, questions } = loadLedger(featurePath);
  const blocking = constraints.findLast(({ text, note }) => text === row.description && note.startsWith("BLOCKING"));
  // By its text too: after a kill in the middle of a refutation, the note already names the new question.
  const isEscalation = ({ id, text }: QuestionRow): boolean =>
    text === `${row.description} (blocks ${blocking?.id})` ||
    id === /^BLOCKING\W+see (Q\d+)/.exec(blocking?.note ?? "")?.[1];
  const question = questions.find((each) => each.status === "open" && isEscalation(each));
  const text = disposition === "mitigate" && row.fix !== "" ? row.fix : CHOICE_LABELS[disposition];
  const changes: LedgerChange[] = question === undefined ? [] : [{ type: "answer", id: question.id, text }];
  // A refuted premise keeps the constraint open, under a question of its own.
  if (blocking?.status !== "open" || disposition === "refute") return changes;
  return [
    ...changes,
    { type: "set", id: blocking.id, status: "resolved", note: `${blocking.note}; answered: ${text}` },
  ];
}

/** With the file that the row names, which a fix pass needs to find the owner. */
function describeSource({ row, phase }: Disposing): string {
  const place = row.location || /[\w@./[\]-]{1,200}\.\w+:\d+/.exec(row.description)?.[0];
  return place ? `${phase.author}, ${place}` : phase.author;
}
