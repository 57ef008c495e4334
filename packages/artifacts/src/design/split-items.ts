import { excerpt } from "../diagnostic.js";
import type { Block } from "../markdown/blocks.js";
import { addToRegion, openRegion } from "../parts/find-sections.js";
import type { Region } from "../parts/part.js";
import type { Subsection } from "../parts/subsections.js";
import { readGroupTitle } from "./marks.js";
import type { Mark } from "./model.js";
import { setsAside } from "./set-aside.js";
import { LONGEST_LINE } from "./text.js";

/** The heading or label under which a block stands, and the mark that this or a higher one gives. */
export interface Group {
  title: string;
  mark: Mark;
  /** What stands here will not be built. */
  isAside?: boolean;
}

export interface Opening<H> {
  block: Block;
  /** What follows, up to the next heading. Under a line, only the next few blocks. */
  below: Block[];
  /** The item that the block would otherwise be part of. */
  within: Subsection<H> | undefined;
  group: Group;
}

export interface ItemFormat<H> {
  /** Undefined means that this heading or line starts no item. */
  open(opening: Opening<H>): H | undefined;
  /** A heading such as `Request`, which belongs to an item that a mere line has started. */
  isLabel(text: string): boolean;
  /** A label such as **Common errors**, after which the text is about all items. */
  endsItem(text: string): boolean;
  /** Which headings are an error when they start no item, and what they should look like. */
  insists: { on(text: string, below: Block[]): boolean; form: string };
}

export interface Split<H> {
  items: Subsection<H>[];
  /** The blocks outside every item. */
  loose: Map<Block, Group>;
}

/** Cuts a section into its endpoints or tables. Each starts at a heading, or at a line that stands in for one. */
export function splitItems<H>(region: Region, format: ItemFormat<H>): Split<H> {
  const { blocks } = region;
  const split: Split<H> = { items: [], loose: new Map() };
  const top = region.heading?.text ?? "";
  const groups: (Group & { rank: number })[] = [{ rank: 0, title: top, mark: readGroupTitle(top) ?? {} }];
  let open: Subsection<H> | undefined;
  for (const [index, block] of blocks.entries()) {
    const isHeading = block.type === "heading";
    if (isHeading || (block.type === "line" && block.text.length <= LONGEST_LINE && !region.taken.has(block))) {
      const isLabel = isHeading || /^(?:(?:\*\*|__)[^*]+(?:\*\*|__)(?: \(.*\))?:?|[^.:]{1,60}:)$/.test(block.text);
      const isLast = !block.continues && (blocks[index + 1]?.type ?? "heading") === "heading";
      const rank = isHeading ? block.depth : LABEL_RANK;
      if (open !== undefined && endsAt(block, open, isLabel || isLast, format)) open = undefined;
      // A section that goes on under a second heading leaves that heading taken.
      const isSection = isHeading && region.taken.has(block);
      if (isSection) [open, groups.length] = [undefined, 0];
      while (isHeading && open === undefined && (groups.at(-1)?.rank ?? 0) >= rank) groups.pop();

      const group = groups.at(-1) ?? { rank: 0, title: "", mark: {} };
      const below = listBelow(blocks, index);
      // A mere label sets aside only the lists and tables under it.
      const isAside = open === undefined && ((group.isAside && group.rank < LABEL_RANK) || setsAside(block.text));
      const head = isSection || isAside ? undefined : format.open({ block, below, within: open, group });
      if (head !== undefined) {
        open = { head, region: openRegion(region, block) };
        split.items.push(open);
        continue;
      }
      if (open === undefined && isLabel) {
        if (groups.at(-1)?.rank === rank) groups.pop();
        const mark = readGroupTitle(block.text) ?? groups.at(-1)?.mark ?? {};
        groups.push({ rank: isSection ? 0 : rank, title: block.text, mark, isAside });
        if (isHeading && !isSection && !isAside && format.insists.on(block.text, below))
          reportHeading(block, format, region);
      }
    }
    if (open !== undefined) addToRegion(open.region, block);
    else split.loose.set(block, groups.at(-1) ?? { title: "", mark: {} });
  }
  return split;
}

const LABEL_RANK = 7;
const LOOK_AHEAD = 4;

function endsAt<H>(block: Block, { region }: Subsection<H>, isLabel: boolean, format: ItemFormat<H>): boolean {
  const opener = region.heading;
  if (block.type !== "heading") return (isLabel || block.text.startsWith("**")) && format.endsItem(block.text);
  if (format.endsItem(block.text)) return true;
  return opener?.type === "heading" ? block.depth <= opener.depth : !format.isLabel(block.text);
}

function listBelow(blocks: Block[], index: number): Block[] {
  const limit = blocks[index]?.type === "heading" ? blocks.length : Math.min(blocks.length, index + 1 + LOOK_AHEAD);
  let end = index + 1;
  while (end < limit && blocks[end]?.type !== "heading") end += 1;
  return blocks.slice(index + 1, end);
}

function reportHeading<H>({ text, first }: Block, { insists }: ItemFormat<H>, { report }: Region): void {
  const [found, expected] = [excerpt(text), insists.form];
  const message = `Cannot read the heading "${found}", expected ${expected}.`;
  report({ rule: "invalid-entry", message, found, expected }, first);
}

/** The members of a section's record each ask for its items, and get them from one split. */
export function once<T>(read: (region: Region) => T): (region: Region) => T {
  const results = new WeakMap<Region, T>();
  return (region) => {
    if (!results.has(region)) results.set(region, read(region));
    return results.get(region) as T;
  };
}
