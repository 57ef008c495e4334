// Where MariaDB stands in for MySQL, what it has run is held to MySQL's rules.
import type { MysqlEngine } from "../engines/mysql/mysql.js";
import { NOWHERE, type Place } from "../place.js";
import { joinStatements } from "./migration.js";
import { listInlineReferences, listRefusals } from "./mysql-refusals.js";
import { readAction } from "./read-action.js";
import type { Run } from "./run-script.js";

/** These tools ask which server they have, and write such SQL only for MariaDB. */
const ADAPTS = /\b(django_migrations|alembic_version)\b/;
const ADAPTED = /^mysql-(the-types-uuid|a-default-on|if-exists)/;

const contexts = new WeakMap<Run["source"], string>();

function standsIn({ engine, source }: Run): boolean {
  return engine.server?.isMariadb === true && !source.isForMariadb;
}

export async function findRefusals(
  run: Run,
  sql: string,
  context = readContext(run),
): Promise<{ cause: string; reason: string }[]> {
  if (!standsIn(run)) return [];
  const refusals = new Set(await listRefusals(run.engine, sql, context));
  return [...refusals].map((refusal) => ({
    cause: `mysql-${refusal.toLowerCase().replaceAll(/\W+/g, "-")}`,
    reason: `MySQL refuses ${refusal}, although ${run.engine.server?.name} ran it. If the project is for MariaDB, set database.dialect: mariadb`,
  }));
}

export function noteInlineReferences(run: Run, sql: string, migration: string, place: Place): void {
  const names = standsIn(run) ? listInlineReferences(sql) : [];
  if (names.length === 0) return;
  const reason = `MySQL 8 ignores REFERENCES in a column's definition, and MySQL 9 does not; write FOREIGN KEY (${names[0]})`;
  run.gaps.push({ reason, place, migration, tables: [readAction(sql).table ?? ""], reach: "link", names });
}

/** Why what `database.migrate` has just built may not be what it builds in MySQL. */
export async function reviewCommand(run: Run): Promise<string | null> {
  if (!standsIn(run)) return null;
  const sent = (run.engine as MysqlEngine).takeStatements();
  const context = sent.join(";\n");
  const adapts = ADAPTS.test(context);
  // The log has the runner's own queries too, and those of an ORM are written for the server at hand.
  for (const sql of sent.filter((one) => /^(create|alter|drop|rename|update|delete)\b/i.test(one))) {
    noteInlineReferences(run, sql, "database.migrate", NOWHERE);
    const refusal = (await findRefusals(run, sql, context)).find(({ cause }) => !adapts || !ADAPTED.test(cause));
    if (refusal !== undefined) return `in database.migrate: ${refusal.reason}`;
  }
  return null;
}

function readContext({ source }: Run): string {
  const context = contexts.get(source) ?? joinStatements(source.migrations.flatMap(({ up, down }) => [up, down]));
  contexts.set(source, context);
  return context;
}
