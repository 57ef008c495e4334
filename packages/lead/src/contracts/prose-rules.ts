import { toOneLine } from "../model/text.js";

const BULLET = /^\s*(?:[-*+]|\d+[.)])\s+/;
const FENCE = /^ *(`{3,}|~{3,}).*\n([\s\S]*?)\n *\1.*$/gm;
const TABLE_HEAD = /^.*\|.*\n[\s|:-]*-[\s|:-]*$/gm;

/** One rule for each bullet, table row and paragraph. A fenced example stays with the text that leads to it. */
export function listProseRules(prose: string): string[] {
  return prose
    .replaceAll(FENCE, (_, _fence, code: string) => `\0\`${toOneLine(code).replaceAll("`", "'")}\``)
    .replaceAll(/\s*\0/g, " ")
    .replaceAll(/<!--[\s\S]*?-->|^ *#{1,6} .*$/gm, "")
    .replaceAll(TABLE_HEAD, "")
    .split(/\n\s*\n|\n(?= *(?:[-*+]\s|\d+[.)]\s|\|))/)
    .map((piece) => toOneLine(piece.trim().startsWith("|") ? joinCells(piece) : piece.replace(BULLET, ""), Infinity))
    .filter((rule) => !/^\W*(?:none|n\/a)?\W*$/i.test(rule));
}

function joinCells(row: string): string {
  const cells = row.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
  return cells.filter((cell) => !/^[-–—]?$/.test(cell)).join(" → ");
}
