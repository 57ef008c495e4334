// What the readers of forms other than ours share. Those forms are read, and never rewritten.
import { excerpt } from "../diagnostic.js";
import type { Block } from "../markdown/blocks.js";
import { splitCells, splitRow } from "../markdown/cells.js";
import { isBlank, unescapeCell } from "../markdown/inline.js";
import { dropRemark, foldName } from "../markdown/names.js";
import { isPlaceholder } from "../parts/entries.js";
import type { Region } from "../parts/part.js";
import { firstMark, toHead } from "./marks.js";
import type { Item, Mark } from "./model.js";
import type { Group } from "./split-items.js";
import { isTitle } from "./statements.js";
import { joinWords } from "./text.js";

export interface Cell {
  /** Folded: lower-case letters and digits. */
  key: string;
  header: string;
  text: string;
}

export function readHeaders({ first }: Block, { source }: Region): string[] {
  return splitCells(source.lines[first] ?? "").map((cell) => foldName(dropRemark(cell.source)));
}

/** The filled cells of each row. Undefined if a row is ragged, since its cells may stand under the wrong header. */
export function readRows(block: Block, region: Region): { line: number; cells: Cell[] }[] | undefined {
  const { lines } = region.source;
  const headers = splitCells(lines[block.first] ?? "").map(({ source }) => unescapeCell(source));
  const keys = readHeaders(block, region);
  const rows = block.rows.map((line) => ({ line, cells: splitRow(lines[line] ?? "", headers.length).cells }));
  if (rows.some(({ cells }) => cells.length > headers.length)) return undefined;
  return rows
    .map(({ line, cells }) => ({
      line,
      cells: cells.flatMap(({ source }, index) =>
        isBlank(source) ? [] : [{ key: keys[index] ?? "", header: headers[index] ?? "", text: unescapeCell(source) }],
      ),
    }))
    .filter(({ cells }) => cells.length > 0);
}

/** Takes the first cell whose header fits out of the row, and gives its text. */
export function takeCell(cells: Cell[], header: RegExp): string {
  const index = cells.findIndex(({ key }) => header.test(key));
  return index === -1 ? "" : (cells.splice(index, 1)[0]?.text ?? "");
}

export function describeCells(cells: Cell[]): string[] {
  return cells.map(({ header, text }) => `- ${header}: ${text.replaceAll("\n", " ")}`);
}

/** `None.` is no note, and neither is a title above nothing but what has been read. */
export function takeEmptyLabels(loose: Map<Block, Group>, region: Region): void {
  const { taken } = region;
  const isLabel = (block: Block, { title }: Group): boolean => block.text !== "" && block.text === title;
  const filled = new Set<Group>();
  for (const [block, group] of loose) {
    const isRule = block.type === "other" && /^[-*_\s]+$/.test(region.source.lines[block.first] ?? "");
    if (isRule || isPlaceholder(block, region)) taken.add(block);
    if (!taken.has(block) && block.type !== "comment" && !isLabel(block, group)) filled.add(group);
  }
  for (const [block, group] of loose) {
    const isLeadIn = block.type === "line" && block.text.endsWith(":") && !/\d/.test(block.text);
    if (isLabel(block, group) && !filled.has(group) && (isTitle(block.text) || isLeadIn)) taken.add(block);
  }
}

/** For what looks like data. It stays in the notes, where it is an unchecked point. */
export function reportUnread(what: string, line: number, { report, source }: Region): void {
  const found = excerpt((source.lines[line] ?? "").trim());
  const message = `This is not read as ${what}, so code cannot check it. It is kept as a note.`;
  report({ rule: "unread-content", message, found, expected: what }, line);
}

export function joinNotes(...notes: string[]): string {
  return notes.reduce((whole, note) => {
    const isListed = note.startsWith("- ") && /(?:^|\n)- [^\n]*$/.test(whole.slice(-2_000));
    return joinWords([whole, note], isListed ? "\n" : "\n\n");
  }, "");
}

/** One item that the design names twice, as in an overview and under a heading. The first statement leads. */
export function mergeItem<T extends Item>(item: T, other: Item): T {
  const { change, renamedFrom, remark, ...rest } = item;
  // `(existing)` gives way to whatever says how it changes.
  const mark = item.unchanged && other.change !== undefined ? firstMark(other) : firstMark(item, other);
  const remarks = joinWords([remark, other.remark === remark ? "" : other.remark], "; ");
  return { ...rest, ...toHead(mark, remarks), notes: joinNotes(item.notes, other.notes) } as T;
}

const ANNOUNCES_CHANGE =
  /^\W*(?:add|gain|drop|remove|rename)s? (?:an?|the|one|two|`)|\b(?:column|field)s? (?:is|are) (?:added|removed|dropped|renamed)\b/im;

/** A marked row makes an existing item a modified one, and so does a line such as "Add a column". */
export function settleMark<T extends Item>(item: T, rows: Mark[]): T {
  const isChanged = (): boolean =>
    rows.some(({ change }) => change !== undefined) ||
    ANNOUNCES_CHANGE.test(item.notes.replaceAll(/^.*\bno\b.*$/gim, ""));
  if (!item.unchanged || !isChanged()) return item;
  return { ...item, unchanged: false, change: "modified" };
}

/** Adds to a list, or merges with the first entry that has the same key. */
export function mergeByKey<T>(known: T[], more: T[], keyOf: (item: T) => string, merge: (one: T, other: T) => T): T[] {
  if (more.length === 0) return known;
  const merged = [...known];
  const places = new Map(known.map((item, index) => [keyOf(item), index] as const).reverse());
  for (const item of more) {
    const place = places.get(keyOf(item));
    if (place === undefined) places.set(keyOf(item), merged.push(item) - 1);
    else merged[place] = merge(merged[place] as T, item);
  }
  return merged;
}
