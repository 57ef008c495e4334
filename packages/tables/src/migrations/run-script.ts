import { attempt, type Engine, SqlError } from "../engines/engine.js";
import { NOWHERE, type Place } from "../place.js";
import { countLines } from "../sql-text.js";
import type { Statement } from "./statements.js";

export interface Failure {
  message: string;
  statement: Statement;
  place: Place;
}

const TRANSACTION_CONTROL = /^(begin|start\s+transaction|commit|end)\b/i;
const NEEDS_TRANSACTION = /^(lock|savepoint|declare|set\s+(local|constraints))\b|\bon\s+commit\s+drop\b/i;
/** These reach beyond one throwaway database, or change nothing in its schema. */
const SKIPPED = /^((create|alter|drop)\s+database|comment\s+on\s+database|alter\s+system|vacuum)\b/i;

/** Some tools wrap a migration in a transaction and some do not. It gets one only where it needs one. */
export async function applyStatements(engine: Engine, statements: Statement[]): Promise<Failure | null> {
  if (engine.dialect === "postgres" && statements.some(({ sql }) => NEEDS_TRANSACTION.test(sql))) {
    await engine.query("BEGIN");
  }
  const failure = await runInTurn(engine, statements);
  // A deferred constraint fails only at the commit.
  const ended = await attempt(engine.endScript());
  const last = statements.at(-1);
  return failure ?? (ended instanceof SqlError && last !== undefined ? describeFailure(ended, last) : null);
}

/** For a script run inside our own transaction, which it must neither end nor be refused by. */
export async function tryStatements(engine: Engine, statements: Statement[]): Promise<Failure | null> {
  const confined = statements
    .filter(({ sql }) => !TRANSACTION_CONTROL.test(sql))
    .map((statement) => ({ ...statement, sql: statement.sql.replace(/(?<=\bindex\s+)concurrently\b/i, "") }));
  const failure = await runInTurn(engine, confined);
  // The catalogue spells names by the search path, which the script may have changed.
  if (failure === null && engine.dialect === "postgres") await engine.query("SET LOCAL search_path TO public");
  return failure;
}

async function runInTurn(engine: Engine, statements: Statement[]): Promise<Failure | null> {
  for (const statement of statements.filter(({ sql }) => !SKIPPED.test(sql))) {
    const error = await attempt(engine.execute(statement.sql));
    if (error instanceof SqlError) return describeFailure(error, statement);
  }
  return null;
}

function describeFailure({ message, offset }: SqlError, statement: Statement): Failure {
  const { file, line, sql } = statement;
  return { message, statement, place: file === null ? NOWHERE : { file, line: line + countLines(sql, offset) } };
}
