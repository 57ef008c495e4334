import type { Dialect } from "./engines/engine.js";

/** What only one dialect writes. SQLite has `jsonb` too. */
const IDIOMS: [Dialect, RegExp][] = [
  ["postgres", /\b(bigserial|timestamptz|plpgsql|create extension|gen_random_uuid)\b|::jsonb\b/i],
  ["sqlite", /\bautoincrement\b|^pragma\b/im],
  ["mysql", /\bauto_increment\b|\bengine\s*=\s*innodb\b|\butf8mb4\b/i],
];
const SAMPLED_FILES = 20;

/** From the folder's name, or from its first scripts. Null when they show none, or several. */
export function guessDialect(folder: string, files: string[], read: (file: string) => string): Dialect | null {
  const named = /(?:^|[/_-])(postgres|sqlite|mysql)(?:ql|3)?(?:$|[/_-]migrations?$)/.exec(folder)?.[1];
  if (named !== undefined) return named as Dialect;
  const scripts = files.filter((file) => file.endsWith(".sql")).slice(0, SAMPLED_FILES);
  const sql = scripts.map((file) => read(file).replaceAll(/--.*/g, "")).join("\n");
  const [only, other] = IDIOMS.filter(([, pattern]) => pattern.test(sql));
  return other === undefined ? (only?.[0] ?? null) : null;
}
