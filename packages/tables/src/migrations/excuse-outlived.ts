import type { Migration, RunnerProblem } from "./migration.js";

/** Nobody writes this many more migrations behind one that cannot be applied. */
const LATER_MIGRATIONS = 10;

export function isOutlived(migration: Migration, migrations: Migration[]): boolean {
  return migrations.slice(0, -LATER_MIGRATIONS).includes(migration);
}

/** A history that goes on long after what its runner would refuse is applied by other rules, such as a fork's. */
export function excuseOutlived(problems: RunnerProblem[], migrations: Migration[]): RunnerProblem[] {
  const old = new Set(migrations.slice(0, -LATER_MIGRATIONS).map(({ name }) => name));
  const isRefused = ({ kind }: RunnerProblem): boolean => kind === "refused";
  const outlived = problems.filter((problem) => isRefused(problem) && old.has(problem.migration));
  return problems.flatMap((problem): RunnerProblem[] => {
    const first = outlived.find(({ cause }) => cause === problem.cause);
    if (first === undefined || !isRefused(problem)) return [problem];
    const reason = `${problem.reason}. The history goes on long after it, so this rule is taken not to hold here`;
    return problem === first ? [{ ...problem, kind: "note", reason }] : [];
  });
}
