import { stripVTControlCharacters, styleText } from "node:util";
import { CONTROL, toPlainText } from "@gatewright/secrets";

type Style = "bold" | "dim" | "green" | "red" | "yellow";

/** Stands in for the escape character of our own colours until the text is printed, so that no one else's can pass. */
const OWN_ESCAPE = `\uFDD0${Math.random().toString(36).slice(2)}\uFDD0`;

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors()
    ? styleText(style, "\0")
        .replaceAll("\x1b", OWN_ESCAPE)
        .replace("\0", () => text)
    : text;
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

/** All that we print passes here. */
export function removeControlCharacters(text: string): string {
  return showColours(toPlainText(text));
}

export function showColours(text: string): string {
  return text.replaceAll(OWN_ESCAPE, "\x1b");
}

/** JSON.stringify leaves some control characters as they are. */
export function formatJson(value: unknown): string {
  const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(CONTROL, escapeCharacter);
}

function measure(cell: string): number {
  return stripVTControlCharacters(showColours(cell)).length;
}
