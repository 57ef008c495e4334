import { isWord, readTokens, type Token } from "../sql-text.js";

/** What MySQL 8 accepts and MariaDB may not. A failure of such a statement is no fault of the migration's. */
const ONLY_MYSQL: [what: string, pattern: RegExp][] = [
  ["an index on an expression", /\b(index|key|unique)\b[^;(]*\((?:[^()]|\([^()]*\))*?(?<=[(,])\s*\(/i],
  ["UUID_TO_BIN", /\b(uuid_to_bin|bin_to_uuid|is_uuid)\s*\(/i],
  [
    "a JSON operator",
    /->>?\s*(_\w+)?['"]|\bmember\s+of\b|\bas\s+json\s*\)|\barray\s*\)|\bjson_(schema_valid|overlaps|storage_\w+)\b/i,
  ],
  ["NOT NULL on a generated column", /\b(stored|virtual)\s+(not\s+)?null\b|\bnull\s+(generated\s+always\s+)?as\s*\(/i],
  ["DROP CHECK or ENFORCED", /\b(drop|alter)\s+check\b|\benforced\b/i],
  ["a visible or invisible index", /\b(in)?visible\b/i],
  ["SRID", /\bsrid\s+\d/i],
  ["a full-text parser", /\bwith\s+parser\b/i],
  ["a row alias", /\)\s*as\s+\w+\s*(\([^()]*\)\s*)?on\s+duplicate\s+key\b/i],
  ["a function or a join", /\b(regexp_like|any_value|grouping|lateral)\s*\(/i],
  ["WITH before UPDATE or DELETE", /^with\b[\s\S]*\)\s*(update|delete)\b/i],
  ["a table option", /\b(encryption|compression)\s*=|\balgorithm\s*=\s*instant\b/i],
  ["a type", /\bvector\s*\(|\bgeomcollection\b/i],
  ["FOR SHARE", /\bfor\s+share\b/i],
];

export function findMysqlOnly(sql: string): string | null {
  return ONLY_MYSQL.find(([, pattern]) => pattern.test(sql))?.[0] ?? null;
}

/** MySQL lets these be names without quotes. */
const RESERVED_IN_MARIADB = /^(offset|returning|current_role)$/i;

/** A definer would need rights that our account lacks. */
export function dropDefiner(sql: string): string {
  return sql.replace(/\bdefiner\s*=\s*(`[^`]*`|'[^']*'|\w+)\s*@\s*(`[^`]*`|'[^']*'|[\w.%]+)/i, "");
}

/** Spellings that change nothing which we compare. */
export function respellForMariadb(sql: string): string {
  const respelt = sql.replaceAll(/\butf8mb4_(?:\w+_)?0900_(\w+)/gi, (_, rest: string) =>
    /bin|_cs/i.test(rest) ? "utf8mb4_bin" : "utf8mb4_unicode_ci",
  );
  if (!/^(create|alter)\s+table\b/i.test(sql)) return respelt;
  return moveChecks(quoteReserved(respelt).replaceAll(/\b(serial)\s+auto_increment\b/gi, "$1"));
}

function quoteReserved(sql: string): string {
  const words = [...readTokens(sql, 0, true)].filter(
    ({ kind, text }) => kind === "word" && RESERVED_IN_MARIADB.test(text),
  );
  const names = /\bselect\b/i.test(sql) ? [] : words;
  return names.reduceRight(
    (text, { offset, text: name }) => `${text.slice(0, offset)}\`${name}\`${text.slice(offset + name.length)}`,
    sql,
  );
}

/**
 * MariaDB takes one check in a column's definition, unnamed and last, and loses it at the next MODIFY. In MySQL each is the
 * table's, so each becomes a clause of its own, straight after the column's.
 */
function moveChecks(sql: string): string {
  if (!/\bcheck\b/i.test(sql)) return sql;
  const isCreate = /^create/i.test(sql);
  const tokens = [...readTokens(sql, 0, true)];
  const level = isCreate ? 1 : 0;
  let [result, copied, depth, clauseStart] = ["", 0, 0, 0];
  let moved: string[] = [];
  let checkStart: Token | undefined;
  const endClause = (offset: number): void => {
    result += sql.slice(copied, offset) + moved.map((check) => `${isCreate ? "," : ", ADD"} ${check}`).join("");
    [copied, moved] = [offset, []];
  };
  for (const [index, token] of tokens.entries()) {
    if (token.text === ")") depth -= 1;
    if (checkStart !== undefined && token.text === ")" && depth === level) {
      result += sql.slice(copied, checkStart.offset);
      moved.push(sql.slice(checkStart.offset, token.offset + 1));
      [copied, checkStart] = [token.offset + 1, undefined];
    } else if ((token.text === "," && depth === level) || (token.text === ")" && depth < level))
      endClause(token.offset);
    if (token.text === "(") depth += 1;
    if (depth === level && (token.text === "," || (isCreate ? token.text === "(" : isWord(token, "add"))))
      clauseStart = index + 1;
    if (depth === level && isWord(token, "check") && tokens[index + 1]?.text === "(") {
      const start = [index - 2, index - 1].find((at) => at >= clauseStart && isWord(tokens[at], "constraint")) ?? index;
      if (start > clauseStart) checkStart = tokens[start];
    }
  }
  // A comment may end the statement.
  return moved.length === 0
    ? result + sql.slice(copied)
    : `${result}${sql.slice(copied)}\n${moved.map((check) => `, ADD ${check}`).join("")}`;
}
