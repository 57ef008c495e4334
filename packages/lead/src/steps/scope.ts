import { FILES } from "@gatewright/artifacts/internal";
import type { Layer } from "@gatewright/project";
import { identifySnapshot } from "@gatewright/project";
import { assignBacklog } from "../decide/assign-backlog.js";
import { decideStep } from "../decide/decide-step.js";
import { readPlan } from "../load/approved-plan.js";
import { readArchitecture } from "../load/architecture.js";
import { readBacklog } from "../load/backlog.js";
import { type Workspace, withWorkspace } from "../load/workspace.js";
import type { LeadState } from "../model/lead-state.js";
import type { StepOptions } from "../model/options.js";
import type { StepReport } from "../model/step-report.js";
import type { Evidence } from "../observe/evidence.js";
import { draftWork } from "../plan/draft.js";
import { writeContracts } from "../write/contracts-file.js";
import { beginStep } from "./begin-step.js";
import { finishStep } from "./finish-step.js";

/** Begins a fix pass: gives each review finding to the layer that owns its file. Runs no test. */
export function scopeFeature(options: StepOptions): Promise<StepReport> {
  return withWorkspace(options, async (workspace) => {
    const saved = workspace.read(FILES.contracts) === null ? await rederiveContracts(workspace) : workspace.savedState;
    const step = await beginStep(workspace, "scope", options, saved);
    const { feature, state, tree } = step;
    const { kind, backlog } = readBacklog(workspace, feature.ledger, tree);
    const ownerOf = (path: string): Layer | null => {
      const row = feature.implementation?.filesGenerated.find(({ files }) => files.includes(path));
      return feature.ownership.ownerOf(path) ?? row?.layer ?? null;
    };
    const evidence: Evidence = {
      observations: assignBacklog(backlog, ownerOf, feature.plan.layersInScope),
      checked: null,
      routedRequests: [],
      overrides: [],
      tests: null,
      memory: state.last?.after.memory ?? null,
      tree,
      notices: [],
      toRemember: {},
    };

    const { fixPass, passStart } = state;
    // Run again within one pass, it must not forget what the layers have changed since the first time.
    const isUnderWay = fixPass !== null || feature.implementation === null;
    const begun = {
      passStart: isUnderWay && passStart !== null ? passStart : identifySnapshot(tree),
      fixPass: { kind, backlog, layers: fixPass?.layers ?? [] },
    };
    const { report, state: next } = decideStep({ ...step, state: { ...state, ...begun } }, evidence);
    // With nothing to fix, no fix pass begins: it would narrow the next close.
    const isEmpty = backlog.length === 0 && report.fixTasks.length === 0;
    return finishStep(step, evidence, { report, state: isEmpty ? { ...next, fixPass, passStart } : next });
  });
}

/** For a fix pass on a feature that has no contracts. The approved plan is left as it is. */
async function rederiveContracts(workspace: Workspace): Promise<LeadState> {
  const architecture = readArchitecture(workspace);
  const prefix = readPlan(workspace)?.casePrefix ?? null;
  const { contracts } = draftWork(workspace, architecture, architecture, { prefix });
  const state = { ...workspace.savedState, contractsRederived: true };
  await workspace.commit(state, writeContracts(contracts));
  return state;
}
