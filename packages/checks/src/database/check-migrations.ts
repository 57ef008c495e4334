import type { SchemaSource } from "@gatewright/tables/internal";
import {
  applyStatements,
  type Engine,
  explainFailure,
  type Failure,
  joinStatements,
  listNames,
  type Migration,
  type SchemaFact,
  type Script,
  tryStatements,
  withoutTrace,
} from "@gatewright/tables/internal";
import {
  createPoint,
  mismatch,
  observed,
  type Place,
  type Point,
  passed,
  type Result,
  type Subject,
  unchecked,
} from "../point.js";
import { aboutPart, aboutTable } from "./subjects.js";

export interface MigrationRun {
  points: Point[];
  /** Why the schema is incomplete. Null when every migration was applied. */
  stopped: string | null;
}

interface Contract {
  tables: string[];
  asksForRollbacks: boolean;
}

const MAX_LISTED = 4;
const RESTORES = "a rollback that restores the schema";
const CHANGED_TABLE =
  /^(?:create|alter|drop) (?:\w+ ){0,2}?(?:table|(?:index|trigger|policy)\b.*? on) (?:if (?:not )?exists )?(?:only )?(\S+)/;

/**
 * Applies the migrations. Each rollback is tried straight after its migration and then taken back, so a broken one
 * casts no blame on the others.
 */
export async function checkMigrations(engine: Engine, source: SchemaSource, contract: Contract): Promise<MigrationRun> {
  const points: Point[] = [];
  for (const migration of source.migrations) {
    const { up, down } = migration;
    const readFacts = down && (await engine.watchSchema(joinStatements([up, down])));
    const before = (await readFacts?.()) ?? [];
    const failure = await applyStatements(engine, up.statements);
    if (failure !== null) {
      const names = listNames(failure.statement.sql);
      const table = contract.tables.find((name) => names.includes(bareName(name))) ?? contract.tables[0] ?? "";
      const result = judgeFailure(failure, source, "a migration that applies");
      points.push(createPoint(aboutMigration(table, "migration", migration), result, observed(failure.place)));
      const cause = result.outcome === "unchecked" ? result.reason : failure.message;
      return { points, stopped: `migration ${migration.name} could not be applied: ${cause}` };
    }
    const changed = listChangedTables(up);
    const ours = contract.tables.find((name) => changed.includes(bareName(name)));
    const subject = aboutMigration(ours ?? changed[0] ?? contract.tables[0] ?? "", "rollback", migration);
    if (down !== null && readFacts !== null) {
      const after = await withoutTrace(
        engine,
        async () => (await tryStatements(engine, down.statements)) ?? readFacts(),
      );
      const point = Array.isArray(after)
        ? createPoint(subject, judgeRollback(before, after), observed(placeOf(down)))
        : createPoint(subject, judgeFailure(after, source, RESTORES), observed(after.place));
      points.push(point);
    } else if (migration.expectsRollback || (contract.asksForRollbacks && ours !== undefined)) {
      points.push(createPoint(subject, judgeAbsence(migration), observed(placeOf(up))));
    }
  }
  return { points, stopped: null };
}

function aboutMigration(table: string, rule: string, { name }: Migration): Subject {
  return aboutPart(aboutTable(table), rule, `${rule} ${name}`, { migration: name });
}

function listChangedTables({ statements }: Script): string[] {
  return statements.flatMap(
    ({ sql }) => CHANGED_TABLE.exec(listNames(sql.replaceAll(/[\w"]+\./g, "")).join(" "))?.[1] ?? [],
  );
}

function judgeRollback(before: SchemaFact[], after: SchemaFact[]): Result {
  const differences = [listFacts("leaves", subtract(after, before)), listFacts("loses", subtract(before, after))];
  const found = differences.filter((text) => text !== "").join("; ");
  return found === ""
    ? passed("the schema is as it was before the migration")
    : mismatch(RESTORES, found, {
        expected: "restored",
        found: {
          leaves: subtract(after, before)
            .map(({ text }) => text)
            .sort(),
          loses: subtract(before, after)
            .map(({ text }) => text)
            .sort(),
        },
      });
}

function judgeAbsence({ up }: Migration): Result {
  if (up.file === null) return unchecked("a printed schema has no rollbacks to run");
  return mismatch("a rollback", "none", { expected: "rollback", found: null });
}

function judgeFailure(failure: Failure, source: SchemaSource, expected: string): Result {
  const excuse = explainFailure(failure, source);
  return excuse === null
    ? mismatch(expected, failure.message, { expected: "applies", found: { error: failure.message } })
    : unchecked(`${failure.message} (${excuse})`);
}

function subtract(facts: SchemaFact[], others: SchemaFact[]): SchemaFact[] {
  const texts = new Set(others.map(({ text }) => text));
  return facts.filter(({ text }) => !texts.has(text));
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

function placeOf({ file, line }: Script): Place | null {
  return file === null ? null : { file, line };
}

function bareName(table: string): string {
  return listNames(table).at(-1) ?? table;
}
