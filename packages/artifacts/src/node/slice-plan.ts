import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "../feature-files.js";
import { findSliceIds, isReady, listSliceCriteria, type Slice } from "../kinds/kairos/slices.js";
import { loadData } from "./load-artifact.js";

export interface SlicePlan {
  slices: Slice[];
  /** By earlier runs. */
  built: string[];
  /** This run's: those that `scope` in run.md names, or else the first that is ready. Empty if none is. */
  current: string[];
}

/** The archives of finished runs, oldest first, from the feature folder. */
export function listArchivedRuns(featurePath: string): string[] {
  const folder = join(featurePath, "runs");
  const numbers = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
    (name) => /^run-(\d+)$/.exec(name)?.[1] ?? [],
  );
  return numbers.toSorted((a, b) => Number(a) - Number(b)).map((number) => `runs/run-${number}`);
}

/** Null unless the requirements have several slices. */
export function planSlices(featurePath: string, slices: Slice[]): SlicePlan | null {
  if (slices.length < 2) return null;
  const built: string[] = [];
  const choose = (runFile: string): string[] => {
    const named = findSliceIds(loadData(join(featurePath, runFile), "run")?.scope.split(/\s[—–]\s|:/)[0] ?? "");
    const chosen = slices.filter(({ id }) => named.includes(id));
    const ready = slices.filter((slice) => !built.includes(slice.id) && isReady(slice, built)).slice(0, 1);
    return (chosen.length > 0 ? chosen : ready).map(({ id }) => id);
  };
  for (const run of listArchivedRuns(featurePath)) {
    const hadSlices = (loadData(join(featurePath, run, FILES.requirements), "requirements")?.slices.length ?? 0) > 1;
    if (hadSlices && existsSync(join(featurePath, run, FILES.implementation))) built.push(...choose(`${run}/run.md`));
  }
  return { slices, built, current: choose(FILES.run) };
}

/** The slice of each criterion that is not this run's. With no slice to build, every criterion is due. */
export function mapOtherCriteria({ slices, current }: Pick<SlicePlan, "slices" | "current">): Map<string, string> {
  if (current.length === 0) return new Map();
  const own = new Set(slices.filter(({ id }) => current.includes(id)).flatMap(listSliceCriteria));
  const pairs = slices.flatMap((slice) => listSliceCriteria(slice).map((criterion) => [criterion, slice.id] as const));
  return new Map(pairs.filter(([criterion]) => !own.has(criterion)));
}

/** Whether an item of a design is marked as another slice's, by that slice's id or by its criteria alone. */
export function isOfOtherSlice(
  item: { remark?: string; notes: string },
  plan: Pick<SlicePlan, "slices" | "current">,
): boolean {
  const others = mapOtherCriteria(plan);
  // "S3" in a sentence is more often a storage service.
  const marks = `${item.remark ?? ""} ${item.notes.match(/\bslices?\W+S\d+/gi)?.join(" ") ?? ""}`;
  const named = findSliceIds(marks).filter((each) => plan.slices.some(({ id }) => id === each));
  if (named.length > 0) return plan.current.length > 0 && !named.some((id) => plan.current.includes(id));
  const cited = listSliceCriteria({ criteria: `${item.remark ?? ""} ${item.notes}` });
  return cited.length > 0 && cited.every((id) => others.has(id));
}
