import { FILES } from "@gatewright/artifacts/internal";
import { digest, sortLayers } from "@gatewright/project";
import { decideStep } from "../decide/decide-step.js";
import { readBacklog } from "../load/backlog.js";
import { savePassStart } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode, isLayerReport, listChangedInputs, listChangesSince } from "../load/tree.js";
import { withWorkspace } from "../load/workspace.js";
import type { StepOptions } from "../model/options.js";
import type { StepReport } from "../model/step-report.js";
import { type Extent, gatherEvidence } from "../observe/gather-evidence.js";
import { writeImplementation } from "../write/implementation-file.js";
import { planLedgerUpdate } from "../write/ledger-update.js";
import { beginStep } from "./begin-step.js";
import { finishStep } from "./finish-step.js";

/** Checks once more. Only on a pass does it update the ledger, and then write `03-implementation.md`. */
export function closeFeature(options: StepOptions): Promise<StepReport> {
  return withWorkspace(options, async (workspace) => {
    const begun = adoptFixPass(await beginStep(workspace, "close", options));
    const { last, closed } = begun.state;
    const isRepeat = isClosedAlready(begun);
    const isLastStep = last?.report.kind === "close" && last.report.verdict === "pass";
    const isSame = isRepeat && isLastStep && !options.strict && closed?.inputs === identifyInputs(begun);
    if (isSame && (await listChangedInputs(workspace, begun.state)).length === 0) {
      workspace.onProgress("This pass is closed, and nothing has changed since.");
      return { ...last.report, dryRun: workspace.dryRun };
    }

    const step = isRepeat && closed !== null ? { ...begun, wave: closed.wave } : begun;
    const evidence = await gatherEvidence(step, chooseExtent(step));
    const { report, state, observations } = decideStep(step, evidence);
    if (report.verdict !== "pass") return finishStep(step, evidence, { report, state });

    const changes =
      listChangesSince({ workspace, state, tree: evidence.tree }, state.passStart)?.filter(isCode) ?? null;
    const closing = { step: { ...step, state }, report, observations, changes, isRepeat };
    const ledger = planLedgerUpdate(closing);
    const implementation = await writeImplementation(closing, ledger);
    const tree = savePassStart(workspace, evidence.tree);
    const fresh = { passStart: tree, fixPass: null, lapsed: [], failedTests: [], contractsRederived: false };
    const next = { ...state, ...fresh, closed: { tree, wave: report.wave, inputs: identifyInputs(closing.step) } };
    return finishStep(step, evidence, { report, state: next }, { ledger, implementation });
  });
}

/** A fix pass builds on the last close: it checks the layers that had tasks, and any other that has changed since. */
function chooseExtent(step: Step): Extent {
  const { feature, state, position } = step;
  const { fixPass } = state;
  if (fixPass === null || feature.implementation === null) {
    return { onlyLayers: null, fullBecause: "the close of an initial pass", proves: true };
  }
  const fullBecause = position.before.memory === null ? "no earlier run to build on" : null;
  const changes = listChangesSince(step, state.closed?.tree ?? null)?.filter((change) => !isLayerReport(change));
  const owners = changes?.map(({ path }) => feature.ownership.ownerOf(path));
  // A file that no layer owns, such as the contracts, may bear on any of them.
  if (owners === undefined || owners.includes(null) || fixPass.layers.length === 0) {
    return { onlyLayers: null, fullBecause };
  }
  const changed = feature.plan.layersInScope.filter((layer) => owners.includes(layer));
  return { onlyLayers: sortLayers([...fixPass.layers, ...changed]), fullBecause };
}

/** A fix pass that someone else scoped has no backlog in our journal. */
function adoptFixPass(step: Step): Step {
  const { workspace, feature, state, tree } = step;
  if (state.fixPass === null || state.fixPass.backlog.length > 0) return step;
  const fixPass = { ...state.fixPass, ...readBacklog(workspace, feature.ledger, tree) };
  return { ...step, state: { ...state, fixPass } };
}

/** The pass was closed on this very tree, so it must not get a second row in the Pass Log. */
function isClosedAlready(step: Step): boolean {
  const { closed, fixPass, last } = step.state;
  if (closed === null || fixPass !== null || step.feature.implementation === null) return false;
  const wave = step.options.wave ?? last?.report.wave;
  return wave === closed.wave && listChangesSince(step, closed.tree)?.length === 0;
}

/** The code as it was before the tests ran, the design, the gaps and the findings. */
function identifyInputs(step: Step): string {
  const design = [FILES.architecture, FILES.requirements].map((file) => step.workspace.read(file));
  return digest(JSON.stringify([identifyCode(step), design, step.feature.gaps, step.state.findings]));
}
