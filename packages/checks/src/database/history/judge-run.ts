import { type BuiltSchema, type Failure, listNames, type RunnerProblem } from "@gatewright/tables/internal";
import type { Notice } from "../../point.js";
import { createPoint, mismatch, observed, type Point, type Result, unchecked } from "../../point.js";
import { aboutPart, aboutTable } from "../subjects.js";
import { createNotice, report } from "./fault.js";
import type { FeatureScope } from "./feature-scope.js";

/** Whether the migrations apply: in our engine, and by the rules of their runner. */
export function judgeRun(
  { engine, source, problems, gaps, failure }: BuiltSchema,
  scope: FeatureScope,
): (Point | Notice)[] {
  const byName = new Map(source.migrations.map((migration) => [migration.name, migration]));
  const fromRunner = problems.map((problem) => {
    const { cause, migration, reason, place, files } = problem;
    const subject = aboutPart(scope.about("migration", byName.get(migration) ?? migration), "runner", cause, { cause });
    const expected = `a migration that ${source.runner.name} applies`;
    return report(
      { subject, expected, found: reason, difference: { expected: "applies", found: files }, place },
      isBlamed(problem, scope),
    );
  });
  // Of history, only what the contract states counts, and those points say so themselves.
  const fromGaps = gaps.map(({ migration: name, reason, place }) => {
    const migration = byName.get(name);
    const subject = scope.about("migration", migration ?? name);
    const text = `a statement of ${name} was not run as written: ${reason}`;
    return migration !== undefined && scope.owns(migration)
      ? createPoint(subject, unchecked(text))
      : createNotice(subject, text, place);
  });
  if (failure === null) return [...fromRunner, ...fromGaps];

  const { name, up } = failure.migration;
  const names = listNames(up.statements.findLast(({ line }) => line <= (failure.place.line ?? 0))?.sql ?? "");
  const table =
    scope.tables.find((stated) => names.some((word) => scope.findTable(word) === stated)) ?? scope.tables[0];
  const subject = aboutPart(aboutTable(table?.name ?? "migrations"), "migration", `migration ${name}`, {
    migration: name,
  });
  return [
    ...fromRunner,
    ...fromGaps,
    createPoint(
      subject,
      judgeFailure(failure, `a migration that applies${engine.server ? ` in ${engine.server.name}` : ""}`),
      observed(failure.place),
    ),
  ];
}

export function judgeFailure({ message, excuse }: Failure, expected: string): Result {
  if (excuse !== null) return unchecked(`${message} (${excuse})`);
  return mismatch(expected, message, { expected: "applies", found: { error: message } });
}

function isBlamed({ kind, files, cause }: RunnerProblem, scope: FeatureScope): boolean {
  if (kind === "note") return false;
  // A file that is listed and missing is in nobody's changes, and stops every database.
  return (
    files.some((file) => scope.ownsFile(file)) || (kind === "refused" && (!scope.isKnown || cause === "missing-file"))
  );
}
