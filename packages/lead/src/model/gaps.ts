import { isDeepStrictEqual } from "node:util";
import { statesValue } from "./first-release-gaps.js";
import { isProblem, keyOf, normalize, type Observation, type Problem } from "./observation.js";
import type { OpenRow } from "./row-formats.js";
import type { Gap, StepReport } from "./step-report.js";

/** A test run that broke down is no gap in the feature: nothing is known until it is mended. */
export function canBeAccepted({ field }: Pick<Problem, "field">): boolean {
  return !/^test\.(prepare|command|junit|coverage)$/.test(field);
}

/** A gap covers the value that was accepted. Another value in the same place is a new mismatch. */
export function isAccepted(problem: Omit<OpenRow, "id">, gaps: Gap[]): boolean {
  if (!canBeAccepted(problem)) return false;
  return gaps.some((gap) => {
    if (gap.rule !== null) return gap.rule === problem.rule && isDeepStrictEqual(gap.args, problem.args);
    // The row says nothing of the tree that it was for.
    if (problem.rule === "exit-code" || keyOf(gap) !== keyOf(problem)) return false;
    if (gap.found === null || normalize(gap.found) === normalize(problem.found)) return true;
    return problem.args.found !== undefined && statesValue(gap.found, problem.args.found, problem.layer === "database");
  });
}

/** An exit code that was accepted without its tree holds while the code stays as the last failing run saw it. */
export function bindExitCodeGaps(gaps: Gap[], observations: Observation[], last: StepReport | null): Gap[] {
  const problem = observations.filter(isProblem).find(({ rule }) => rule === "exit-code");
  if (problem === undefined || !last?.tests?.exitCode) return gaps;
  const raised = [...last.mismatches, ...last.needsHuman].find(({ field }) => field === problem.field);
  return gaps.map((gap) => {
    const isSame = gap.rule === null && gap.field === problem.field && (gap.found ?? problem.found) === problem.found;
    return isSame && (raised === undefined || raised.id === gap.id)
      ? { ...gap, rule: problem.rule, args: problem.args }
      : gap;
  });
}
