// Git cannot tell which of several layers made an edit. So each changed file must be one that its owner reports.
import { nameLayerReport } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { loadOwnership } from "@gatewright/lead";
import type { Layer } from "@gatewright/project";
import { readArtifact } from "../feature/files.js";
import { normalizePath } from "../feature/work-facts.js";
import { askAboutViolations } from "../stages/guard-edits.js";
import { findStartSnapshot } from "../stages/run-stage.js";
import { listChangesSince, snapshotTree } from "../verify/code-tree.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

export function* askAboutUnreportedEdits(flow: Flow, key: Key, step: string, changed: string[]): Work<void> {
  const { feature } = flow;
  for (let look = 1; ; look += 1) {
    const entry = ENTRIES.unreportedEdits(key, look);
    if (flow.skips(entry)) return;
    const violations = yield* flow.once(entry, "Compare the edits with the reports", async () => {
      const { ownerOf } = await loadOwnership({ feature: feature.path });
      const left =
        look === 1 ? null : listChangesSince(feature, findStartSnapshot(flow, key), await snapshotTree(feature));
      return changed.flatMap((path) => {
        const owner = ownerOf(path);
        const isSettled = owner === null || left?.includes(path) === false || isReported(feature, owner, step, path);
        return isSettled
          ? []
          : `${path} changed, and the ${owner} layer, which owns it, does not report that for ${step}`;
      });
    });
    if (violations.length === 0) return;
    if (yield* askAboutViolations(flow, { stage: key, key: entry.key, who: "several layers", violations })) return;
  }
}

/** A report keeps the rows of earlier steps, and those vouch for nothing now. */
function isReported(feature: FeatureFolder, layer: Layer, step: string, path: string): boolean {
  const report = readArtifact(feature, nameLayerReport(layer), "layer-report");
  const isCurrent = (cell: string): boolean =>
    cell === "" || [step, report?.step ?? step].some((name) => cell.toLowerCase().includes(name));
  return report?.files.some((row) => isCurrent(row.step) && normalizePath(feature, row.path) === path) ?? false;
}
