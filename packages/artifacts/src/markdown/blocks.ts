import { maskComments } from "./inline.js";
import { outlineLines, type Span } from "./outline.js";
import { findSpans } from "./spans.js";

/** A paragraph is given as one `line` block for each of its lines, and a list as its items. */
export interface Block {
  type: "heading" | "line" | "item" | "table" | "code" | "comment" | "other";
  /** Indexes of the first and the last line. */
  first: number;
  last: number;
  /** Where the content starts in the first line: for an item, after its marker. */
  column: number;
  /** Of a heading or a line, with comments blanked out. */
  text: string;
  /** Of a heading. */
  depth: number;
  /** Whether a line goes on from the one above. */
  continues: boolean;
  /** Of an item. */
  children: Block[];
  /** The lines of a table's body rows. */
  rows: number[];
}

/** `Effort: medium` above a `---` rule is a heading to Markdown, but not to whoever typed it. */
const LABELLED_VALUE = /^[*_]*[a-z][a-z -]*[*_]*:[*_\s]*[^*_\s]/i;

export function parseBlocks(lines: string[], file: string): Block[] {
  return findSpans(outlineLines(lines, file), file).flatMap((span) => convertSpan(span, lines));
}

/** The blocks with those inside list items, in reading order. */
export function flattenBlocks(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => (block.children.length === 0 ? block : [block, ...flattenBlocks(block.children)]));
}

function convertSpan(span: Span, lines: string[]): Block[] {
  const { first, column } = span;
  let { last } = span;
  while (last > first && lines[last]?.trim() === "") last -= 1;
  const block: Block = {
    type: "other",
    first,
    last,
    column,
    text: "",
    depth: 0,
    continues: false,
    children: [],
    rows: [],
  };

  switch (span.type) {
    case "paragraph":
      return splitLines(block, lines);
    case "heading":
      return convertHeading({ ...block, depth: span.depth }, lines);
    case "table":
      return [{ ...block, type: "table", rows: Array.from({ length: last - first - 1 }, (_, row) => first + 2 + row) }];
    case "listItem": {
      const children = span.children.flatMap((child) => convertSpan(child, lines));
      const [marker = ""] = /^\s*\S+\s*/.exec(lines[first]?.slice(column) ?? "") ?? [];
      return [{ ...block, type: "item", column: column + marker.length, children }];
    }
    case "code":
      return [{ ...block, type: "code" }];
    case "html":
      return [{ ...block, type: "comment" }];
    default:
      return [block];
  }
}

function convertHeading(block: Block, lines: string[]): Block[] {
  const text = maskComments(lines[block.first]?.slice(block.column) ?? "").trim();
  if (block.first === block.last) {
    const title = text.replace(/^#+/, "").replace(/\s#+$/, "");
    return [{ ...block, type: "heading", text: title.trim() }];
  }
  if (block.last === block.first + 1 && !LABELLED_VALUE.test(text)) return [{ ...block, type: "heading", text }];
  const above = splitLines({ ...block, depth: 0, last: block.last - 1 }, lines);
  return [...above, { ...block, depth: 0, first: block.last }];
}

function splitLines(block: Block, lines: string[]): Block[] {
  const masked = maskComments(lines.slice(block.first, block.last + 1).join("\n")).split("\n");
  return masked.map((line, offset) => {
    const index = block.first + offset;
    const column = offset === 0 ? block.column : line.length - line.trimStart().length;
    const text = line.slice(column).trimEnd();
    return { ...block, type: "line", first: index, last: index, column, text, continues: offset > 0 };
  });
}
