// Small things that every reader of a design does to text.
import type { Block } from "../markdown/blocks.js";
import { maskCode, unwrapCode } from "../markdown/inline.js";
import { foldName, tidySpaces } from "../markdown/names.js";
import type { Source } from "../markdown/source.js";

/** Past this, a line is prose whatever it starts with. It keeps every pattern quick. */
export const LONGEST_LINE = 1_000;
export const ARROW = "(?:→|->|=>|⇒)";

/** Undoes what editors and formatters do to code: typographic quotes, no-break spaces, and `\_` for `_`. */
export function straighten(text: string): string {
  if (!/[\\“”‘’„\u00a0]/.test(text)) return text;
  return text
    .replaceAll("\u00a0", " ")
    .replaceAll(/[“”„]/g, '"')
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/\\([_*[\]{}.-])/g, "$1");
}

/** A name without the bold or code marks around it. */
export function bareName(text: string): string {
  return straighten(unwrapCode(text.trim().replace(/^\*\*(.+)\*\*$/s, "$1")));
}

export function unquote(text: string): string {
  return text.replace(/^(["'`])(.*)\1$/s, "$2");
}

/** Without the dashes, colons and commas that joined it to its neighbours. */
export function trimJoints(text: string): string {
  const trimmed = tidySpaces(text)
    .replace(/^(?:[\s,;:.—–]|-(?!\S)|\*\*(?=[\s:]|$))+/, "")
    .replace(/(?:[\s,;:—–]|(?<!\S)-){1,8}$/, "");
  return /[\p{L}\p{N}]/u.test(trimmed) ? trimmed : "";
}

export function joinWords(pieces: (string | undefined)[], separator = ", "): string {
  return pieces.filter((piece) => piece !== undefined && piece !== "").join(separator);
}

export function splitSentences(text: string): string[] {
  const ends = [...maskCode(text).matchAll(/(?<!\be\.g|\bi\.e)[.!?]\s+(?=[\p{Lu}x*])/gu)].map(({ index }) => index + 1);
  return [...ends, text.length].map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim());
}

/** Of a cell with one value, such as "no → yes", the new one. */
export function dropOldValue(cell: string): string {
  return cell.replace(/^(?:(?:[^→'"()]|\([^()]*\)|'[^']*'|"[^"]*")+?)?(?:→|(?<!\S)->) ?(?=\S)/, "");
}

/** The yes or no that a cell consists of. */
export function readYesNo(cell: string): boolean | undefined {
  const word = foldName(cell);
  if (/^(?:yes|y|true|x)$/.test(word) || (word === "" && /[✓✔✅]/.test(cell))) return true;
  if (/^(?:no|n|false)$/.test(word) || (word === "" && /[✗✘❌]/.test(cell))) return false;
  return undefined;
}

/** A bullet's own text on one line, and the blocks under it. */
export function openItem({ children }: Block): { text: string; nested: Block[] } {
  const end = children.findIndex(({ type, continues }, index) => type !== "line" || (index > 0 && !continues));
  const lines = end === -1 ? children : children.slice(0, end);
  return { text: tidySpaces(lines.map(({ text }) => text).join(" ")), nested: children.slice(lines.length) };
}

export interface Fence {
  language: string;
  code: string;
}

export function openFence({ first, last, column }: Block, { lines }: Source): Fence {
  const [, fence, language = ""] = /^\s*(`{3,}|~{3,})\s*([\w+#-]*)/.exec(lines[first]?.slice(column) ?? "") ?? [];
  const inside = fence === undefined ? lines.slice(first, last + 1) : lines.slice(first + 1, last);
  return { language: language.toLowerCase(), code: straighten(inside.join("\n")) };
}

/** A block's source, as it would stand at the left margin. */
export function quoteBlock({ first, last }: Block, { lines }: Source): string {
  const indent = /^\s*/.exec(lines[first] ?? "")?.[0].length ?? 0;
  return lines
    .slice(first, last + 1)
    .map((line) => line.slice(Math.min(indent, line.length - line.trimStart().length)))
    .join("\n");
}
