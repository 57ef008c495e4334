import { GatewrightError } from "@gatewright/artifacts";
import { type Block, readSource, splitCells } from "@gatewright/artifacts/internal";

/** A paragraph, a list item with all that is under it, a table's row or a code block. */
export interface Passage {
  type: "paragraph" | "item" | "row" | "code";
  /** Without a list marker or its indentation. */
  text: string;
  /** As it stands in the file. */
  source: string;
  line: number;
  /** The number that an item was typed with. */
  number?: number;
  cells?: string[];
  items?: Passage[];
  isCarried?: boolean;
}

/** A heading, and what stands between it and the next one. */
export interface SpecSection {
  /** Without bold marks. Empty above the first heading. */
  title: string;
  depth: number;
  line: number;
  parent: SpecSection | undefined;
  passages: Passage[];
}

export function readSections(text: string, file: string): SpecSection[] {
  const { lines, blocks } = readSource(text, file, ({ rule, message }, line) => {
    // All that follows would be lost without a word.
    if (rule.startsWith("unclosed") || rule === "merge-conflict") {
      throw new GatewrightError(rule, `${file}:${line + 1}: ${message}`, { hint: "Nothing was written." });
    }
  });
  let section: SpecSection = { title: "", depth: 0, line: 1, parent: undefined, passages: [] };
  const sections = [section];
  for (const block of blocks) {
    const previous = section.passages.at(-1);
    if (block.type === "heading") {
      let parent: SpecSection | undefined = section;
      while (parent !== undefined && parent.depth >= block.depth) parent = parent.parent;
      const title = block.text.replaceAll("**", "").trim();
      section = { title, depth: block.depth, line: block.first + 1, parent, passages: [] };
      sections.push(section);
    } else if (block.continues && previous !== undefined && !/^\*\*/.test(block.text)) {
      previous.text += `\n${block.text}`;
      previous.source += `\n${lines[block.first]}`;
    } else for (const passage of toPassages(block, lines)) section.passages.push(passage);
  }
  return sections;
}

/** The section and those around it, innermost first. */
export function listAncestors(section: SpecSection | undefined): SpecSection[] {
  return section === undefined ? [] : [section, ...listAncestors(section.parent)];
}

/** The passages' text as it was written, marked as carried over. */
export function carry(passages: Passage[]): string {
  for (const passage of passages) passage.isCarried = true;
  const isTight = (one: Passage, other: Passage | undefined): boolean =>
    one.type === other?.type && ["item", "row"].includes(one.type);
  return passages
    .map((it, index) => (isTight(it, passages[index - 1]) ? "\n" : "\n\n") + it.source)
    .join("")
    .trim();
}

function toPassages(block: Block, lines: string[]): Passage[] {
  const own = lines.slice(block.first, block.last + 1);
  const source = own.join("\n");
  const line = block.first + 1;
  if (block.type === "comment" || /^[\s*_-]*$/.test(source)) return [];
  if (block.type === "table") {
    return own.map((row, index) => ({
      type: "row",
      text: row,
      source: row,
      line: line + index,
      cells: splitCells(row).map((cell) => cell.source),
    }));
  }
  if (block.type === "code") return [{ type: "code", text: source, source, line }];
  if (block.type !== "item") return [{ type: "paragraph", text: source.trim(), source, line }];
  const dedent = (it: string): string => it.slice(Math.min(block.column, it.length - it.trimStart().length));
  const text = [own[0]?.slice(block.column), ...own.slice(1).map(dedent)].join("\n");
  const number = /^\s*(\d+)[.)]/.exec(source)?.[1];
  const items = block.children.filter(({ type }) => type === "item").flatMap((child) => toPassages(child, lines));
  return [{ type: "item", text, source, line, items, ...(number !== undefined && { number: Number(number) }) }];
}
