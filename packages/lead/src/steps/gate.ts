import { isAccepted } from "../decide/apply-answers.js";
import { applyGateDecisions } from "../decide/plan-gate.js";
import { loadFeature } from "../load/feature.js";
import { withWorkspace } from "../load/workspace.js";
import { keyOf } from "../model/observation.js";
import type { FeatureOptions } from "../model/options.js";
import { describeRow } from "../model/wording.js";
import type { Ownership } from "../ownership/ownership.js";

export interface GateResult {
  /** The Risks rows whose `Mitigate now` went into the contracts in this call. */
  applied: string[];
  /** Resolutions that code cannot apply. `verify` raises each as a Needs Human row. */
  unapplied: string[];
}

/** For a host to call before RED. Throws, with exit code 4, while a divergence is unanswered or escalated. */
export function applyPlanGate(options: FeatureOptions): Promise<GateResult> {
  return withWorkspace(options, async (workspace) => {
    const { applied, concerns } = await applyGateDecisions(workspace);
    const { gaps } = loadFeature(workspace);
    const open = concerns.filter(
      (concern) => !isAccepted(concern, gaps) && !workspace.state.answers.some(({ key }) => key === keyOf(concern)),
    );
    return { applied, unapplied: open.map(describeRow) };
  });
}

/** Who owns which path, by the overrides, the plan and gatewright.yaml. */
export function loadOwnership(options: Pick<FeatureOptions, "feature" | "cwd">): Promise<Ownership> {
  return withWorkspace({ ...options, dryRun: true }, async (workspace) => loadFeature(workspace).ownership);
}
