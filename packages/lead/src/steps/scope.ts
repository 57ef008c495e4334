import { FILES } from "@gatewright/artifacts/internal";
import { assignBacklog } from "../decide/assign-backlog.js";
import { readBacklog } from "../load/backlog.js";
import { saveTree } from "../load/tree.js";
import { withWorkspace } from "../load/workspace.js";
import type { Layer } from "../model/layers.js";
import type { StepOptions } from "../model/options.js";
import type { StepReport } from "../model/step-report.js";
import { rederiveContracts } from "../plan/rederive-contracts.js";
import { beginStep } from "./begin-step.js";
import { concludeStep } from "./conclude-step.js";

/** Begins a fix pass: gives each review finding to the layer that owns its file. Runs no test. */
export function scopeFeature(options: StepOptions): Promise<StepReport> {
  return withWorkspace(options, async (workspace) => {
    if (workspace.read(FILES.contracts) === null) await rederiveContracts(workspace);
    const step = await beginStep(workspace, "scope", options);
    const { feature, tree } = step;
    const { kind, backlog } = readBacklog(workspace, feature.ledger, tree);
    const ownerOf = (path: string): Layer | null => {
      const row = feature.implementation?.filesGenerated.find(({ files }) => files.includes(path));
      return feature.ownership.ownerOf(path) ?? row?.layer ?? null;
    };
    const observations = assignBacklog(backlog, ownerOf, feature.plan.layersInScope);

    const { fixPass, passStart, last } = workspace.state;
    // Run again within one pass, it must not forget what the layers have changed since the first time.
    const isUnderWay = fixPass !== null || feature.implementation === null;
    const start = isUnderWay && passStart !== null ? passStart : saveTree(workspace, tree);
    workspace.state = {
      ...workspace.state,
      passStart: start,
      fixPass: { kind, backlog, layers: fixPass?.layers ?? [] },
    };
    const memory = last?.after.memory ?? null;
    const { report, writes } = concludeStep(step, {
      observations,
      routedRequests: [],
      tests: null,
      memory,
      tree,
      writes: [],
    });
    // With nothing to fix, no fix pass begins: it would narrow the next close.
    if (backlog.length === 0 && report.fixTasks.length === 0)
      workspace.state = { ...workspace.state, fixPass, passStart };
    await workspace.commit(...writes);
    return report;
  });
}
