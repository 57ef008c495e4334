import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { buildTree } from "./build-tree.js";
import type { Report } from "./report.js";

/** A pull request's body on GitHub holds 65,536 characters, the least of the hosts. The rest is room for people's text. */
export const MAX_MARKDOWN_BYTES = 50_000;

const MOST = { rows: 128, characters: 600 };
const processor = unified().use(remarkGfm, { tablePipeAlign: false }).use(remarkStringify, { bullet: "-" });

/** Long tables are cut from their end, where the least urgent rows are, until it fits. */
export function renderMarkdown(report: Report, maxBytes: number = MAX_MARKDOWN_BYTES): string {
  for (let { rows, characters } = MOST; ; rows = Math.floor(rows / 2)) {
    const text = processor.stringify(buildTree(report, { rows, characters }));
    if (rows === 0 || Buffer.byteLength(text) <= maxBytes) return text;
    characters = Math.max(200, characters - 100);
  }
}
