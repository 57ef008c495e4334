import { type DataPath, isContainer, isEqual } from "./equality.js";

/** Both sides changed the value at this path, in different ways. */
export class Clash extends Error {
  readonly path: DataPath;

  constructor(path: DataPath) {
    super("Both sides changed one value.");
    this.path = path;
  }
}

/** The value that is to stand where both sides changed one. */
export type Settle = (base: unknown, ours: unknown, theirs: unknown) => unknown;

/** A three-way merge of JSON values: `theirs`, with what `ours` changed since `base`. Without `settle`, throws a `Clash`. */
export function mergeData(
  base: unknown,
  ours: unknown,
  theirs: unknown,
  path: DataPath = [],
  settle?: Settle,
): unknown {
  if (isEqual(base, ours) || isEqual(ours, theirs)) return theirs;
  if (isEqual(base, theirs)) return ours;
  if (Array.isArray(base) && Array.isArray(ours) && Array.isArray(theirs))
    return mergeLists(base, ours, theirs, path, settle);
  if (!isContainer(base) || !isContainer(ours) || !isContainer(theirs) || [base, ours, theirs].some(Array.isArray)) {
    if (settle === undefined) throw new Clash(path);
    return settle(base, ours, theirs);
  }
  const keys = new Set([...Object.keys(theirs), ...Object.keys(ours)]);
  const merged = [...keys].map((key) => [key, mergeData(base[key], ours[key], theirs[key], [...path, key], settle)]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

type Keyed = Map<string, unknown>;

function mergeLists(
  baseList: unknown[],
  ourList: unknown[],
  theirList: unknown[],
  path: DataPath,
  settle?: Settle,
): unknown[] {
  const [base, ours, theirs] = keyItems([baseList, ourList, theirList]) as [Keyed, Keyed, Keyed];
  const listAdded = (side: Keyed): string[] => [...side.keys()].filter((key) => !base.has(key));
  const [ourNew, theirNew] = [listAdded(ours), listAdded(theirs)];
  // An item whose key was edited looks removed and added, so these may be two edits of one item.
  const isGoneFromBoth = [...base.keys()].some((key) => !ours.has(key) && !theirs.has(key));
  if (isGoneFromBoth && ourNew.length > 0 && theirNew.length > 0 && !isEqual(ourNew, theirNew)) throw new Clash(path);

  const places = new Map<string, number>();
  for (const side of [base, ours]) for (const [index, key] of [...side.keys()].entries()) places.set(key, index);
  const merged: Keyed = new Map();
  for (const key of new Set([...places.keys(), ...theirs.keys()])) {
    const [was, our, their] = [base.get(key), ours.get(key), theirs.get(key)];
    const value = mergeData(was, our, their, [...path, places.get(key) ?? 0], settle);
    if (value !== undefined) merged.set(key, value);
  }
  return mergeOrder(base, ours, theirs, path).flatMap((key) => (merged.has(key) ? [merged.get(key)] : []));
}

/** The order of the side that moved items, with the other side's new items after the item that they follow there. */
function mergeOrder(base: Keyed, ours: Keyed, theirs: Keyed, path: DataPath): string[] {
  const listShared = (side: Keyed): string[] =>
    [...side.keys()].filter((key) => base.has(key) && ours.has(key) && theirs.has(key));
  const [was, our, their] = [base, ours, theirs].map(listShared);
  if (!isEqual(was, our) && !isEqual(was, their) && !isEqual(our, their)) throw new Clash(path);
  const [leading, other] = isEqual(was, our) ? [theirs, ours] : [ours, theirs];
  const followers = new Map<string | null, string[]>();
  let anchor: string | null = null;
  for (const key of other.keys()) {
    if (leading.has(key)) anchor = key;
    else if (followers.has(anchor)) followers.get(anchor)?.push(key);
    else followers.set(anchor, [key]);
  }
  const order: string[] = [];
  let waiting = followers.get(null) ?? [];
  for (const key of leading.keys()) {
    // Where both added at one place, the leading side's items come first.
    if (other.has(key)) {
      for (const follower of waiting) order.push(follower);
      waiting = followers.get(key) ?? [];
    }
    order.push(key);
  }
  return [...order, ...waiting];
}

/** Rows go by their first field, such as the id, or by their first two. Other items go by their whole value. */
function keyItems(lists: unknown[][]): Keyed[] {
  const [sample] = [...(lists[0] ?? []), ...(lists[2] ?? [])];
  const fields = isContainer(sample) && lists.every((list) => list.every(isContainer)) ? Object.keys(sample) : [];
  for (const names of fields.length === 0 ? [] : [fields.slice(0, 1), fields.slice(0, 2)]) {
    const keyOf = (item: unknown): string =>
      JSON.stringify(names.map((name) => (item as Record<string, unknown>)[name]));
    const keyed = lists.map((list): Keyed => new Map(list.map((item) => [keyOf(item), item])));
    if (keyed.every(({ size }, index) => size === lists[index]?.length)) return keyed;
  }
  return lists.map((list) => {
    const counts = new Map<string, number>();
    return new Map(
      list.map((item) => {
        const text = JSON.stringify(item);
        counts.set(text, (counts.get(text) ?? 0) + 1);
        return [`${counts.get(text)} ${text}`, item];
      }),
    );
  });
}
