import { NOWHERE, type Place } from "../place.js";
import { countLines, isName, isWord, readTokens, type Token, unquote } from "../sql-text.js";
import type { Statement } from "./statements.js";

export interface Locator {
  /** Where the table is created. */
  table(table: string): Place;
  /** The last place that defines or alters the column, else the table's. */
  column(table: string, column: string): Place;
  /** Where the index is created, else the table's place. */
  index(table: string, index: string): Place;
}

/** Places only tell a reader where to look. No outcome depends on them. */
export function createLocator(statements: Statement[]): Locator {
  const places = new Map<string, Place>();
  for (const statement of statements) {
    if (/^(create|alter)\b/i.test(statement.sql)) recordPlaces(statement, places);
  }
  const find = (...parts: string[]): Place | undefined => places.get(parts.join(" ").toLowerCase());
  const table = (name: string): Place => find("table", name) ?? NOWHERE;
  return {
    table,
    column: (name, column) => find("column", name, column) ?? table(name),
    index: (name, index) => find("index", index) ?? table(name),
  };
}

function recordPlaces({ sql, file, line }: Statement, places: Map<string, Place>): void {
  const tokens = [...readTokens(sql)].filter((token) => !/^(if|not|exists|only|concurrently)$/i.test(token.text));
  const kind = tokens.slice(0, 4).findIndex((token) => isWord(token, "table") || isWord(token, "index"));
  if (kind === -1) return;
  const subject = tokens[kind + 2]?.text === "." ? kind + 3 : kind + 1;
  const name = nameOf(tokens[subject]);
  const place = (offset: number): Place => (file === null ? NOWHERE : { file, line: line + countLines(sql, offset) });
  if (isWord(tokens[kind], "index")) {
    places.set(`index ${name}`, place(0));
    return;
  }
  if (isWord(tokens[subject + 1], "rename") && isWord(tokens[subject + 2], "to")) {
    // SQLite changes a table by building a new one and renaming it.
    for (const [key, known] of [...places]) {
      const [sort, table, ...column] = key.split(" ");
      if (table === name) places.set([sort, nameOf(tokens[subject + 3]), ...column].join(" "), known);
    }
    return;
  }
  const creates = isWord(tokens[0], "create");
  if (creates || !places.has(`table ${name}`)) places.set(`table ${name}`, place(0));
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.text === "(") depth += 1;
    if (token.text === ")") depth -= 1;
    const before = tokens[index - 1]?.text ?? "";
    const isColumn = creates
      ? depth === 1 && /^[(,]$/.test(before)
      : /^(add|alter|drop|modify|change|column|to)$/i.test(before);
    if (isColumn && isName(token)) places.set(`column ${name} ${nameOf(token)}`, place(token.offset));
  }
}

function nameOf(token: Token | undefined): string {
  return unquote(token?.text ?? "").toLowerCase();
}
