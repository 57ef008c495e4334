import { isName, readBracket, readTokens, splitList, type Token, unquote } from "../sql-text.js";

/** What a statement is about, read from its first words. Names are unquoted, in lower case and without their schema. */
export interface Action {
  /** Such as `create`, `alter` or `insert`. */
  verb: string;
  /** Such as `table`, `index` or `view`. Null for a statement about rows. */
  kind: string | null;
  name: string | null;
  /** The table that it changes, or whose rows it changes. */
  table: string | null;
  /** The definitions of a `CREATE TABLE`, or the actions of an `ALTER TABLE`. */
  clauses: string[];
}

const KINDS = /^(table|index|view|trigger|policy|function|procedure|type|domain|extension|schema|sequence)$/;
const FILLERS = /^(if|not|exists|only|concurrently|into|from|ignore|or|replace|table)$/;
const ROW_VERBS = /^(insert|replace|update|delete|truncate)$/;
const NOT_A_COLUMN = /^(constraint|primary|foreign|unique|check|exclude|like|index|key|fulltext|spatial)$/i;
/** Enough for the longest head, a trigger's. */
const HEAD_TOKENS = 40;

export function readAction(sql: string): Action {
  const tokens: Token[] = [];
  for (const token of readTokens(sql)) if (tokens.push(token) === HEAD_TOKENS) break;
  const words = tokens.map(({ kind, text }) => (kind === "word" ? text.toLowerCase() : ""));
  const readName = (from: number): { name: string | null; end: number } => {
    let index = from;
    while (FILLERS.test(words[index] ?? "")) index += 1;
    while (tokens[index + 1]?.text === ".") index += 2;
    const token = tokens[index];
    if (token === undefined || !isName(token)) return { name: null, end: sql.length };
    return { name: unquote(token.text).toLowerCase(), end: token.offset + token.text.length };
  };
  const [verb = ""] = words;
  const nothing = { verb, kind: null, name: null, table: null, clauses: [] };
  if (ROW_VERBS.test(verb)) return { ...nothing, table: readName(1).name };
  const at = words.slice(0, 6).findIndex((word) => KINDS.test(word));
  if (at === -1 || !/^(create|alter|drop|rename)$/.test(verb)) return nothing;

  const kind = words[at] ?? "";
  const { name, end } = readName(at + 1);
  if (kind !== "table") {
    const on = /^(index|trigger|policy)$/.test(kind) ? words.indexOf("on", at) : -1;
    return { ...nothing, kind, name: name === "on" ? null : name, table: on === -1 ? null : readName(on + 1).name };
  }
  const rest = sql.slice(end).trimStart();
  const body = verb === "create" ? (rest.startsWith("(") && readBracket(rest, 0)) || "" : rest;
  return { verb, kind, name, table: name, clauses: splitList(body) };
}

/** The column that a clause defines, adds, changes or drops. */
export function readClauseColumn(clause: string): string | null {
  const tokens = [...readTokens(clause)];
  const start = /^(add|alter|drop|modify|change|rename)$/i.test(tokens[0]?.text ?? "") ? 1 : 0;
  const token = tokens.slice(start).find(({ text }) => !/^(column|if|not|exists)$/i.test(text));
  const saysColumn = /^column$/i.test(tokens[1]?.text ?? "");
  if (token === undefined || !isName(token) || (!saysColumn && NOT_A_COLUMN.test(token.text))) return null;
  return unquote(token.text).toLowerCase();
}
