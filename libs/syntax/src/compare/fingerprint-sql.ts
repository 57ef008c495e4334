import { describeDirective, type Fingerprint, isDirective, TEMPLATE_MARK } from "./directives.js";

/** White space, a comment, or else something quoted, a word or one character. An unclosed quote ends the match. */
const TOKEN =
  /(\s+)|(--[^\r\n]*|\/\*.*?\*\/)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\$([A-Za-z_]\w*|)\$.*?\$\3\$|\w[\w$]*|[^'"`[]/gsy;
/** Engines disagree on where these end, or read what follows line by line. */
const AMBIGUOUS = /\\|\bfrom\s+stdin\b|^\s*(delimiter\b|go\s*$|\/\s*$)|\bq'/im;
/** Hints, MySQL's `--x` that is no comment, and the marks of tools such as goose, dbmate, sqlc and Liquibase. */
const MARK = /^--+[^\s-]|^\/\*M?[!+]|^(--|\/\*)\s*([+@:>]|[a-z][\w.-]*\s?:|liquibase|changeset|rollback|precondition)/;

/** No dialect is known, so this only reads what all of them read alike. */
export function fingerprintSql(source: string): Fingerprint | null {
  if (AMBIGUOUS.test(source) || TEMPLATE_MARK.test(source)) return null;
  const code: string[] = [];
  const directives: string[] = [];
  let length = 0;
  let gap = "";
  for (const [token, space, comment] of source.matchAll(TOKEN)) {
    length += token.length;
    // Some engines nest comments, and MySQL begins one with `#`.
    if (comment?.includes("/*", 2) || token === "#") return null;
    if (comment !== undefined && (MARK.test(comment) || isDirective(comment))) {
      directives.push(describeDirective(comment, code.length));
    }
    const isLayout = space !== undefined || comment !== undefined;
    if (!isLayout) code.push(`${code.length > 0 ? gap : ""}${token}`);
    gap = isLayout ? " " : "";
  }
  return length === source.length ? { code, directives } : null;
}
