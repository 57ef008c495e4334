import { formatDiagnostic, parseArtifact } from "@gatewright/artifacts";
import type { SpecItem } from "@gatewright/artifacts/internal";
import { readNumber } from "../controller/records.js";
import { isError } from "../files/faults.js";
import { nameSpecCopy } from "../files/spec-copies.js";

export interface SpecVersions {
  before: string;
  after: string;
  /** Where `after` is, for messages. */
  file: string;
  /** Older versions, whose ids stay taken. */
  earlier: string[];
}

/** The rules that a new spec breaks, and what it changes. */
export function compareSpecs({ before, after, file, earlier }: SpecVersions): { faults: string[]; summary: string } {
  const { diagnostics } = parseArtifact(after, { kind: "spec", file });
  const faults = diagnostics.filter(isError).map(formatDiagnostic);
  if (nameSpecCopy(before) === nameSpecCopy(after)) faults.push("It is the same as the spec that stands.");

  const [oldItems, newItems] = [listItems(before), listItems(after)];
  const taken = [...oldItems, ...earlier.flatMap(listItems)].map(({ id }) => id);
  const find = (items: SpecItem[], { id }: SpecItem): SpecItem | undefined => items.find((item) => item.id === id);
  const added = newItems.filter((item) => !find(oldItems, item));
  const removed = oldItems.filter((item) => !find(newItems, item));
  const changed = newItems.filter((item) => !added.includes(item) && !isSame(item, find(oldItems, item)));

  for (const item of [...added, ...changed]) {
    const isMoved = (old: SpecItem): boolean => isTwin(old, item) && !isTwin(old, find(newItems, old));
    const original = oldItems.find((old) => old.id[0] === item.id[0] && isMoved(old));
    const next = findNextId(taken, item.id.charAt(0));
    if (original !== undefined) {
      faults.push(`${item.id} was ${original.id}. An item that survives keeps its id.`);
    } else if (added.includes(item) && readNumber(item.id) < readNumber(next)) {
      // A gap in the numbers is an id that was retired.
      faults.push(`${item.id} is a retired id. New items start at ${next}.`);
    }
  }
  const groups = Object.entries({ Added: added, Changed: changed, Removed: removed });
  const lines = groups.flatMap(([verb, items]) =>
    items.length > 0 ? `${verb}: ${items.map(describe).join(", ")}.` : [],
  );
  return { faults, summary: lines.join(" ") || "No R, D, A or O item changed." };
}

function listItems(text: string): SpecItem[] {
  const { requirements, decisions, acceptance, outOfScope } = parseArtifact(text, { kind: "spec" }).data;
  return [...requirements, ...decisions, ...acceptance, ...outOfScope];
}

function findNextId(taken: string[], letter: string): string {
  return `${letter}${Math.max(0, ...taken.filter((id) => id.startsWith(letter)).map(readNumber)) + 1}`;
}

function isTwin(item: SpecItem, other: SpecItem | undefined): boolean {
  return item.name === other?.name && item.text === other.text;
}

function isSame(item: SpecItem, other: SpecItem | undefined): boolean {
  return isTwin(item, other) && String(item.cites) === String(other?.cites);
}

function describe({ id, name }: SpecItem): string {
  return `${id} (${name})`;
}
