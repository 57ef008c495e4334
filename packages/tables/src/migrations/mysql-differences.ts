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
  ["VECTOR", /\bvector\s*\(/i],
];

export function findMysqlOnly(sql: string): string | null {
  return ONLY_MYSQL.find(([, pattern]) => pattern.test(sql))?.[0] ?? null;
}

/** Spellings that change nothing which we compare. A definer would need rights that our account lacks. */
export function respellForMariadb(sql: string): string {
  return sql
    .replaceAll(/\butf8mb4_(?:\w+_)?0900_(bin|\w+)/gi, (_, rest: string) =>
      /bin|_cs/i.test(rest) ? "utf8mb4_bin" : "utf8mb4_unicode_ci",
    )
    .replace(/\bdefiner\s*=\s*(`[^`]*`|'[^']*'|\w+)\s*@\s*(`[^`]*`|'[^']*'|[\w.%]+)/i, "");
}
