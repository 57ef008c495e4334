import type { Leftovers, Migration, SchemaFact, SchemaSource, Step } from "@gatewright/tables/internal";
import type { Notice } from "../../point.js";
import { createPoint, mismatch, observed, type Point, passed, type Result, unchecked } from "../../point.js";
import { createNotice } from "./fault.js";
import type { FeatureScope } from "./feature-scope.js";
import { judgeFailure } from "./judge-run.js";

const MAX_LISTED = 4;
const RESTORES = "a rollback that restores the schema";
const ENUM = /^(type \S+) \((.*)\)$/;

export function needsRollbackTried(migration: Migration, scope: FeatureScope): boolean {
  if (scope.isKnown) return scope.owns(migration);
  return scope.asksForRollbacks || scope.findChanged(migration) !== undefined;
}

export function judgeRollbacks(steps: Step[], scope: FeatureScope): (Point | Notice)[] {
  return steps
    .filter(({ migration }) => needsRollbackTried(migration, scope))
    .flatMap(({ migration, rollback }): (Point | Notice)[] => {
      const subject = scope.about("rollback", migration);
      const isAsked = scope.asksForRollbacks && scope.findChanged(migration) !== undefined;
      if (rollback === undefined && !migration.expectsRollback && !isAsked) return [];
      const { file, line } =
        rollback !== undefined && "place" in rollback ? rollback.place : (migration.down ?? migration.up);
      const place = { file, line: file === null ? null : line };
      const result =
        rollback === undefined
          ? judgeAbsence(migration)
          : "place" in rollback
            ? judgeFailure(rollback, RESTORES)
            : judgeLeftovers(rollback);
      if (result.outcome === "passed" || scope.isKnown || scope.asksForRollbacks)
        return [createPoint(subject, result, observed(place))];
      const detail =
        result.outcome === "mismatch"
          ? `does not restore the schema: ${result.found}`
          : `is not proven: ${result.reason}`;
      return [
        createNotice(
          subject,
          rollback === undefined ? `${migration.name} has no rollback` : `the rollback of ${migration.name} ${detail}`,
          place,
        ),
      ];
    });
}

/** A project's own command is only ever run forwards. */
export function listUntried({ config, codeFiles }: SchemaSource, scope: FeatureScope): Point[] {
  if (!scope.asksForRollbacks || (config.migrate === undefined && codeFiles.length === 0)) return [];
  return [
    createPoint(scope.about("rollback", "in code"), unchecked("the rollbacks of migrations in code are not run")),
  ];
}

function judgeLeftovers(all: Leftovers): Result {
  const grown = all.leaves.flatMap((left) =>
    all.loses.filter((lost) => isLongerEnum(left, lost)).flatMap((lost) => [left, lost]),
  );
  const [leaves = [], loses = []] = [all.leaves, all.loses].map((facts) =>
    facts.filter((fact) => !grown.includes(fact)),
  );
  const found = [listFacts("leaves", leaves), listFacts("loses", loses)].filter((text) => text !== "").join("; ");
  const listTexts = (facts: SchemaFact[]): string[] => facts.map(({ text }) => text).sort();
  if (found !== "")
    return mismatch(RESTORES, found, {
      expected: "restored",
      found: { leaves: listTexts(leaves), loses: listTexts(loses) },
    });
  if (grown[0] !== undefined)
    return unchecked(`it leaves ${grown[0].text}, but PostgreSQL cannot drop a value of an enum`);
  return passed("the schema is as it was before the migration");
}

function isLongerEnum(left: SchemaFact, lost: SchemaFact): boolean {
  const [[, name, values = ""] = [], [, oldName, oldValues = ""] = []] = [left, lost].map(
    ({ text }) => ENUM.exec(text) ?? [],
  );
  return (
    name !== undefined && name === oldName && oldValues.split(", ").every((value) => values.split(", ").includes(value))
  );
}

function judgeAbsence({ up }: Migration): Result {
  if (up.file === null) return unchecked("a printed schema has no rollbacks to run");
  return mismatch("a rollback", "none", { expected: "rollback", found: null });
}

/** A whole table stands for its columns, constraints and indexes. */
function listFacts(verb: string, facts: SchemaFact[]): string {
  const isTable = ({ text }: SchemaFact): boolean => text.startsWith("table ");
  const wholeTables = new Set(facts.filter(isTable).map(({ table }) => table));
  const texts = facts
    .filter((fact) => isTable(fact) || !wholeTables.has(fact.table))
    .map(({ text }) => text.replaceAll(/\s+/g, " "))
    .sort();
  if (texts.length === 0) return "";
  const rest = texts.length > MAX_LISTED ? ` and ${texts.length - MAX_LISTED} more` : "";
  return `${verb} ${texts.slice(0, MAX_LISTED).join(", ")}${rest}`;
}
