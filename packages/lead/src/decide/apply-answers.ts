import type { HumanAnswer } from "../model/lead-state.js";
import { keyOf, type Problem } from "../model/observation.js";

/** What becomes of a problem on which a person has spoken. `answers` are oldest first. */
export function applyAnswers(problem: Problem, answers: HumanAnswer[], turn: number): Problem[] {
  const answer = answers.findLast(({ key }) => key === keyOf(problem));
  if (answer === undefined || answer.kind === "accept" || problem.outcome === "mismatch") return [problem];
  const isCurrent = answer.turn === turn;
  if (answer.kind === "fixed") return problem.outcome === "concern" && problem.closedByAnswer ? [] : [problem];
  if (answer.layer === null)
    return [problem.outcome === "concern" ? { ...problem, why: askForLayer(answer) } : problem];
  // For one turn the instruction itself is the task.
  if (isCurrent || (problem.outcome === "concern" && problem.closedByAnswer)) return [];
  if (problem.outcome === "task") return [problem];
  return [{ ...problem, outcome: "mismatch", layer: answer.layer, source: `the instruction on ${answer.id}` }];
}

function askForLayer({ id }: HumanAnswer): string {
  return `The instruction names no layer to follow it. Give it again with one in front, as in "${id}: backend: …".`;
}
