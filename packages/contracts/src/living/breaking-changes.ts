import type { Design } from "@gatewright/artifacts";
import { resolveDesign } from "@gatewright/artifacts/internal";
import { findNarrowing } from "@gatewright/checks";
import { asField, type Entry, mergeDesigns, type Pair } from "./merge-designs.js";

export interface BreakingChange {
  field: string;
  change: string;
}

/** What a client that keeps to the old contracts can no longer rely on. */
export function listBreakingChanges(before: Design, after: Design): BreakingChange[] {
  const changes: BreakingChange[] = [];
  const takeApi = (design: Design): Design => ({ ...resolveDesign(design), tables: [], enums: [] });
  const [old, now] = [takeApi(before), takeApi(after)];
  // From each side, since a walk visits only what the second design has.
  const walk = (base: Design, other: Design, describe: (pair: Pair) => string | null): void => {
    const skipped = new Set<Entry>();
    mergeDesigns(base, other, (pair) => {
      const change = pair.owners.some((owner) => skipped.has(owner)) ? null : describe(pair);
      if (change !== null) changes.push({ field: pair.name, change });
      if (isAbsent(pair.present) || isAbsent(pair.added)) skipped.add(pair.added);
      return pair.added;
    });
  };
  walk(now, old, ({ kind, present, added }) => {
    // A client may go on sending a field, and need not meet an error.
    const isRelied =
      kind !== "request" && !(kind === "response" && Number(added.status) >= 400 && added.error === null);
    return isRelied && isAbsent(present) && !isAbsent(added) ? "it is gone" : null;
  });
  walk(old, now, describeChange);
  return changes;
}

function describeChange({ kind, present, added }: Pair): string | null {
  if (isAbsent(added)) return null;
  if (kind === "request") {
    if (added.required === true && present?.required !== true) return `it is ${present ? "now" : "new, and"} required`;
    return present === undefined ? null : findNarrowing(asField(present), asField(added));
  }
  if (kind !== "field" || present === undefined) return null;
  const mayLack = ({ type, notes }: Entry): boolean => /\b(null|nullable|optional)\b|\?$/i.test(`${notes} ${type}`);
  if (mayLack(added) && !mayLack(present)) return "it may now be missing or null";
  // For a response it is the other way round: what is sent must fit what was promised.
  return findNarrowing(asField(added), asField(present)) && `its type went from ${present.type} to ${added.type}`;
}

function isAbsent(entry: Entry | undefined): boolean {
  return entry === undefined || entry.change === "removed";
}

/** The tables and columns that the contracts no longer have. */
export function listWithdrawn(before: Design, after: Design): string[] {
  const names: string[] = [];
  const gone = new Set<Entry | undefined>();
  mergeDesigns(after, { ...before, endpoints: [], interfaces: [] }, ({ kind, name, present, added, owners }) => {
    if (present === undefined) gone.add(added);
    if (present === undefined && kind !== "index" && !gone.has(owners[0])) names.push(name.replace(".", " "));
    return added;
  });
  return names;
}
