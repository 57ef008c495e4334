// What works on an empty database, and breaks or loses data on one with rows.
import {
  type Action,
  type CatalogueColumn,
  type CatalogueTable,
  type Dialect,
  listNames,
  listPossibleNames,
  type Migration,
  readClauseColumn,
  type Statement,
  type Step,
} from "@gatewright/tables/internal";
import type { Notice, Place, Point } from "../../point.js";
import { findByName } from "../compare/names.js";
import { aboutColumn, aboutPart, aboutTable } from "../subjects.js";
import { mentions, namesColumn } from "./design-mentions.js";
import { createNotice, type Fault, report } from "./fault.js";
import type { FeatureScope } from "./feature-scope.js";
import { describeType, isNarrower } from "./is-narrower.js";

/** What one migration does to a table that may have rows. */
interface Change {
  migration: Migration;
  before: CatalogueTable;
  after: CatalogueTable | undefined;
  /** All of the migration's. */
  statements: (Statement & Action)[];
}

interface Context {
  scope: FeatureScope;
  dialect: Dialect;
  /** What the feature's earlier migrations made, as `table` and `table.column`. It holds no data yet. */
  fresh: Set<string>;
  /** The columns that those have filled in. */
  filled: Set<string>;
}

const GETS_A_VALUE = /\b(default(?!\s+null\b)|generated|(small|big)?serial|auto_increment|as\s*\()/i;

export function needsTablesRead(migration: Migration, scope: FeatureScope): boolean {
  if (scope.isKnown) return scope.ownsFile(migration.up.file);
  const actions = scope.listActions(migration);
  const made = new Set(
    actions.filter(({ verb, kind }) => verb === "create" && kind === "table").map(({ table }) => table),
  );
  return actions.some(
    ({ kind, table }) => kind !== null && table !== null && !made.has(table) && scope.findTable(table) !== undefined,
  );
}

export function judgeChanges(steps: Step[], scope: FeatureScope, dialect: Dialect): (Point | Notice)[] {
  const context: Context = { scope, dialect, fresh: new Set(), filled: new Set() };
  return steps.flatMap(({ migration, tables }) => {
    if (tables === undefined) return [];
    const actions = scope.listActions(migration);
    const statements = migration.up.statements.map((statement, index) => ({
      ...statement,
      ...(actions[index] as Action),
    }));
    const findIn = (list: CatalogueTable[], { name, schema }: CatalogueTable): CatalogueTable | undefined =>
      list.find((table) => table.name === name && table.schema === schema);
    const entries = tables.before
      .filter(({ name, isView }) => !isView && !context.fresh.has(name) && (scope.isKnown || scope.findTable(name)))
      .flatMap((before) =>
        judgeChange({ migration, before, after: findIn(tables.after, before), statements }, context),
      );
    for (const table of scope.isKnown ? tables.after : []) {
      const old = findIn(tables.before, table);
      if (old === undefined && !statements.some(({ sql }) => /\brename\b/i.test(sql))) context.fresh.add(table.name);
      for (const { name, default: value } of table.columns) {
        if (old !== undefined && findByName(old.columns, name) === undefined)
          context.fresh.add(`${table.name}.${name}`);
        if (value !== null || fills(statements, name)) context.filled.add(`${table.name}.${name}`);
      }
    }
    return entries;
  });
}

function judgeChange(change: Change, context: Context): (Point | Notice)[] {
  const { before, after, statements } = change;
  const { scope, fresh } = context;
  const stated = scope.findTable(before.name);
  if (after === undefined)
    return scope.isKnown && !mentions(scope, before.name, null) ? [report(describeLoss(change, null, null), true)] : [];
  const isEmptied = statements.some(
    ({ table, verb, sql }) =>
      table === lower(before) && (verb === "truncate" || (verb === "delete" && !/\bwhere\b/i.test(sql))),
  );
  const counts = (name: string): boolean => scope.isKnown || namesColumn(stated, name);

  const required = isEmptied
    ? []
    : after.columns.filter(({ name }) => counts(name)).flatMap((column) => judgeRequired(change, column, context));
  const lost = before.columns
    .filter(
      ({ name }) =>
        counts(name) && !fresh.has(`${before.name}.${name}`) && !(scope.isKnown && mentions(scope, before.name, name)),
    )
    .flatMap((column) => {
      const now = findByName(after.columns, column.name);
      const isDropped = now === undefined || findClause(change, column.name, /^drop\b/i) !== undefined;
      // SQLite keeps any value in any column.
      if (!isDropped && (context.dialect === "sqlite" || !isNarrower(column, now))) return [];
      return report(describeLoss(change, column, isDropped ? null : now), scope.isKnown);
    });
  return [...required, ...lost, ...(context.dialect === "postgres" ? noteLocks(change, counts) : [])];
}

function judgeRequired(
  change: Change,
  column: CatalogueColumn,
  { scope, dialect, fresh, filled }: Context,
): (Point | Notice)[] {
  const { migration, before, statements } = change;
  const key = `${before.name}.${column.name}`;
  const old = findByName(before.columns, column.name);
  const added = findClause(change, column.name, /^add\b/i);
  const subject = aboutPart(aboutColumn(before.name, column.name), "required-column", `in ${migration.name}`, {
    migration: migration.name,
  });
  const place = placeOf(added?.statement ?? findClause(change, column.name)?.statement, migration);
  if (column.counts || column.isGenerated || GETS_A_VALUE.test(added?.clause ?? "")) return [];

  const isRequiredAtOnce = /\bnot\s+null\b|\bprimary\s+key\b/i.test(added?.clause ?? "") && column.default === null;
  if (!isRequiredAtOnce) {
    const isRenamed =
      old === undefined &&
      statements.some(({ clauses }) =>
        clauses.some((clause) => /^(rename|change)\b/i.test(clause) && listNames(clause).includes(lower(column))),
      );
    const hasDefault = old === undefined && added === undefined && column.default !== null;
    if (!column.notNull || old?.notNull || isRenamed || hasDefault || fills(statements, column.name) || filled.has(key))
      return [];
    if (old !== undefined && !fresh.has(key))
      return [
        createNotice(
          subject,
          `${migration.name} makes ${key} NOT NULL, which fails if a row has no value there`,
          place,
        ),
      ];
  }
  const what = `${migration.name} adds ${key} as NOT NULL with no default`;
  if (dialect === "mysql" && isRequiredAtOnce)
    return [createNotice(subject, `${what}, so the rows that exist get an empty value or zero`, place)];
  const fault = {
    subject,
    place,
    expected: "a default, or values filled in before NOT NULL",
    found: `${what}, which fails on a table that has rows`,
  };
  return [report({ ...fault, difference: { expected: "default", found: null } }, scope.isKnown)];
}

function describeLoss(change: Change, column: CatalogueColumn | null, now: CatalogueColumn | null): Fault {
  const { migration, before, statements } = change;
  const owner = column === null ? aboutTable(before.name) : aboutColumn(before.name, column.name);
  const statement =
    column === null
      ? statements.find(({ table }) => table === lower(before))
      : findClause(change, column.name)?.statement;
  const isRenamed = /^rename\b/i.test(
    column === null
      ? (statement?.clauses[0] ?? statement?.verb ?? "")
      : (findClause(change, column.name)?.clause ?? ""),
  );
  const what =
    column !== null && now !== null
      ? `narrows ${owner.field} from ${describeType(column)} to ${describeType(now)}, so values that exist may not fit`
      : isRenamed
        ? `renames ${owner.field}, which breaks code that still uses the name`
        : `drops ${owner.field} with its data`;
  return {
    subject: aboutPart(owner, "data-loss", `lost in ${migration.name}`, { migration: migration.name }),
    expected: `no change to ${owner.field}, of which the design says nothing`,
    found: `${migration.name} ${what}`,
    difference: { expected: column && describeType(column), found: now && describeType(now) },
    place: placeOf(statement, migration),
  };
}

function noteLocks({ migration, before, statements }: Change, counts: (column: string) => boolean): Notice[] {
  return statements
    .filter(
      ({ verb, kind, table, sql }) =>
        verb === "create" &&
        kind === "index" &&
        table === lower(before) &&
        !/\bconcurrently\b/i.test(sql) &&
        listNames(sql).some(counts),
    )
    .map((statement) =>
      createNotice(
        aboutPart(aboutTable(before.name), "index-lock", `index ${statement.name ?? ""} in ${migration.name}`),
        `${migration.name} builds an index on ${before.name} without CONCURRENTLY, which blocks writes to the table until it is done`,
        placeOf(statement, migration),
      ),
    );
}

function fills(statements: Change["statements"], column: string): boolean {
  return statements.some(
    ({ verb, sql }) =>
      /^(update|insert|delete|do|with|merge|call)$/.test(verb) &&
      (listPossibleNames(sql).includes(column.toLowerCase()) || /select\s+\*/i.test(sql)),
  );
}

function findClause(
  { statements, before }: Change,
  column: string,
  kind = /./,
): { statement: Statement & Action; clause: string } | undefined {
  return statements
    .filter(({ verb, table }) => verb === "alter" && table === lower(before))
    .flatMap((statement) => statement.clauses.map((clause) => ({ statement, clause })))
    .find(({ clause }) => kind.test(clause) && readClauseColumn(clause) === column.toLowerCase());
}

function placeOf(statement: Statement | undefined, { up }: Migration): Place {
  return { file: up.file, line: up.file === null ? null : (statement ?? up).line };
}

function lower({ name }: { name: string }): string {
  return name.toLowerCase();
}
