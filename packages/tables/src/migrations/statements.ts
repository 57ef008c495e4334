import type { Dialect } from "../engines/engine.js";
import { countLines, isWord, readTokens, type Token } from "../sql-text.js";

export interface Statement {
  sql: string;
  file: string | null;
  line: number;
  /** The script ends without closing it. */
  isUnended: boolean;
}

interface Span {
  start: number;
  end: number;
  next: number;
}

const OPENS_ROUTINE =
  /^create (or replace |temp |temporary |definer = (\S+ ){1,3})?(function|procedure|trigger|event)\b/;
/** MySQL closes these with `END`, and we do not count where they open. */
const UNCOUNTED_BLOCK = /^\s+(if|loop|while|repeat)\b/i;
/** Drizzle, goose and sql-migrate end a statement here, also without a semicolon. */
const END_MARKER = /--> statement-breakpoint|^[ \t]*--[ \t]*\+(?:goose|migrate) StatementEnd/gm;

/** One statement at a time gives every failure a line, and lets `CREATE INDEX CONCURRENTLY` run. */
export function splitStatements(script: string, file: string | null, dialect: Dialect, firstLine = 1): Statement[] {
  const text = script.replace(END_MARKER, ";$&");
  const statements: Statement[] = [];
  let [line, counted, from, delimiter] = [firstLine, 0, 0, ";"];
  for (;;) {
    const span = findStatement(text, from, dialect === "mysql", delimiter);
    if (span === null) return statements;
    line += countLines(text.slice(counted, span.start), span.start - counted);
    counted = span.start;
    from = span.next;
    const sql = text.slice(span.start, span.end);
    if (dialect === "mysql" && /^delimiter\s/i.test(sql)) delimiter = sql.trim().split(/\s+/)[1] ?? ";";
    else if (/^copy\b[^;]*\bfrom\s+stdin\b/i.test(sql)) from = skipCopyData(text, from);
    else statements.push({ sql, file, line, isUnended: span.end === span.next });
  }
}

function findStatement(text: string, from: number, isMysql: boolean, delimiter: string): Span | null {
  const head: Token[] = [];
  let depth = 0;
  let previous: Token | undefined;
  for (const token of readTokens(text, from, isMysql)) {
    const { offset } = token;
    if (isMysql && head.length === 0 && isWord(token, "delimiter")) {
      const end = `${text}\n`.indexOf("\n", offset);
      return { start: offset, end, next: end };
    }
    if (delimiter === ";" ? token.text === ";" && depth <= 0 : text.startsWith(delimiter, offset)) {
      if (head[0] === undefined) continue;
      return { start: head[0].offset, end: offset, next: offset + delimiter.length };
    }
    if (head.length < 8) head.push(token);
    if (token.text === "(") depth += 1;
    else if (token.text === ")") depth -= 1;
    else if (token.kind === "word" && /^(begin|case|end)$/i.test(token.text) && opensRoutine(head)) {
      if (!isWord(token, "end")) depth += isWord(previous, "end") ? 0 : 1;
      else if (!UNCOUNTED_BLOCK.test(text.slice(offset + 3, offset + 40))) depth -= 1;
    }
    previous = token;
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
