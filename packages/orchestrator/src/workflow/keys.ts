// A journal entry is found by its key, such as `review 1/loop/iteration 2/tests`. Stored journals hold these names, so
// they are a format. A name that leaves these lists makes such a journal fail to open: it never repeats an effect.
import { PHASE_NAMES } from "../phase-names.js";
import { ROLES } from "../prompts/roles.js";

/** The parts of a run that hold entries. The entries' own names are in entries.ts. */
export const SCOPE_NAMES = [
  ...PHASE_NAMES,
  ...ROLES,
  ...([
    "context",
    "start",
    "follow-up",
    "gitignore",
    "write-back",
    "delivery",
    "write",
    "tests first",
    "proposals",
    "gate",
    "watch",
    "passed over",
  ] as const),
  ...(["areas", "auto-fix", "choose-agents", "manual-qa", "unknown-fact"] as const),
  ...(["build", "build fix", "wave", "red", "green", "verify", "judged", "fix", "refactor", "scope", "close"] as const),
  ...(["loop", "iteration", "final", "review fix", "qa fix", "close fix", "recheck", "changes", "design fix"] as const),
] as const;

export type ScopeName = (typeof SCOPE_NAMES)[number];

declare const brand: unique symbol;
export type Key = string & { readonly [brand]: true };

/** The scope of the whole run. */
export const RUN = "" as Key;

/** A part of `parent`, with a number if there can be several. A bare number is one round of a gate. */
export function at(parent: Key, name: ScopeName | number, number?: number): Key {
  return joinKey(parent, String(name), number);
}

export function retry(key: Key, attempt: number): Key {
  return attempt === 1 ? key : (`${key} retry ${attempt}` as Key);
}

export function joinKey(parent: Key, name: string, number?: number): Key {
  return `${parent === RUN ? "" : `${parent}/`}${name}${number === undefined ? "" : ` ${number}`}` as Key;
}

/** The names in a key, without its numbers. */
export function listNames(key: string): string[] {
  return key.split("/").flatMap((part) => part.replace(/(?: retry)? ?\d+$/, "") || []);
}
