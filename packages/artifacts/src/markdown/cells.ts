import { maskCode, maskComments, maskGroups } from "./inline.js";

/** `from` and `to` enclose the text without its padding. A blank cell has both at its start. */
export interface Cell {
  source: string;
  from: number;
  to: number;
}

export interface SplitRow {
  cells: Cell[];
  /** Whether unescaped pipes in code or brackets had to be taken as text. */
  rejoined: boolean;
}

/** The cells of a row. There are more than `width` only when the extra pipes cannot be explained. */
export function splitRow(line: string, width: number): SplitRow {
  const cells = splitCells(line);
  if (cells.length <= width) return { cells, rejoined: false };
  // A pipe inside a comment is no structure.
  const uncommented = splitCells(line, maskComments(line));
  if (uncommented.length === width) return { cells: uncommented, rejoined: false };
  for (const mask of [maskCode, maskGroups]) {
    const joined = splitCells(line, mask(line));
    if (joined.length === width) return { cells: joined, rejoined: true };
  }
  return { cells, rejoined: false };
}

export function splitCells(line: string, masked: string = line): Cell[] {
  const cells: Cell[] = [];
  let start = 0;
  const endCell = (end: number): void => {
    const padded = line.slice(start, end);
    const source = padded.trim();
    const from = source === "" ? start : end - padded.trimStart().length;
    cells.push({ source, from, to: from + source.length });
    start = end + 1;
  };
  for (let index = 0; index < masked.length; index += 1) {
    if (masked[index] === "\\") index += 1;
    else if (masked[index] === "|") endCell(index);
  }
  endCell(line.length);
  // The outer pipes are optional, and a comment after the last one is no cell.
  if (cells[0]?.source === "") cells.shift();
  if (/^(?:<!--.*-->)?$/.test(cells.at(-1)?.source ?? "")) cells.pop();
  return cells;
}

export function joinCells(sources: string[]): string {
  return `|${sources.map((source) => (source === "" ? " " : ` ${source} `)).join("|")}|`;
}
