import { isEqual } from "@gatewright/artifacts/internal";
import { findConflict } from "./join-contracts.js";
import type { Entry, Pair, Resolve } from "./merge-designs.js";
import type { Publication } from "./published.js";

export interface Applied {
  added: string[];
  changed: string[];
  removed: string[];
  clashes: string[];
}

export interface Publisher {
  feature: string;
  /** Those of other features. */
  others: Publication[];
  /** The digests that the contracts had when the feature was planned. Null when nothing recorded them. */
  known: string[] | null;
}

/** Turns a feature's changes into plain statements of what now holds, and notes each in `applied`. */
export function createPublisher({ feature, others, known }: Publisher): { resolve: Resolve; applied: Applied } {
  const applied: Applied = { added: [], changed: [], removed: [], clashes: [] };
  const authors = new Map(others.flatMap((it) => it.changed.map((name) => [foldName(name), it])));
  const fresh = new Set<Entry>();

  const noteClash = (pair: Pair, names: string[], isMeant: boolean): void => {
    const author = names.map((name) => authors.get(foldName(name))).find(Boolean);
    // A feature may change what it was designed against, but not what it has never seen.
    if (author === undefined || (known === null ? isMeant : known.includes(author.digest))) return;
    applied.clashes.push(`${pair.name}: ${feature} changes what ${author.feature} has published.`);
  };

  const resolve: Resolve = (pair) => {
    const { name, present, added, owners } = pair;
    const { change, renamedFrom, unchanged, remark: _, ...stated } = added;
    const isInFresh = owners.some((owner) => fresh.has(owner));
    const names = [name, ...listOwnerNames(name)];
    const isMeant = [added, ...owners].some((it) => it.change !== undefined && it.change !== "new");
    if (change === "removed") {
      if (present !== undefined) {
        noteClash(
          pair,
          [...names, ...[...authors.keys()].filter((it) => listOwnerNames(it).includes(foldName(name)))],
          true,
        );
        applied.removed.push(name);
      }
      return null;
    }
    if (present === undefined) {
      if (unchanged && owners.length === 0) return null;
      // Another feature has taken it away.
      if (!isInFresh && change !== "new" && authors.has(foldName(name))) noteClash(pair, [name], false);
      if (!isInFresh) applied.added.push(name);
      fresh.add(added);
      return { ...stated, ...(owners.length === 0 && { unchanged: false }) };
    }
    const next = unchanged ? present : overlay(present, stated, owners.length === 0);
    if (isEqual(next, present)) return present;
    if (renamedFrom !== undefined || findConflict(pair) !== null) noteClash(pair, names, isMeant);
    applied.changed.push(name);
    return next;
  };
  return { resolve, applied };
}

/** A blank cell says nothing. An item's text is people's, so the feature's is added to it. */
function overlay(present: Entry, stated: Entry, isItem: boolean): Entry {
  const isRows = (value: unknown): boolean => Array.isArray(value) && value.every((row) => typeof row === "object");
  const cells = Object.entries(stated).filter(([, value]) => value !== "" && value !== null && !isRows(value));
  const [old, own] = [String(present.notes ?? ""), String(stated.notes ?? "")];
  const notes = isItem && { notes: old.includes(own) ? old : `${old}\n\n${own}`.trim() };
  // `{id}` and `:id` are one path, and the spelling that is there stays.
  const path = isItem &&
    "path" in present &&
    foldName(`${present.path}`) === foldName(`${stated.path}`) && { path: present.path };
  return { ...present, ...Object.fromEntries(cells), ...notes, ...path };
}

function foldName(name: string): string {
  return name.replaceAll(/\{[^}]*\}|(?<=\/):\w+/g, "{}").toLowerCase();
}

/** `loans.due_on` stands in `loans`. Longest first. */
function listOwnerNames(name: string): string[] {
  return [...name.matchAll(/[ .]/g)].map(({ index }) => name.slice(0, index)).toReversed();
}
