// What the feature does to a database in use, where its migrations are not SQL files that we can read.
import {
  type CatalogueColumn,
  type CatalogueTable,
  listPossibleNames,
  type OpenEngine,
  readSource,
  type SchemaSource,
  tryUpgrade,
  type Upgrade,
} from "@gatewright/tables/internal";
import type { CheckInput } from "../../check.js";
import { createPoint, type Notice, observed, type Point, passed, type Subject, unchecked } from "../../point.js";
import { findByName } from "../compare/names.js";
import { aboutColumn, aboutPart, aboutTable } from "../subjects.js";
import { mentions } from "./design-mentions.js";
import { createNotice, report } from "./fault.js";
import type { FeatureScope } from "./feature-scope.js";
import { describeType, isNarrower } from "./is-narrower.js";

type Since = NonNullable<CheckInput["since"]>;

export interface UpgradeInput {
  source: SchemaSource;
  scope: FeatureScope;
  since: Since;
  /** What the command builds in an empty database. */
  fresh: CatalogueTable[];
  open: OpenEngine;
}

const NOWHERE = { file: null, line: null };
const MIGRATION =
  /(^|\/)(\w*migrations?|migrate|alembic)\/.*(?<!__init__)\.(sql|py|rb|php|[cm]?[jt]s|go|cs|java|exs)$/i;
