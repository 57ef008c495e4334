import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { createLimitError, LIMITS } from "./limits.js";
import type { OutlineLine, Span } from "./outline.js";
import { findPlainSpan, skipBlankLines } from "./plain-spans.js";

const WINDOW_LINES = 32;
const SPAN_TYPES = ["paragraph", "heading", "table", "listItem", "code", "html"] as const;
const UNUSED_CONSTRUCTS = [
  ...["attention", "autolink", "characterEscape", "characterReference", "codeText", "definition"],
  ...["hardBreakEscape", "htmlText", "labelEnd", "labelStartImage", "labelStartLink"],
];

/** Where each block starts and ends. A list is given as its items. */
export function findSpans(outline: OutlineLine[], file: string): Span[] {
  const spans: Span[] = [];
  for (let start = skipBlankLines(outline, 0); start < outline.length; ) {
    const plain = findPlainSpan(outline, start);
    const { found, next } =
      plain !== null && plain.next - start < LIMITS.blockLines
        ? { found: [plain.span], next: plain.next }
        : parseWindow(outline, start, file);
    for (const span of found) spans.push(span);
    start = skipBlankLines(outline, next);
  }
  return spans;
}

/** Parses a few lines at a time, so that time and memory grow in step with the file. */
function parseWindow(outline: OutlineLine[], start: number, file: string): { found: Span[]; next: number } {
  for (let size = WINDOW_LINES; ; size *= 2) {
    const window = outline.slice(start, start + size);
    const tree = fromMarkdown(window.map(({ text }) => text).join("\n"), {
      extensions: [gfmTable(), { disable: { null: UNUSED_CONSTRUCTS } }],
      mdastExtensions: [gfmTableFromMarkdown()],
    });
    const nodes = listChildren(tree);
    // The last block may go on past the window, so it is read again with what follows.
    let unfinished = start + size < outline.length ? nodes.pop() : undefined;
    while (unfinished !== undefined && nodes.length > 1 && bearsOn(nodes.at(-1), unfinished)) unfinished = nodes.pop();
    const advance = unfinished === undefined ? size : (unfinished.position?.start.line ?? 1) - 1;
    if (advance > 0) return { found: nodes.map((node) => toSpan(node, window)), next: start + advance };
    if (size >= LIMITS.blockLines && unfinished?.type !== "code") {
      const message = `one paragraph, quote or list item is over the limit of ${LIMITS.blockLines} lines.`;
      throw createLimitError(file, window[0]?.index ?? 0, message);
    }
  }
}

/** Next to indented code, the parser reads a block differently than it would at the start of a window. */
function bearsOn(above: Nodes | undefined, below: Nodes): boolean {
  return (
    above?.type === "code" || (below.type === "code" && (above?.type === "listItem" || above?.type === "blockquote"))
  );
}

function listChildren(parent: { children: Nodes[] }): Nodes[] {
  return parent.children.flatMap((node): Nodes[] => (node.type === "list" ? node.children : [node]));
}

function toSpan(node: Nodes, window: OutlineLine[]): Span {
  const { start = { line: 1, column: 1 }, end = start } = node.position ?? {};
  const first = window[start.line - 1]?.index ?? 0;
  return {
    type: SPAN_TYPES.find((type) => type === node.type) ?? "other",
    first,
    last: window[end.line - 1]?.index ?? first,
    column: start.column - 1,
    depth: node.type === "heading" ? node.depth : 0,
    children: node.type === "listItem" ? listChildren(node).map((child) => toSpan(child, window)) : [],
  };
}
