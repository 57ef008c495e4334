// Git cannot tell which of several layers made an edit. So each changed file must be one that its owner reports, that
// no other layer reports or was seen to change, and that has stayed as its owner left it.
import { type CallRecord, listWritesBeside, type Writes } from "@gatewright/agents";
import { nameLayerReport } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { loadOwnership } from "@gatewright/lead";
import type { Layer } from "@gatewright/project";
import { readArtifact } from "../feature/files.js";
import { normalizePath } from "../feature/work-facts.js";
import { askAboutViolations } from "../stages/guard-edits.js";
import { findStartSnapshot } from "../stages/run-stage.js";
import { listChangesSince, loadTree, snapshotTree } from "../verify/code-tree.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";

export function nameRole(layer: Layer): `teammate-${Layer}-agent` {
  return `teammate-${layer}-agent`;
}

export function* askAboutUnreportedEdits(
  flow: Flow,
  stage: { key: Key; step: string; layers: Layer[] },
  changed: string[],
): Work<void> {
  const { feature } = flow;
  const { key, step, layers } = stage;
  for (let look = 1; ; look += 1) {
    const entry = ENTRIES.unreportedEdits(key, look);
    if (flow.skips(entry)) return;
    const violations = yield* flow.once(entry, "Compare the edits with the reports", async () => {
      const { ownerOf } = await loadOwnership({ feature: feature.path });
      const now = await snapshotTree(feature);
      const left = listChangesSince(feature, findStartSnapshot(flow, key), now);
      const trees = new Map(
        layers.map((layer) => [
          layer,
          loadTree(feature, flow.peek(ENTRIES.treeAfterCall(at(key, nameRole(layer)))) ?? null),
        ]),
      );
      return changed.flatMap((path) => {
        const owner = ownerOf(path);
        if (owner === null || (look > 1 && left?.includes(path) === false)) return [];
        const tree = trees.get(owner);
        if (tree && tree.files.get(path) !== now.files.get(path))
          return `${path} changed after the ${owner} layer, which owns it, had finished`;
        const reporters = layers.filter((layer) => isReported(feature, layer, step, path));
        if (!reporters.includes(owner))
          return `${path} changed, and the ${owner} layer, which owns it, does not report that for ${step}`;
        // Undoing the edit leaves the report as it is, so this is said once.
        return (look === 1 ? layers.filter((layer) => layer !== owner) : []).flatMap((layer) => {
          const claim = `${path} belongs to the ${owner} layer, and the ${layer} layer`;
          if (reporters.includes(layer)) return `${claim} reports it too`;
          if (listCalls(flow, key, layer).some(({ edited }) => edited?.includes(path))) return `${claim} edited it`;
          const written = listWritesBeside(listWrites(flow, key, layer), listWrites(flow, key, owner));
          return written.includes(path)
            ? `${claim} was running a command when it changed, while its owner ran none`
            : [];
        });
      });
    });
    if (violations.length === 0) return;
    if (yield* askAboutViolations(flow, { stage: key, key: entry.key, who: "several layers", violations })) return;
  }
}

function listCalls({ history }: Flow, stage: Key, layer: Layer): CallRecord[] {
  return history.calls.filter(({ id }) => id.startsWith(`${at(stage, nameRole(layer))} `));
}

function listWrites(flow: Flow, stage: Key, layer: Layer): Writes[] {
  return listCalls(flow, stage, layer).flatMap(({ writes = [] }) => writes);
}

/** A report keeps the rows of earlier steps, and those vouch for nothing now. */
function isReported(feature: FeatureFolder, layer: Layer, step: string, path: string): boolean {
  const report = readArtifact(feature, nameLayerReport(layer), "layer-report");
  const isCurrent = (cell: string): boolean =>
    cell === "" || [step, report?.step ?? step].some((name) => cell.toLowerCase().includes(name));
  return report?.files.some((row) => isCurrent(row.step) && normalizePath(feature, row.path) === path) ?? false;
}
