import { attempt, type Engine, EngineError, SqlError } from "../engines/engine.js";
import { NOWHERE, type Place } from "../place.js";
import type { SchemaSource } from "../schema-source.js";
import { countLines } from "../sql-text.js";
import { isOutlived } from "./excuse-outlived.js";
import type { Migration, RunnerProblem } from "./migration.js";
import { dropDefiner, respellForMariadb } from "./mysql-differences.js";
import { findRefusals, noteInlineReferences } from "./stand-in.js";
import type { Statement } from "./statements.js";
import { type Gap, workAround } from "./work-around.js";

export interface Failure {
  message: string;
  place: Place;
  /** Why it may be ours and not the migration's. */
  excuse: string | null;
}

/** What has been learnt while applying a project's migrations. */
export interface Run {
  engine: Engine;
  source: SchemaSource;
  gaps: Gap[];
  problems: RunnerProblem[];
  /** The extensions that were asked for in vain. */
  lacking: Set<string>;
}

/** The engine gave up in this statement. */
export class StoppedError extends Error {
  constructor(
    message: string,
    readonly place: Place,
  ) {
    super(message);
  }
}

const TRANSACTION_CONTROL = /^(begin|start\s+transaction|commit|end)\b/i;
const NEEDS_TRANSACTION = /^(lock|savepoint|declare|set\s+(local|constraints))\b|\bon\s+commit\s+drop\b/i;
const REFUSED_IN_TRANSACTION =
  /cannot (run|be executed) inside a transaction block|unsafe use of new value|pending trigger events|(within|inside) a transaction/;
const OTHER_DIALECT = /`|\b(auto_?increment|engine\s*=|pragma|nvarchar)/i;
/** These reach beyond one throwaway database, or change nothing in its schema. */
const SKIPPED = [
  /^((create|alter|drop)\s+database|comment\s+on\s+database|alter\s+system|vacuum|set\s+transaction)\b/i,
  /^(grant|revoke)\b[^;]*\bon\s+database\b/i,
  // A dump lists SQLite's own tables, which nobody may make.
  /^(create\s+table(\s+if\s+not\s+exists)?|insert\s+into|delete\s+from|analyze)\s+["`]?sqlite_/i,
];
const SKIPPED_IN_MYSQL =
  /^(use|grant|revoke|flush|(create|alter|drop)\s+(schema|user|role)|set\s+(global|persist|@@global))\b/i;
const BREAKS_FOREIGN_KEY = /errno: 150|^Failed to open the referenced table/;
const MAX_STAND_INS = 200;

/** Applies a migration as its runner would. What the runner would refuse is noted, and applied all the same. */
export async function applyMigration(run: Run, migration: Migration): Promise<Failure | null> {
  const { engine } = run;
  const { statements } = migration.up;
  let isWrapped = wraps(migration, engine);
  if (isWrapped) await engine.query("BEGIN");
  for (const statement of statements) {
    let error = await execute(engine, statement);
    if (error !== null && isWrapped && REFUSED_IN_TRANSACTION.test(error.message)) {
      noteRefusal(run, migration, error, statement);
      await attempt(engine.query("COMMIT"));
      isWrapped = false;
      error = await execute(engine, statement);
    }
    if (error !== null && BREAKS_FOREIGN_KEY.test(error.message) && isOutlived(migration, run.source.migrations)) {
      const reason = `${migration.name} works only with foreign_key_checks off, so your runner is taken to turn them off`;
      const place = locate(statement, error);
      run.problems.push({ kind: "note", cause: "foreign-keys", migration: migration.name, files: [], place, reason });
      await engine.execute("SET foreign_key_checks = 0");
      error = await execute(engine, statement);
    }
    if (error === null) await holdToMysql(run, migration, statement);
    const failure = error && (await goOnWithout(run, migration.name, statement, error));
    if (failure !== null) {
      await attempt(engine.query("ROLLBACK"));
      await engine.endScript();
      // It was written for another server, such as MySQL 5.7.
      const isOld = engine.server?.isMariadb === false && isOutlived(migration, run.source.migrations);
      const excuse = `the history goes on long after it, so it may not be for ${engine.server?.name}; try database.dialect: mariadb`;
      return isOld ? { ...failure, excuse: failure.excuse ?? excuse } : failure;
    }
  }
  // A deferred constraint fails only at the commit.
  const ended = await attempt(engine.endScript());
  const last = statements.at(-1);
  return ended instanceof SqlError && last !== undefined ? describeFailure(ended, last, run.source) : null;
}

