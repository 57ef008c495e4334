// Just enough reading of SQL to cut it into pieces. What the pieces mean is left to the engines.

export interface Token {
  kind: "word" | "name" | "string" | "number" | "symbol";
  text: string;
  offset: number;
}

const TOKEN =
  /(?<skip>\s+|--[^\n]*|(?<=^|\n)\\[^\n]*)|(?<opening>\/\*|\$(?:[\p{L}_][\p{L}\d_]*)?\$|[eE]?'|["`])|(?<number>\d+(?:\.\d+)?)|(?<word>[\p{L}_][\p{L}\d_$]*)|::|[\s\S]/uy;

/** MySQL has `#` comments and no dollar quotes, and runs what stands in a comment that begins with `!`. */
const MYSQL_TOKEN =
  /(?<skip>\s+|(?:--|#)[^\n]*|\/\*(?!M?!)[\s\S]*?(?:\*\/|$))|(?<opening>['"`])|(?<number>\d+(?:\.\d+)?)|(?<word>[\p{L}_][\p{L}\d_]*)|[\s\S]/uy;

/** Leaves out comments, and psql's backslash lines, which `pg_dump` prints. */
export function* readTokens(sql: string, from = 0, isMysql = false): Generator<Token> {
  const pattern = isMysql ? MYSQL_TOKEN : TOKEN;
  let offset = from;
  while (offset < sql.length) {
    pattern.lastIndex = offset;
    const match = pattern.exec(sql) as RegExpExecArray;
    const { skip, opening, number, word } = match.groups ?? {};
    const end = opening === undefined ? pattern.lastIndex : findClosing(sql, opening, pattern.lastIndex, isMysql);
    const text = sql.slice(offset, end);
    if (opening === '"' || opening === "`") yield { kind: "name", text, offset };
    else if (opening !== undefined && opening !== "/*") yield { kind: "string", text, offset };
    else if (number !== undefined) yield { kind: "number", text, offset };
    else if (word !== undefined) yield { kind: "word", text, offset };
    else if (skip === undefined && opening === undefined) yield { kind: "symbol", text, offset };
    offset = end;
  }
}

export function isWord(token: Token | undefined, word: string): boolean {
  return token?.kind === "word" && token.text.toLowerCase() === word;
}

/** The identifiers and keywords, unquoted and in lower case. */
export function listNames(sql: string): string[] {
  return [...readTokens(sql)].filter(isName).map(({ text }) => unquote(text).toLowerCase());
}

/** Whatever may be a name, also inside strings and routines: as written, and in lower case. */
export function listPossibleNames(sql: string): string[] {
  const quoted = [...sql.matchAll(/["`[]([^"`[\]\n]+)["`\]]/g)].map(([, name = ""]) => name);
  const words = sql.match(/[\p{L}\d_$]+/gu) ?? [];
  return [...new Set([...quoted, ...words].flatMap((name) => [name, name.toLowerCase()]))];
}

export function isName({ kind }: Token): boolean {
  return kind === "word" || kind === "name";
}

export function unquote(text: string): string {
  const mark = text[0] ?? "";
  if (text.length < 2 || !"'\"`".includes(mark) || !text.endsWith(mark)) return text;
  return text.slice(1, -1).replaceAll(mark + mark, mark);
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteString(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

/** The same text for SQL that differs only in spacing, comments, letter case and quoting of names. */
export function flattenSql(sql: string): string {
  return [...readTokens(sql)]
    .map((token) => (isName(token) ? unquote(token.text).toLowerCase() : token.text))
    .join(" ");
}

/** What stands between the bracket at `open` and its partner. Null when it is never closed. */
export function readBracket(sql: string, open: number): string | null {
  let depth = 0;
  for (const { text, offset } of readTokens(sql, open)) {
    if (text === "(") depth += 1;
    if (text === ")") depth -= 1;
    if (depth === 0) return sql.slice(open + 1, offset);
  }
  return null;
}

/** Cuts at each token outside brackets that `isSeparator` accepts. */
export function splitOutsideBrackets(sql: string, isSeparator: (token: Token) => boolean): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const token of readTokens(sql)) {
    if (token.text === "(" || token.text === "[") depth += 1;
    else if (token.text === ")" || token.text === "]") depth -= 1;
    else if (depth === 0 && isSeparator(token)) {
      parts.push(sql.slice(start, token.offset));
      start = token.offset + token.text.length;
    }
  }
  return [...parts, sql.slice(start)].map((part) => part.trim()).filter((part) => part !== "");
}

export function splitList(sql: string): string[] {
  return splitOutsideBrackets(sql, ({ text }) => text === ",");
}

export function countLines(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length - 1;
}

function findClosing(sql: string, opening: string, from: number, isMysql: boolean): number {
  if (opening.startsWith("$")) {
    const index = sql.indexOf(opening, from);
    return index === -1 ? sql.length : index + opening.length;
  }
  if (opening === "/*") return findCommentEnd(sql, from);
  const mark = opening.at(-1);
  const hasEscapes = opening.length === 2 || (isMysql && mark !== "`");
  for (let index = from; index < sql.length; index += 1) {
    if (hasEscapes && sql[index] === "\\") index += 1;
    else if (sql[index] === mark && sql[index + 1] === mark) index += 1;
    else if (sql[index] === mark) return index + 1;
  }
  return sql.length;
}

function findCommentEnd(sql: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  let depth = 1;
  for (let mark = marks.exec(sql); mark !== null; mark = marks.exec(sql)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  // SQLite's comments do not nest, so there the first closing mark ends one.
  const first = sql.indexOf("*/", from);
  return first === -1 ? sql.length : first + 2;
}
