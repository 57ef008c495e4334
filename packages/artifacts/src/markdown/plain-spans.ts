// Most blocks of an artifact are written in the one plain way, and their ends show without a parser, which would
// take as long as all the rest of the reading. Whatever is not sure here is left to it.
import { splitCells } from "./cells.js";
import type { OutlineLine, Span } from "./outline.js";

/** A block, and the position in the outline of the first line after it. */
interface Found {
  span: Span;
  next: number;
}

const BLANK = /^[ \t]*$/;
const TEXT = /^[*_]{0,3}a$/;
const HEADING = /^#{1,6}(?= )/;
const ITEM = /^(?:[-*+]|\d{1,9}[.)]) (?=[*_]{0,3}a$)/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const RULE = /^(?:-{3,}|\*{3,}|_{3,})$/;
const DELIMITER_ROW = /^\|(?: *:?-+:? *\|)+$/;

/** The block that starts at a line that is not blank, or null if it is not a plain one. */
export function findPlainSpan(outline: OutlineLine[], start: number, column = 0): Found | null {
  const text = outline[start]?.text ?? "";
  const textAt = (position: number): string => outline[position]?.text ?? "";
  const skip = (from: number, holds: (line: string) => boolean): number => {
    let position = from;
    while (position < outline.length && holds(textAt(position))) position += 1;
    return position;
  };
  const endAt = (next: number, type: Span["type"], depth = 0, children: Span[] = []): Found | null => {
    const [first, last] = [outline[start]?.index, outline[next - 1]?.index];
    if (first === undefined || last === undefined) return null;
    return { span: { type, first, last, column, depth, children }, next };
  };

  if (TEXT.test(text)) {
    const next = skip(start, (line) => TEXT.test(line));
    return endsText(textAt(next)) ? endAt(next, "paragraph") : null;
  }
  if (text.startsWith("|")) {
    if (!isTableHead(text, textAt(start + 1))) return null;
    const next = skip(start + 2, (line) => TEXT.test(line));
    return endsText(textAt(next)) ? endAt(next, "table") : null;
  }
  const heading = HEADING.exec(text)?.[0];
  if (heading !== undefined) return endAt(start + 1, "heading", heading.length);

  const marker = ITEM.exec(text)?.[0];
  if (marker !== undefined) {
    const indent = " ".repeat(marker.length);
    const next = skip(start + 1, (line) => line.startsWith(indent) || BLANK.test(line));
    // Text straight under an item still belongs to it.
    if (!BLANK.test(textAt(next - 1)) && !endsText(textAt(next)) && !ITEM.test(textAt(next))) return null;
    // How far a tab indents depends on the column, and a line that is indented less may belong to the item too.
    if (/^[ \t]+\S/.test(textAt(next))) return null;
    const inside = outline.slice(start, next).map(({ index, text }) => ({ index, text: text.slice(indent.length) }));
    const children = findPlainSpans(inside, column + indent.length);
    return children && endAt(next, "listItem", 0, children);
  }
  const fence = FENCE.exec(text)?.[0];
  if (fence !== undefined) {
    const last = skip(start + 1, (line) => !line.includes(fence));
    return textAt(last) === fence ? endAt(last + 1, "code") : null;
  }
  if (text.startsWith("<!--")) return endAt(skip(start, (line) => !line.includes("-->")) + 1, "html");
  if (text.startsWith(">")) {
    const next = skip(start, (line) => line.startsWith(">"));
    return BLANK.test(textAt(next)) ? endAt(next, "other") : null;
  }
  return RULE.test(text) ? endAt(start + 1, "other") : null;
}

export function skipBlankLines(outline: OutlineLine[], start: number): number {
  let position = start;
  while (BLANK.test(outline[position]?.text ?? "a")) position += 1;
  return position;
}

function findPlainSpans(outline: OutlineLine[], column: number): Span[] | null {
  const spans: Span[] = [];
  for (let start = 0; start < outline.length; ) {
    const found = findPlainSpan(outline, start, column);
    if (found === null) return null;
    spans.push(found.span);
    start = skipBlankLines(outline, found.next);
  }
  return spans;
}

/** Whether a line surely ends a paragraph or a table. Of numbered items, only a first one does. */
function endsText(line: string): boolean {
  return BLANK.test(line) || HEADING.test(line) || FENCE.test(line) || (ITEM.test(line) && /^(?:\D|1\D)/.test(line));
}

function isTableHead(header: string, delimiter: string): boolean {
  if (!DELIMITER_ROW.test(delimiter) || !/[^\\]\|$/.test(header)) return false;
  return splitCells(header).length === delimiter.split("|").length - 2;
}
