// Sentences for people. Nothing reads them back, so they can change.

import { FILES } from "@gatewright/artifacts/internal";
import { listSome } from "@gatewright/project";
import type { TestSummary } from "@gatewright/tests";
import type { HumanAnswer } from "./lead-state.js";
import { describePlace, type Mismatch, type Passed } from "./observation.js";
import type { HumanRow } from "./step-report.js";

export function describeDifference({ expected, found }: Pick<Mismatch, "expected" | "found">): string {
  return `expected ${expected}; found ${found}`;
}

export function describeSubject({ layer, field }: Pick<HumanRow, "layer" | "field">): string {
  return `${layer ?? "project"}, ${field}`;
}

export function describeFix(mismatch: Mismatch, instruction: HumanAnswer | undefined): string {
  const { field, detail, source } = mismatch;
  const place = describePlace(mismatch);
  return [
    instruction === undefined ? "" : `${describeInstruction(instruction)} — `,
    `${field}: ${describeDifference(mismatch)}`,
    detail ? ` (${detail})` : "",
    place === null ? "" : `, \`${place}\``,
    ` (contract: ${source})`,
  ].join("");
}

export function describeInstruction({ text, change }: HumanAnswer): string {
  return `a person's instruction: ${text}${change === null ? "" : ` (${change})`}`;
}

export function describeTests({
  total,
  passed,
  failed,
  skipped,
  coverage,
  exitCode,
  rung,
  rungDetail,
}: TestSummary): string {
  const counts = total === null ? `exit code ${exitCode}` : `${passed} of ${total} passed`;
  const facts = [
    exitCode === null ? "not run to the end" : counts,
    failed ? `${failed} failed` : "",
    skipped ? `${skipped} skipped` : "",
    coverage === null ? "" : `coverage ${coverage}%${rung === "related" ? " (carried over)" : ""}`,
  ];
  return `${facts.filter((fact) => fact !== "").join(", ")}; scope: ${rung} (${rungDetail})`;
}

export function describeOpen(questions: string[]): string {
  return questions.length === 0 ? "none" : `${listSome(questions)} — see ${FILES.questions}`;
}

export function describeJudged(evidence: string | undefined): Pick<Passed, "evidence" | "isJudged"> {
  return { evidence: evidence ? `judged: ${evidence}` : "judged", isJudged: true };
}
