import { countLines, isWord, readTokens, type Token } from "../sql-text.js";

export interface Statement {
  sql: string;
  file: string | null;
  line: number;
}

const OPENS_ROUTINE = /^create (or replace |temp |temporary )?(function|procedure|trigger)\b/;
/** Drizzle, goose and sql-migrate end a statement here, also without a semicolon. */
const END_MARKER = /--> statement-breakpoint|^[ \t]*--[ \t]*\+(?:goose|migrate) StatementEnd/gm;

/** One statement at a time gives every failure a line, and lets `CREATE INDEX CONCURRENTLY` run. */
export function splitStatements(script: string, file: string | null, firstLine = 1): Statement[] {
  const text = script.replace(END_MARKER, ";$&");
  const statements: Statement[] = [];
  let line = firstLine;
  let counted = 0;
  for (let span = findStatement(text, 0); span !== null; span = findStatement(text, span.next)) {
    line += countLines(text.slice(counted, span.start), span.start - counted);
    counted = span.start;
    const sql = text.slice(span.start, span.end);
    if (/^copy\b[^;]*\bfrom\s+stdin\b/i.test(sql)) span.next = skipCopyData(text, span.next);
    else statements.push({ sql, file, line });
  }
  return statements;
}

function findStatement(text: string, from: number): { start: number; end: number; next: number } | null {
  const head: Token[] = [];
  let depth = 0;
  for (const token of readTokens(text, from)) {
    if (token.text === ";" && depth <= 0) {
      if (head[0] === undefined) continue;
      return { start: head[0].offset, end: token.offset, next: token.offset + 1 };
    }
    if (head.length < 4) head.push(token);
    if (token.text === "(") depth += 1;
    else if (token.text === ")") depth -= 1;
    else if ((isWord(token, "begin") || isWord(token, "case")) && opensRoutine(head)) depth += 1;
    else if (isWord(token, "end") && opensRoutine(head)) depth -= 1;
  }
  return head[0] === undefined ? null : { start: head[0].offset, end: text.length, next: text.length };
}

function opensRoutine(head: Token[]): boolean {
  return OPENS_ROUTINE.test(head.map(({ text }) => text.toLowerCase()).join(" "));
}

// Rows in a dump are not SQL, and say nothing about the schema.
function skipCopyData(text: string, from: number): number {
  const end = text.indexOf("\n\\.", from);
  return end === -1 ? text.length : end + 3;
}
