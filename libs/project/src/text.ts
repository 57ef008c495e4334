import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";

/** A cell and a bullet hold one line, and no code that a terminal would obey. */
export function toOneLine(text: string, maxLength = 1000): string {
  const line = stripVTControlCharacters(text)
    .replaceAll(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** The first three, as a Summary lists them. */
export function listSome(items: string[]): string {
  return items.length > 3 ? `${items.slice(0, 3).join(", ")} and ${items.length - 3} more` : items.join(", ");
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
