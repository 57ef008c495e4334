// A run builds one slice of the requirements. The criteria of the others are for other runs, and are never gaps.
import { parseArtifact, renderArtifact, updateArtifact } from "@gatewright/artifacts";
import {
  FILES,
  isOfOtherSlice,
  listSliceCriteria,
  mapOtherCriteria,
  namesTests,
  planSlices,
  protectNotes,
  type SlicePlan,
  takeDesign,
} from "@gatewright/artifacts/internal";
import { editArtifact, type FeatureFolder } from "@gatewright/artifacts/node";
import { isUsable, locate, readArtifact } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

export function readSlicePlan(feature: FeatureFolder): SlicePlan | null {
  const requirements = isUsable(feature, FILES.requirements)
    ? readArtifact(feature, FILES.requirements, "requirements")
    : null;
  return planSlices(feature.path, requirements?.slices ?? []);
}

/** `builds` says whether this run writes code. An analysis is about every slice. */
export function* chooseSlice(flow: Flow, builds: boolean): Work<void> {
  const { feature, trace } = flow;
  const found = flow.skips(ENTRIES.slices()) ? null : flow.observe(ENTRIES.slices(), () => readSlicePlan(feature));
  if (found === null) return;
  const unbuilt = found.slices.filter(({ id }) => !found.built.includes(id));
  const isAnalysis = trace.pipeline?.areas.every((area) => area === "analysis");
  trace.slices = isAnalysis ? { ...found, current: [] } : found;
  if (!builds || (found.current.length === 0 && unbuilt.length === 0)) return;

  if (found.current.length === 0) {
    const { option } = yield* flow.ask({
      id: "slice",
      key: "slice",
      text: "Every slice that is left waits for something that this run cannot see. Which one can be built?",
      options: unbuilt.map(({ id, holds, waitsFor }) => ({ id, description: `${holds} (waits for ${waitsFor})` })),
    });
    trace.slices = { ...found, current: [option] };
  }
  const { slices, current } = trace.slices;
  const scope = `${current.join(", ")} — ${slices.flatMap(({ id, holds }) => (current.includes(id) ? holds : [])).join("; ")}`;
  yield* flow.once(ENTRIES.scopeRecorded(), "Record the slice", async () => {
    await editArtifact(locate(feature, FILES.run), "run", (run) => ({ ...run, scope }));
    flow.setting.notify(`This run builds the slice ${scope}.`);
  });
  flow.log("slice", { choice: scope });
}

/** For every agent's prompt. */
export function describeSlices({ slices, built, current }: SlicePlan): string {
  const lines = slices.map(({ id, holds, criteria }) => {
    const state = current.includes(id) ? "THIS RUN" : built.includes(id) ? "built by an earlier run" : "later";
    return `${id} (${state}): ${holds}. Criteria: ${criteria}`;
  });
  return [
    ...lines,
    ...(current.length > 0 ? ["Plan, build and review only this run's slice. The other criteria are no gaps."] : []),
    "In a design, name the slice in the heading of each endpoint and table, as in: (S2)",
  ].join("\n");
}

/** A test verifier may still report another slice's criterion as untested. */
export function excuseOtherCriteria(text: string, plan: SlicePlan): string {
  const others = mapOtherCriteria(plan);
  const { data } = parseArtifact(text, { kind: "test-verification" });
  const criteriaMapping = data.criteriaMapping.map((row) => {
    const homes = listSliceCriteria({ criteria: row.criterion }).map((id) => others.get(id));
    return !namesTests(row.tests) && homes.length > 0 && homes.every(Boolean)
      ? { ...row, gap: `later — ${homes[0]}` }
      : row;
  });
  return updateArtifact(text, "test-verification", { ...data, criteriaMapping });
}

/** The architecture as contracts, without what it marks as another slice's. Undefined if it marks nothing so. */
export function dropOtherSlices(text: string, plan: SlicePlan): string | undefined {
  const design = takeDesign(parseArtifact(text, { kind: "architecture" }).data);
  const { endpoints, interfaces, tables } = design;
  const keep = <Item extends { notes: string }>(items: Item[]): Item[] =>
    items.filter((item) => !isOfOtherSlice(item, plan));
  if (![...endpoints, ...interfaces, ...tables].some((item) => isOfOtherSlice(item, plan))) return undefined;
  const due = { ...design, endpoints: keep(endpoints), interfaces: keep(interfaces), tables: keep(tables) };
  return renderArtifact("contracts", protectNotes(due));
}
