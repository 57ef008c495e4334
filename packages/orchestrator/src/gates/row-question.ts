import type { Question, QuestionOption } from "@gatewright/agents";
import { type Cause, type Choice, FILES, readCause } from "@gatewright/artifacts/internal";
import { isQuestionRow } from "@gatewright/ledger/internal";
import type { GateRow } from "../feature/gate-facts.js";
import type { Value } from "../workflow/entries.js";

type SettledRow = Value<"settledRows">["rows"][number];

const OPTIONS = {
  accept: { id: "accept", description: "Take it as it is" },
  mitigate: { id: "mitigate", description: "Make the proposed fix binding" },
  resolve: { id: "resolve", description: "Make a fix of your own binding", input: { label: "the fix" } },
  defer: { id: "defer", description: "Record it for later" },
  escalate: { id: "escalate", description: "Keep it open, as a blocking question" },
  refute: { id: "refute", description: "The issue's premise is wrong" },
  answer: { id: "answer", description: "Answer it", input: { label: "the answer" } },
} satisfies Record<string, QuestionOption>;

export function isPremise({ description }: SettledRow): boolean {
  return /^\W*premise refutation/i.test(description);
}

export function isDivergence({ description }: SettledRow): boolean {
  return /^\W*contract divergence/i.test(description);
}

export function isConflict({ description }: SettledRow): boolean {
  return /^\W*(constraint|decision) conflict/i.test(description);
}

export function isSerious({ impact }: GateRow): boolean {
  return impact === "critical" || impact === "high";
}

/** `04/I1`: row ids repeat from file to file, and an `--answer` must not land on the wrong one. */
export function nameRow({ file, id }: SettledRow): string {
  return `${file === FILES.plan ? "plan" : file.split("-")[0]}/${id}`;
}

const BY_CAUSE: Record<Exclude<Cause, "work">, Choice> = {
  extra: "escalate",
  issue: "escalate",
  design: "escalate",
  unsure: "escalate",
  environment: "escalate",
  "pre-existing": "defer",
  taste: "accept",
};

/** What the cause of a review's row calls for. Null where the work is at fault, or no cause is given. */
export function chooseByCause({ file, description }: GateRow): Choice | null {
  const cause = /^0[45]-/.test(file) ? readCause(description) : null;
  return cause === null || cause === "work" ? null : BY_CAUSE[cause];
}

export function recommendChoice(row: GateRow): Choice | "answer" {
  if (isQuestionRow(row)) return "answer";
  if (isPremise(row)) return "refute";
  const byCause = chooseByCause(row);
  if (byCause !== null) return byCause;
  if (row.fix === "" || /no mitigation proposed/i.test(row.fix)) return "escalate";
  return isSerious(row) ? "mitigate" : "accept";
}

export function createRowQuestion(key: string, row: GateRow): Question {
  const { accept, mitigate, resolve, defer, escalate, refute, answer } = OPTIONS;
  // No layer can build against a contract that is in dispute, so a divergence cannot stay open.
  const usual = [accept, mitigate, resolve, defer, ...(isDivergence(row) ? [] : [escalate])];
  const options: QuestionOption[] = isPremise(row)
    ? [refute, accept, escalate]
    : isQuestionRow(row)
      ? [answer, accept, mitigate, { ...answer, id: resolve.id, description: "The same as answer" }, defer, escalate]
      : usual;
  const heading = `${row.file}, ${row.id}${row.impact === null ? "" : ` (${row.impact})`}: ${row.description}`;
  return {
    id: nameRow(row),
    key,
    text: row.fix === "" ? heading : `${heading}\nProposed: ${row.fix}`,
    options,
    recommended: options.find(({ id }) => id === recommendChoice(row))?.id,
  };
}
