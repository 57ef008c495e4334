import { decideStep } from "../decide/decide-step.js";
import { withWorkspace } from "../load/workspace.js";
import type { StepOptions } from "../model/options.js";
import type { StepReport } from "../model/step-report.js";
import { gatherEvidence } from "../observe/gather-evidence.js";
import { beginStep } from "./begin-step.js";
import { finishStep } from "./finish-step.js";

/** Checks every layer in scope against the contracts, runs the tests, and writes `03-verify.md`. */
export function verifyFeature(options: StepOptions): Promise<StepReport> {
  return withWorkspace(options, async (workspace) => {
    const step = await beginStep(workspace, "verify", options);
    const { round, before } = step.position;
    const fullBecause = round === 0 ? "round 0" : before.memory === null ? "no earlier run to build on" : null;
    const evidence = await gatherEvidence(step, { onlyLayers: null, fullBecause });
    return finishStep(step, evidence, decideStep(step, evidence));
  });
}