/** For a script run inside our own transaction, which it must neither end nor be refused by. */
export async function tryStatements(run: Run, statements: Statement[]): Promise<Failure | null> {
  for (const written of statements.filter(({ sql }) => !TRANSACTION_CONTROL.test(sql))) {
    const statement = { ...written, sql: written.sql.replace(/(?<=\bindex\s+)concurrently\b/i, "") };
    const error = await execute(run.engine, statement);
    if (error === null) {
      // What the history does too is judged there.
      const refusals = await findRefusals(run, statement.sql);
      const refusal = refusals.find(({ cause }) => !run.problems.some((problem) => problem.cause === cause));
      if (refusal === undefined) continue;
      return { message: refusal.reason, place: locate(statement, { offset: 0 }), excuse: null };
    }
    const failure = describeFailure(error, statement, run.source);
    const gap = workAround(error, statement.sql, { ...run, lacking: new Set(run.lacking) })?.gap;
    const isOurs = REFUSED_IN_TRANSACTION.test(error.message);
    return {
      ...failure,
      excuse: failure.excuse ?? gap?.reason ?? (isOurs ? "it was tried inside a transaction" : null),
    };
  }
  return null;
}

async function holdToMysql(run: Run, { name, up }: Migration, statement: Statement): Promise<void> {
  const place = locate(statement, { offset: 0 });
  noteInlineReferences(run, statement.sql, name, place);
  for (const { cause, reason } of await findRefusals(run, statement.sql)) {
    if (!run.problems.some((problem) => problem.cause === cause && problem.migration === name))
      run.problems.push({ kind: "refused", cause, migration: name, files: [up.file ?? ""], place, reason });
  }
}

function wraps({ transaction, up }: Migration, { dialect }: Engine): boolean {
  if (dialect === "mysql" || transaction === "never") return false;
  // Where the runner is not known, a migration gets one only if it needs one.
  return (
    transaction !== "unknown" ||
    (dialect === "postgres" && up.statements.some(({ sql }) => NEEDS_TRANSACTION.test(sql)))
  );
}

function noteRefusal(
  { problems, source }: Run,
  { name, transaction, up }: Migration,
  error: SqlError,
  statement: Statement,
): void {
  if (transaction === "unknown") return;
  // On an empty database the enum is made in the same transaction, which PostgreSQL 17 allows.
  const worksWhenEmpty = transaction === "with-the-others" && error.message.includes("unsafe use");
  const who =
    transaction === "in-some-versions" ? `some versions of ${source.runner.name} run` : `${source.runner.name} runs`;
  problems.push({
    kind: transaction === "in-some-versions" ? "note" : worksWhenEmpty ? "missed" : "refused",
    cause: "transaction",
    migration: name,
    files: [up.file ?? ""],
    place: locate(statement, error),
    reason: `${who} ${name} in a transaction: ${error.message}`,
  });
}

async function goOnWithout(run: Run, migration: string, written: Statement, first: SqlError): Promise<Failure | null> {
  let [statement, error]: [Statement, SqlError | null] = [written, first];
  for (let count = 0; error !== null; count += 1) {
    const failure = describeFailure(error, statement, run.source);
    const remedy = failure.excuse === null && count < MAX_STAND_INS ? workAround(error, statement.sql, run) : null;
    if (remedy === null) return failure;
    run.gaps.push({ ...remedy.gap, migration, place: failure.place });
    if (remedy.sql === null) return null;
    statement = { ...statement, sql: remedy.sql };
    error = await execute(run.engine, statement);
  }
  return null;
}

async function execute(engine: Engine, statement: Statement): Promise<SqlError | null> {
  const { sql } = statement;
  const isMysql = engine.dialect === "mysql";
  const bare = isMysql ? sql.replace(/^\/\*!\d*\s*/, "") : sql;
  if (SKIPPED.some((pattern) => pattern.test(bare)) || (isMysql && SKIPPED_IN_MYSQL.test(bare))) return null;
  try {
    const own = isMysql ? dropDefiner(sql) : sql;
    return (await attempt(engine.execute(engine.server?.isMariadb ? respellForMariadb(own) : own))) ?? null;
  } catch (error) {
    throw error instanceof EngineError ? new StoppedError(error.message, locate(statement, { offset: 0 })) : error;
  }
}

function describeFailure(
  error: SqlError,
  statement: Statement,
  { codeFiles, dialectIsAssumed }: SchemaSource,
): Failure {
  const failure = { message: error.message, place: locate(statement, error) };
  if (codeFiles.length > 0)
    return { ...failure, excuse: `it may depend on ${codeFiles[0]}, a migration written in code` };
  if (dialectIsAssumed && OTHER_DIALECT.test(statement.sql))
    return { ...failure, excuse: "it does not look like PostgreSQL; set database.dialect" };
  return { ...failure, excuse: null };
}

function locate({ file, line, sql }: Statement, { offset }: { offset: number }): Place {
  return file === null ? NOWHERE : { file, line: line + countLines(sql, offset) };
}
