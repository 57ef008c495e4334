import { isContainer, isEqual } from "../equality.js";
import { Editor } from "../markdown/editor.js";
import type { LineRange } from "../markdown/source.js";
import type { Place, Reading, RenderContext } from "./part.js";

/** A row, a bullet or a subsection. */
export interface Item<T> extends Reading<T>, LineRange {}

export interface SequenceOptions<T, I> {
  items: I[];
  /** `neighbour` is the item beside which the new one will stand. */
  render(value: T, neighbour: I | undefined): string;
  /** Places the text of all items where there was none. */
  addFirst(text: string): void;
  /** Whether blank lines stand between the items. */
  spaced?: boolean;
  /** Whether items with an unchanged value are updated too. */
  touchesAll?: boolean;
}

/** Turns the items into `next`. An item that stays keeps its source text, also when it moves. */
export function updateSequence<T, I extends Item<T>>(
  next: T[],
  editor: Editor,
  context: RenderContext,
  { items, render, addFirst, spaced = false, touchesAll = false }: SequenceOptions<T, I>,
): void {
  const [firstItem] = items;
  if (firstItem === undefined) {
    if (next.length > 0) addFirst(next.map((value) => render(value, undefined)).join(spaced ? "\n\n" : "\n"));
    return;
  }
  const origins = pairItems(
    items.map(({ value }) => value),
    next,
  );
  const staying = findLongestRise(origins);
  const edit = (item: I, value: T, target: Editor): void => {
    if (touchesAll || !isEqual(item.value, value)) item.update(value, target, context);
  };
  const editElsewhere = (item: I, value: T): string => {
    const scratch = new Editor(editor.source, editor.widens, editor.supplements);
    edit(item, value, scratch);
    return scratch.printRange(item).replaceAll(/\r\n?/g, "\n").replace(/\n$/, "");
  };

  let previous: I | undefined;
  for (const [index, value] of next.entries()) {
    const origin = origins[index] ?? -1;
    const item = items[origin];
    if (item !== undefined && staying.has(origin)) {
      edit(item, value, editor);
      previous = item;
      continue;
    }
    const text = item === undefined ? render(value, previous ?? firstItem) : editElsewhere(item, value);
    if (spaced) editor.addBlock(previous?.last ?? findLineAbove(editor, firstItem.first), text);
    else editor.addLines(previous?.last ?? firstItem.first - 1, text);
  }
  for (const [origin, item] of items.entries()) {
    if (staying.has(origin)) continue;
    if (spaced) editor.removeBlock(item);
    else editor.remove(item);
  }
}

export function describeSequence<T>(items: Item<T>[], line: number): Place & { value: T[] } {
  return { value: items.map(({ value }) => value), line, child: (index) => items[Number(index)] };
}

/** The nearest line above that is not blank, or -1. */
export function findLineAbove({ source }: { source: { lines: string[] } }, line: number): number {
  let above = line - 1;
  while (above >= 0 && source.lines[above]?.trim() === "") above -= 1;
  return above;
}

/** For each new value, the index of the old one that it stands for, or -1: by equality, then by id, then by place. */
function pairItems<T>(old: T[], next: T[]): number[] {
  const origins = next.map(() => -1);
  const free = new Set(old.keys());
  for (const identify of [(value: T) => JSON.stringify(value), readFirstField]) {
    const queues = new Map<unknown, number[]>();
    for (const index of [...free].reverse()) {
      const key = identify(old[index] as T);
      if (!queues.has(key)) queues.set(key, []);
      queues.get(key)?.push(index);
    }
    for (const [index, value] of next.entries()) {
      if (origins[index] !== -1) continue;
      origins[index] = queues.get(identify(value))?.pop() ?? -1;
      free.delete(origins[index]);
    }
  }
  for (const index of next.keys()) {
    const following = index === 0 ? 0 : (origins[index - 1] ?? -1) + 1;
    if (origins[index] === -1 && free.delete(following)) origins[index] = following;
  }
  return origins;
}

function readFirstField(value: unknown): unknown {
  return isContainer(value) ? Object.values(value)[0] : value;
}

/** The largest set of old items that are still in order, and so need not move. */
function findLongestRise(origins: number[]): Set<number> {
  const tails: number[] = [];
  const before = new Map<number, number | undefined>();
  for (const origin of origins.filter((index) => index !== -1)) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] ?? 0) < origin) low = middle + 1;
      else high = middle;
    }
    before.set(origin, tails[low - 1]);
    tails[low] = origin;
  }
  const rise = new Set<number>();
  for (let origin = tails.at(-1); origin !== undefined; origin = before.get(origin)) rise.add(origin);
  return rise;
}
