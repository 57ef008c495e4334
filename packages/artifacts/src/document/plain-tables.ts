import { flattenBlocks } from "../markdown/blocks.js";
import { splitRow } from "../markdown/cells.js";
import { escapeCell, isBlank, unescapeCell } from "../markdown/inline.js";
import { readSource } from "../markdown/source.js";

/** A table of no known format, as text. */
export interface PlainTable {
  header: string[];
  rows: string[][];
}

export function readPlainTables(markdown: string): PlainTable[] {
  const { blocks, lines } = readSource(markdown, "", () => {});
  const readCells = (line: string, width: number): string[] =>
    splitRow(line, width).cells.map(({ source }) => (isBlank(source) ? "" : unescapeCell(source)));
  return flattenBlocks(blocks)
    .filter(({ type }) => type === "table")
    .map(({ first, last }) => {
      const header = readCells(lines[first] ?? "", Number.POSITIVE_INFINITY);
      const rows = lines.slice(first + 2, last + 1).map((line) => readCells(line, header.length));
      return { header, rows: rows.filter((cells) => cells.some((cell) => cell !== "")) };
    });
}

export function renderPlainTable({ header, rows }: PlainTable): string {
  const render = (cells: string[]): string => `| ${cells.map((cell) => escapeCell(cell) || "—").join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(render).join("\n");
}
