import { readGroupLabel, readMarkLine } from "./marks.js";

/** A longer text is always a statement. */
const SHORT = 120;
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s+/;
const FENCE = /^ *(`{3,}|~{3,}).*\n([\s\S]*?)\n *\1.*$/gm;
const TABLE_HEAD = /^.*\|.*\n[ \t|:-]*-[ \t|:-]*$/gm;
const LABEL = /^ *(?:#{1,6} +(.*)|\*\*([^*\n]+)\*\*:? *)$/gm;
const SAYS_NOTHING = /^\W*(?:none|n\/a|no (?:\w+ ){0,3}changes?(?: are)?(?: needed| required)?)?\W*$/i;

/** One statement for each bullet, table row and paragraph. A fenced example stays with the text that leads to it. */
export function listStatements(prose: string): string[] {
  if (prose === "") return [];
  return prose
    .replaceAll(/^> ?/gm, "")
    .replaceAll(FENCE, (_, _fence, code: string) => `\0\`${toOneLine(code).replaceAll("`", "'")}\``)
    .split("\0")
    .map((piece, index, pieces) => (index === pieces.length - 1 ? piece : piece.trimEnd()))
    .join(" ")
    .replaceAll(/<!--[\s\S]*?-->/g, "")
    .replaceAll(LABEL, (_, heading?: string, bold?: string) =>
      isTitle(heading ?? bold ?? "") ? "" : `\n${heading ?? bold}\n`,
    )
    .replaceAll(TABLE_HEAD, "")
    .split(/\n[ \t]*\n|\n(?= *(?:[-*+]\s|\d+[.)]\s|\|))/)
    .map((piece) => toOneLine(piece.trim().startsWith("|") ? joinCells(piece) : piece.replace(BULLET, "")))
    .filter(
      (statement) =>
        statement.length > SHORT || (!SAYS_NOTHING.test(statement) && readMarkLine(statement)?.rest !== ""),
    );
}

/** A few words that name what follows, such as "Create a loan", and state nothing themselves. */
export function isTitle(text: string): boolean {
  if (text.length > SHORT) return false;
  const words = text.replace(/^[\W\d]+/, "").replace(/\W+$/, "");
  if (readGroupLabel(words) !== undefined) return true;
  return words.split(/\s+/).length <= 5 && !/[\d:`(]|\b(?:must|never|only|always|is|are|not?)\b/i.test(words);
}

function toOneLine(text: string): string {
  return text.replaceAll(/\s+/g, " ").trim();
}

function joinCells(row: string): string {
  const cells = row.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
  return cells.filter((cell) => !/^[-–—]?$/.test(cell)).join(" → ");
}
