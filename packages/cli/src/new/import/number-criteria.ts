import { joinSourceId, splitSourceId } from "@gatewright/artifacts/internal";
import type { Requirement } from "./spec-format.js";

export interface Criterion {
  id: string;
  text: string;
}

/**
 * Gives each requirement the `AC-n` that it had before. Its text counts before its own id, since an insertion
 * renumbers those. `lastNumber` is the highest ever given: no id is used for a second thing.
 */
export function numberCriteria(requirements: Requirement[], known: Criterion[], lastNumber: number): Criterion[] {
  const wanted = requirements.map(({ sourceId, text }) => joinSourceId(sourceId, text));
  const ids = new Map<number, string>();
  const taken = new Set<string>();
  const keys: ((text: string) => string | null)[] = [
    (text) => text,
    (text) => (splitSourceId(text).sourceId === null ? null : splitSourceId(text).text),
    (text) => splitSourceId(text).sourceId,
  ];
  for (const keyOf of keys) {
    const candidates = new Map<string | null, string[]>();
    for (const { id, text } of known) candidates.set(keyOf(text), [...(candidates.get(keyOf(text)) ?? []), id]);
    for (const [index, text] of wanted.entries()) {
      const id = ids.has(index) ? undefined : candidates.get(keyOf(text))?.find((it) => !taken.has(it));
      if (id === undefined) continue;
      ids.set(index, id);
      taken.add(id);
    }
  }
  let last = Math.max(lastNumber, findLastNumber(known));
  return wanted.map((text, index) => ({ id: ids.get(index) ?? `AC-${++last}`, text }));
}

export function findLastNumber(criteria: Criterion[]): number {
  return criteria.reduce((last, { id }) => Math.max(last, Number(id.slice("AC-".length))), 0);
}
