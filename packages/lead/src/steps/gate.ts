import { FILES } from "@gatewright/artifacts/internal";
import { describeResolution } from "@gatewright/contracts";
import type { LedgerChange } from "@gatewright/ledger";
import type { Ownership } from "@gatewright/project";
import { listDueDivergences, resolveDivergences } from "../decide/plan-gate.js";
import { readArchitecture } from "../load/architecture.js";
import { loadFeature } from "../load/feature.js";
import { pathOf } from "../load/tree.js";
import { type Workspace, withWorkspace } from "../load/workspace.js";
import { isAccepted } from "../model/gaps.js";
import type { LeadState } from "../model/lead-state.js";
import { type Concern, keyOf } from "../model/observation.js";
import type { FeatureOptions } from "../model/options.js";
import { formatHumanRow } from "../model/row-formats.js";
import { LEAD } from "../model/signature.js";
import { editContracts } from "../write/contracts-file.js";

export interface GateResult {
  /** The Risks rows whose `Mitigate now` went into the contracts in this call. */
  applied: string[];
  /** Resolutions that code cannot apply. `verify` raises each as a Needs Human row. */
  unapplied: string[];
}

/** For a host to call before RED. Throws, with exit code 4, while a divergence is unanswered or escalated. */
export function applyPlanGate(options: FeatureOptions): Promise<GateResult> {
  return withWorkspace(options, async (workspace) => {
    const { applied, concerns } = await applyGateDecisions(workspace, workspace.savedState);
    const { gaps } = loadFeature(workspace);
    const open = concerns.filter(
      (concern) =>
        !isAccepted(concern, gaps) && !workspace.savedState.answers.some(({ key }) => key === keyOf(concern)),
    );
    return { applied, unapplied: open.map(formatHumanRow) };
  });
}

/** Who owns which path, by the overrides, the plan and gatewright.yaml. */
export function loadOwnership(options: Pick<FeatureOptions, "feature" | "cwd">): Promise<Ownership> {
  return withWorkspace({ ...options, dryRun: true }, async (workspace) => loadFeature(workspace).ownership);
}

/** Puts the architect's value into the contracts for each divergence that a person marked `Mitigate now`. */
export async function applyGateDecisions(
  workspace: Workspace,
  state: LeadState,
): Promise<{ applied: string[]; concerns: Concern[] }> {
  const feature = loadFeature(workspace);
  const due = listDueDivergences(feature, pathOf(workspace, FILES.plan));
  if (due.length === 0) return { applied: [], concerns: [] };
  const architecture = readArchitecture(workspace);
  const { contracts, applied, concerns } = resolveDivergences(due, architecture, feature.contracts, state.divergences);
  const ledger = applied.map(describeResolution).map((text): LedgerChange => {
    return {
      type: "add-decision",
      text,
      rationale: "Mitigate now, at the plan gate",
      by: LEAD,
      key: `lead gate ${text}`,
    };
  });
  if (applied.length > 0) await workspace.commit(state, ...editContracts(workspace, contracts), { ledger });
  for (const { id } of applied) workspace.onProgress(`${id}: the contracts now follow the architecture.`);
  return { applied: applied.map(({ id }) => id), concerns };
}
