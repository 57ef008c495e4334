import type { Answer } from "../model/lead-state.js";
import { keyOf, normalize, type Problem } from "../model/observation.js";
import type { Gap } from "../model/step-report.js";

/** A test run that broke down is no gap in the feature: nothing is known until it is mended. */
export function canBeAccepted({ field }: Pick<Problem, "field">): boolean {
  return !/^test\.(prepare|command|junit|coverage)$/.test(field);
}

/** A gap covers the value that was accepted. Another value in the same place is a new mismatch. */
export function isAccepted(problem: Pick<Problem, "layer" | "field" | "found">, gaps: Gap[]): boolean {
  if (!canBeAccepted(problem)) return false;
  const key = keyOf(problem);
  const found = normalize(problem.found);
  return gaps.some((gap) => keyOf(gap) === key && (gap.found === null || normalize(gap.found) === found));
}

/** What becomes of a problem on which a person has spoken. `answers` are oldest first. */
export function applyAnswers(problem: Problem, answers: Answer[], turn: number): Problem[] {
  const answer = answers.findLast(({ key }) => key === keyOf(problem));
  if (answer === undefined || answer.kind === "accept" || problem.outcome === "mismatch") return [problem];
  const isCurrent = answer.turn === turn;
  if (answer.kind === "fixed") return problem.outcome === "concern" && problem.takenOnTrust ? [] : [problem];
  if (answer.layer === null)
    return [problem.outcome === "concern" ? { ...problem, why: askForLayer(answer) } : problem];
  // For one turn the instruction itself is the task.
  if (isCurrent || (problem.outcome === "concern" && problem.takenOnTrust)) return [];
  if (problem.outcome === "task") return [problem];
  return [{ ...problem, outcome: "mismatch", layer: answer.layer, source: `the instruction on ${answer.id}` }];
}

function askForLayer({ id }: Answer): string {
  return `The instruction names no layer to follow it. Give it again with one in front, as in "${id}: backend: …".`;
}
