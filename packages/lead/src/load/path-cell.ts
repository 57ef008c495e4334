import { LAYERS } from "@gatewright/project";

/** A folder in brackets, as in `app/(shop)/`, has no space before it. */
const REMARK = /\s+\([^()]*\)(?!\/)|\s+[—–-]\s.*/g;
const SEPARATOR = /[,;](?![^{]*\})|\n|\s+(?:and|→|->)\s+/;
const WRAPPED = /`([^`]+)`|^\[([^\]]+)\]\(.*\)$|^\*\*([^*]+)\*\*$/;

/** The paths in a table cell, without their marks, remarks and line numbers. Words that are no path are left out. */
export function listCellPaths(cell: string): string[] {
  return cell
    .replaceAll(REMARK, "")
    .split(SEPARATOR)
    .map((piece) => WRAPPED.exec(piece.trim())?.slice(1).find(Boolean) ?? piece.trim())
    .map((path) => path.replace(/(:|#L)\d[\d:L-]*$/, ""))
    .filter(isPath)
    .flatMap(expandBraces);
}

function isPath(text: string): boolean {
  if (/^\W*(?:none|n\/a)?\W*$/i.test(text) || LAYERS.some((layer) => layer === text.toLowerCase())) return false;
  return !/\s/.test(text) || /^\S*\/.*\.\w+$/.test(text);
}

function expandBraces(path: string): string[] {
  const [whole, choices] = /\{([^{}]*,[^{}]*)\}/.exec(path) ?? [];
  if (whole === undefined || choices === undefined) return [path];
  return choices.split(",").map((choice) => path.replace(whole, () => choice.trim()));
}
