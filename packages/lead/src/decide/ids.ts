import type { LeadState } from "../model/lead-state.js";
import type { Gap } from "../model/step-report.js";

/** Mismatches, other rows for a person, and unchecked points. */
export type IdPrefix = "X" | "H" | "U";
type Register = Pick<LeadState, "ids" | "highestIds">;

export interface IdRegister {
  /** The point's id: the one that it had, or the next. An id that was accepted as a gap is spent. */
  idOf(prefix: IdPrefix, key: string): string;
  /** Notes an id that was given elsewhere, so that it is never given again. */
  adopt(id: string, key: string | null): void;
  save(): Register;
}

export function openIdRegister(saved: Register, gaps: Gap[]): IdRegister {
  const ids = { ...saved.ids };
  const highestIds = { ...saved.highestIds };
  const spent = new Set(gaps.flatMap(({ id }) => id ?? []));
  const register: IdRegister = {
    idOf(prefix, key) {
      const known = ids[`${prefix} ${key}`];
      if (known !== undefined && !spent.has(known)) return known;
      const id = `${prefix}${highestIds[prefix] + 1}`;
      register.adopt(id, key);
      return id;
    },
    adopt(id, key) {
      const [, letter, number] = /^([XHU])(\d+)$/.exec(id) ?? [];
      if (letter === undefined) return;
      const prefix = letter as IdPrefix;
      highestIds[prefix] = Math.max(highestIds[prefix], Number(number));
      if (key !== null) ids[`${prefix} ${key}`] = id;
    },
    save: () => ({ ids, highestIds }),
  };
  for (const id of spent) register.adopt(id, null);
  return register;
}
