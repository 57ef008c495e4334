// Which layer changed a file? Private folders show it. A write from outside them, such as a person's or a container's,
// must at least be one that its owner reports, and that no other layer reports or was seen to make.
import type { CallRecord } from "@gatewright/agents";
import { nameLayerReport } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { loadOwnership } from "@gatewright/lead";
import type { Layer } from "@gatewright/project";
import { readArtifact } from "../feature/files.js";
import { normalizePath } from "../feature/work-facts.js";
import { askAboutViolations } from "../stages/guard-edits.js";
import type { StageEdits, ViewEdit } from "../stages/job.js";
import { findStartSnapshot } from "../stages/run-stage.js";
import { listChangesSince, snapshotTree } from "../verify/code-tree.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";

export function nameRole(layer: Layer): `teammate-${Layer}-agent` {
  return `teammate-${layer}-agent`;
}

export function* askAboutUnreportedEdits(
  flow: Flow,
  stage: { key: Key; step: string; layers: Layer[] },
  { changedFiles, viewEdits }: StageEdits,
): Work<void> {
  const { feature } = flow;
  const { key, step, layers } = stage;
  for (let look = 1; ; look += 1) {
    const entry = ENTRIES.unreportedEdits(key, look);
    if (flow.skips(entry)) return;
    const violations = yield* flow.once(entry, "Compare the edits with the reports", async () => {
      const { ownerOf } = await loadOwnership({ feature: feature.path });
      const left = listChangesSince(feature, findStartSnapshot(flow, key), await snapshotTree(feature));
      const isUndone = (path: string): boolean => look > 1 && left?.includes(path) === false;
      // What a person cannot undo is said once.
      const seen = viewEdits
        .filter(({ path, outcome }) => (outcome === "applied" ? !isUndone(path) : look === 1))
        .flatMap((edit) => describeViewEdit(edit, ownerOf(edit.path), layers) ?? []);
      const named = new Set(viewEdits.map(({ path }) => path));
      const suspected = changedFiles.flatMap((path) => {
        const owner = ownerOf(path);
        if (owner === null || named.has(path) || isUndone(path)) return [];
        const reporters = layers.filter((layer) => isReported(feature, layer, step, path));
        if (!reporters.includes(owner))
          return `${path} changed, and the ${owner} layer, which owns it, does not report that for ${step}`;
        // Undoing the edit leaves the report as it is, so this is said once.
        return (look === 1 ? layers.filter((layer) => layer !== owner) : []).flatMap((layer) => {
          const claim = `${path} belongs to the ${owner} layer, and the ${layer} layer`;
          if (reporters.includes(layer)) return `${claim} reports it too`;
          return listCalls(flow, key, layer).some(({ edited }) => edited?.includes(path)) ? `${claim} edited it` : [];
        });
      });
      return [...seen, ...suspected];
    });
    if (violations.length === 0) return;
    if (yield* askAboutViolations(flow, { stage: key, key: entry.key, who: "several layers", violations })) return;
  }
}

/** Null for what the check of the stage as a whole has seen: an edit for a layer that is not in it. */
function describeViewEdit(edit: ViewEdit, owner: Layer | null, layers: Layer[]): string | null {
  const { role, path, outcome, keptAs } = edit;
  const layer = layers.find((each) => nameRole(each) === role);
  if (outcome === "uncovered")
    return `${path}/ was removed or made anew, so nothing shows whether the ${layer} layer changed files in it`;
  const isApplied = outcome === "applied";
  const isForeign = owner !== null && owner !== layer;
  if (isApplied && !(isForeign && layers.includes(owner))) return null;
  const what = isForeign
    ? `${path} belongs to the ${owner} layer, and the ${layer} layer changed it`
    : `${path} was changed by the ${layer} layer`;
  if (isApplied) return what;
  const rest = keptAs === null ? "it is not deleted" : `the ${layer} layer's version is set aside as ${keptAs}`;
  return `${what}; it had another change, which stays, and ${rest}`;
}

function listCalls({ history }: Flow, stage: Key, layer: Layer): CallRecord[] {
  return history.calls.filter(({ id }) => id.startsWith(`${at(stage, nameRole(layer))} `));
}

/** A report keeps the rows of earlier steps, and those vouch for nothing now. */
function isReported(feature: FeatureFolder, layer: Layer, step: string, path: string): boolean {
  const report = readArtifact(feature, nameLayerReport(layer), "layer-report");
  const isCurrent = (cell: string): boolean =>
    cell === "" || [step, report?.step ?? step].some((name) => cell.toLowerCase().includes(name));
  return report?.files.some((row) => isCurrent(row.step) && normalizePath(feature, row.path) === path) ?? false;
}
