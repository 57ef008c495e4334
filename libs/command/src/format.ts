import { stripVTControlCharacters, styleText } from "node:util";

type Style = "bold" | "dim" | "green" | "red" | "yellow";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL_BUT_COLOUR = /(?!\x1b\[\d+m)[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Aligned columns. The last one is not padded, so long text belongs there. */
export function formatTable(header: string[], rows: string[][]): string {
  const lines = [header.map((title) => paint("bold", title)), ...rows].map((cells) =>
    cells.map((cell) => cell.replaceAll(/\r?\n/g, " ")),
  );
  const widths = header.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, measure(cells[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - measure(cell));
  return lines.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n");
}

/** Text from a file or an agent must not move the cursor or retitle the terminal. */
export function removeControlCharacters(text: string): string {
  return text.replace(CONTROL_BUT_COLOUR, "");
}

function measure(cell: string): number {
  return stripVTControlCharacters(cell).length;
}