const SCHEMA = /(^|[/.])(schema|structure|models?|entity|entities)[./]|\.(sql|prisma)$/i;
const NULL_REFUSED = /contains null values|not.null (constraint|column|violation)|NotNullViolation/i;
/** A default that is worked out while migrating differs from run to run. */
const MOMENT = /\d{4}-\d\d-\d\d[^']*|[\da-f]{8}-[\da-f-]{27}/g;
const FILLS_ROWS = /\bupdate\s+\S+(\s+\w+){0,2}\s+set\b|(\.|->|::)(bulk_?)?(update(_\w+|Many)?|save)\b/i;
const MAX_LISTED = 4;

export function mayChangeSchema(since: Since | undefined): boolean {
  return since?.changes.some(({ path }) => MIGRATION.test(path) || SCHEMA.test(path)) ?? false;
}

/** For migrations in code that no command applies. */
export function listUnseen({ codeFiles }: SchemaSource, scope: FeatureScope): Point[] {
  const own = codeFiles.filter((file) => scope.ownsFile(file) && MIGRATION.test(file));
  return own.length === 0 ? [] : [leaveUnseen(scope, `${own[0]} is written in code; set database.migrate`)];
}

/** Runs the project's command on the commit from before the feature, and compares. */
export async function judgeUpgrade(input: UpgradeInput): Promise<(Point | Notice)[]> {
  const { source, scope, since, fresh, open } = input;
  const { commit } = since;
  if (commit === null) return [leaveUnseen(scope, "no commit from before the feature is known")];
  const needsRow = (table: CatalogueTable): boolean => listRequired(table, fresh).length > 0;
  const upgrade = await tryUpgrade(source, { commit, open, fresh, needsRow });
  if ("problem" in upgrade) return [leaveUnseen(scope, `on the commit from before the feature, ${upgrade.problem}`)];

  const fills = since.changes.some(
    ({ path, change }) =>
      change !== "deleted" && MIGRATION.test(path) && FILLS_ROWS.test(readSource(source.workplace.root, path)),
  );
  const required = upgrade.before.flatMap((table) =>
    listRequired(table, fresh).map((column) => judgeRequired(table, column, upgrade, source, fills)),
  );
  const isExplained = required.some((entry) => "outcome" in entry && entry.outcome === "mismatch");
  return [
    ...upgrade.before.flatMap((table) => judgeLosses(table, input)),
    ...required,
    ...(isExplained ? [] : judgeResult(upgrade, input)),
  ];
}

/** The columns that the table's rows must newly have a value in, and get none from a default. */
function listRequired(before: CatalogueTable, fresh: CatalogueTable[]): CatalogueColumn[] {
  return (findIn(fresh, before)?.columns ?? []).filter((column) => {
    const old = findByName(before.columns, column.name);
    const getsValue = column.counts || column.isGenerated || column.default !== null;
    return column.notNull && (old === undefined ? !getsValue : !old.notNull);
  });
}

function judgeRequired(
  table: CatalogueTable,
  { name }: CatalogueColumn,
  { after, filled }: Upgrade,
  { dialect }: SchemaSource,
  fills: boolean,
): Point | Notice {
  const key = `${table.name}.${name}`;
  const subject = aboutPart(aboutColumn(table.name, name), "required-column", "in a table with rows");
  if (findByName(table.columns, name) !== undefined)
    return createNotice(subject, `${key} is made NOT NULL, which fails if a row has no value there`, NOWHERE);
  const what = `${key} is added as NOT NULL with no default`;
  if (dialect === "mysql")
    return createNotice(subject, `${what}, so rows that are not filled in get an empty value or zero`, NOWHERE);
  if (after === null || !filled.includes(table))
    return createPoint(subject, unchecked(`${what}, and it could not be tried on a table that has rows`));
  if (Array.isArray(after))
    return createPoint(subject, passed("the migrations gave a value to a row that was there"), observed(NOWHERE));
  // SQLite does not say which column it cannot add.
  const isOwn = listPossibleNames(after.problem).includes(name.toLowerCase()) || /cannot add a/i.test(after.problem);
  if (!isOwn || !NULL_REFUSED.test(after.problem))
    return createPoint(subject, unchecked(`${what}, and ${after.problem}`));
  // A backfill may go by values that real rows have.
  if (fills) return createPoint(subject, unchecked(`${what}, and the migrations' update gave a made-up row no value`));
  const expected = "a default, or values filled in before NOT NULL";
  const found = `${what}, which fails on a table that has rows: ${after.problem}`;
  return report({ subject, expected, found, difference: { expected: "default", found: null }, place: NOWHERE }, true);
}

function judgeLosses(before: CatalogueTable, { scope, fresh, source }: UpgradeInput): (Point | Notice)[] {
  const lose = (owner: Subject, found: string, was: string | null, is: string | null): Point | Notice => {
    const expected = `no change to ${owner.field}, of which the design says nothing`;
    const subject = aboutPart(owner, "data-loss", "lost");
    return report({ subject, expected, found, difference: { expected: was, found: is }, place: NOWHERE }, true);
  };
  const after = findIn(fresh, before);
  if (after === undefined)
    return mentions(scope, before.name, null)
      ? []
      : [lose(aboutTable(before.name), `${before.name} is dropped or renamed`, null, null)];
  return before.columns.flatMap((column) => {
    const [owner, now] = [aboutColumn(before.name, column.name), findByName(after.columns, column.name)];
    // SQLite keeps any value in any column.
    const isKept = now !== undefined && (source.dialect === "sqlite" || !isNarrower(column, now));
    if (isKept || mentions(scope, before.name, column.name)) return [];
    const [was, is] = [describeType(column), now === undefined ? null : describeType(now)];
    const what = is === null ? "dropped or renamed" : `narrowed from ${was} to ${is}, so values that exist may not fit`;
    return lose(owner, `${owner.field} is ${what}`, was, is);
  });
}

/** A database that was migrated earlier must end as a new one does. It does not if an old migration was edited. */
function judgeResult({ before, after }: Upgrade, { scope, since, fresh }: UpgradeInput): (Point | Notice)[] {
  const files = since.changes.filter(({ path }) => MIGRATION.test(path));
  const edited = files.find(({ change }) => change !== "created");
  if (after === null)
    return edited === undefined
      ? []
      : [leaveUnseen(scope, `${edited.path} was ${edited.change}; set database.migrate`)];
  if (!Array.isArray(after)) return [leaveUnseen(scope, `on a database from before the feature, ${after.problem}`)];
  // The earlier commit's copy has today's ignored files, such as compiled migrations.
  if (files[0] !== undefined && subtract(before, fresh).length + subtract(fresh, before).length === 0)
    return [leaveUnseen(scope, `the command builds the same schema without the change to ${files[0].path}`)];

  const [lacks, keeps] = [subtract(fresh, after), subtract(after, fresh)];
  const place = { file: edited?.change === "modified" ? edited.path : null, line: null };
  return [...new Set([...lacks, ...keeps].map(({ table }) => table))].map((table) => {
    const [own = [], old = []] = [lacks, keeps].map((facts) =>
      facts.filter((it) => it.table === table).map((it) => it.text),
    );
    const words = [own.length > 0 && `lacks ${listSome(own)}`, old.length > 0 && `keeps ${listSome(old)}`];
    const fault = {
      subject: aboutPart(aboutTable(table), "migration-edited", "in a database in use"),
      expected: "a new migration for the change",
      found: `a database that was migrated before the feature ${words.filter(Boolean).join(" and ")}, unlike a new one`,
      difference: { expected: own, found: old },
      place,
    };
    return report(fault, !(since.mayHoldFeature && scope.findTable(table)?.change === "new"));
  });
}

function subtract(tables: CatalogueTable[], others: CatalogueTable[]): { table: string; text: string }[] {
  const known = new Set(others.flatMap(listFacts));
  return tables.flatMap((table) =>
    listFacts(table).flatMap((text) => (known.has(text) ? [] : { table: table.name, text })),
  );
}

/** Without the names of indexes and the order of columns, which depend on how a table came about. */
function listFacts({ name, columns, indexes, foreignKeys, checks }: CatalogueTable): string[] {
  const describeColumn = (column: CatalogueColumn): string => {
    const value = column.counts || column.default === null ? "" : ` DEFAULT ${column.default.replaceAll(MOMENT, "…")}`;
    return `${name}.${column.name} ${describeType(column)}${column.notNull ? " NOT NULL" : ""}${value}`;
  };
  return [
    ...columns.map(describeColumn),
    ...indexes.map(
      ({ keys, unique, predicate }) =>
        `${unique ? "a unique" : "an"} index on ${name} (${keys.join(", ")})${predicate === null ? "" : ` WHERE ${predicate}`}`,
    ),
    ...foreignKeys.map(
      (key) => `a key from ${name} (${key.columns.join(", ")}) to ${key.table}, on delete ${key.onDelete}`,
    ),
    ...checks.map((check) => `the check ${check} on ${name}`),
  ];
}

function listSome(texts: string[]): string {
  return (
    texts.slice(0, MAX_LISTED).join(", ") + (texts.length > MAX_LISTED ? ` and ${texts.length - MAX_LISTED} more` : "")
  );
}

function leaveUnseen({ tables }: FeatureScope, reason: string): Point {
  const subject = aboutPart(aboutTable(tables[0]?.name ?? "migrations"), "upgrade", "on a database in use");
  return createPoint(subject, unchecked(`what the migrations do to a database in use was not seen: ${reason}`));
}

function findIn(tables: CatalogueTable[], { name, schema }: CatalogueTable): CatalogueTable | undefined {
  return tables.find((table) => table.name === name && table.schema === schema);
}
