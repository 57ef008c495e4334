// Requirements may cut an issue into slices, of which a run builds one.
import { id, text } from "../../parts/fields.js";
import { section } from "../../parts/section.js";
import { column, type Row, table } from "../../parts/table.js";
import type { Flag } from "../kind.js";
import { checkCited, checkUniqueIds, collectIds, findIds } from "../rules.js";

const COLUMNS = {
  id: column("Slice", id, { required: true, aliases: ["ID"] }),
  holds: column("Holds"),
  criteria: column("Acceptance criteria", text, {
    aliases: ["Criteria", "AC", "ACs"],
    hint: "such as AC-1 to AC-3, AC-7",
  }),
  waitsFor: column("Waits for", text, { aliases: ["Depends on"], hint: "nothing, a slice or an issue" }),
  lands: column("Lands"),
};
export type Slice = Row<typeof COLUMNS>;

export const slices = section("Slices", table(COLUMNS), {
  optional: true,
  hint: "Only if the issue takes more than one run. Number the slices S1, S2 and so on, and put each criterion in one.",
});

const RANGE = /\bAC[-‑– ]?(\d{1,4})(?:[*_`]*\s*(?:to|through|\.{2,3}|…|[-–—])\s*[*_`]*(?:AC[-‑– ]?)?(\d{1,4}))?/gi;

/** The ids that a cell names, with its ranges filled in. A range may span ids that were given up. */
export function listSliceCriteria({ criteria }: Pick<Slice, "criteria">): string[] {
  return [...criteria.matchAll(RANGE)].flatMap(([, from, to = from]) =>
    Array.from({ length: Math.max(1, Number(to) - Number(from) + 1) }, (_, index) => `AC-${Number(from) + index}`),
  );
}

export function findSliceIds(text: string): string[] {
  return findIds(text.toUpperCase(), "S");
}

/** Whether all that it waits for is a slice that is built. */
export function isReady({ waitsFor }: Slice, built: string[]): boolean {
  if (/^\W*(?:nothing|none|n\/a|$)/i.test(waitsFor)) return true;
  const awaited = findSliceIds(waitsFor);
  const namesIssue = /#\d|\b[A-Z][A-Z\d]+-\d|https?:/.test(waitsFor);
  return !namesIssue && awaited.length > 0 && awaited.every((each) => built.includes(each));
}

export function checkSlices(data: { slices: Slice[]; criteria: { id: string }[] }, flag: Flag): void {
  if (data.slices.length === 0) return;
  // Such a table was once free text, and a criterion without a slice is simply due.
  const warn: Flag = (problem, path) => flag({ ...problem, severity: "warning" }, path);
  checkUniqueIds(data.slices, ["slices"], warn);
  const [known, sliceIds] = [collectIds(data.criteria), collectIds(data.slices)];
  const homes = new Map<string, string[]>();
  for (const [index, slice] of data.slices.entries()) {
    checkCited(findIds(slice.criteria, "AC-"), known, "the Success Criteria", ["slices", index, "criteria"], warn);
    checkCited(findSliceIds(slice.waitsFor), sliceIds, "the Slices", ["slices", index, "waitsFor"], warn);
    for (const each of new Set(listSliceCriteria(slice))) homes.set(each, [...(homes.get(each) ?? []), slice.id]);
  }
  for (const [index, criterion] of data.criteria.entries()) {
    const own = homes.get(criterion.id) ?? [];
    if (own.length === 1) continue;
    const message = `${criterion.id} is in ${own.join(" and ") || "no slice"}, expected exactly one slice.`;
    warn({ rule: "contradiction", message }, ["criteria", index]);
  }
}
