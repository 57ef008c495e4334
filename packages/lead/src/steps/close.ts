import { isDeepStrictEqual } from "node:util";
import { readBacklog } from "../load/backlog.js";
import { isCode, listChangesSince, saveTree } from "../load/tree.js";
import { withWorkspace } from "../load/workspace.js";
import type { StepOptions } from "../model/options.js";
import type { StepReport } from "../model/step-report.js";
import { gatherEvidence } from "../observe/gather-evidence.js";
import { writeImplementation } from "../write/implementation-file.js";
import { planLedgerUpdate } from "../write/ledger-update.js";
import { beginStep, type Step } from "./begin-step.js";
import { concludeStep } from "./conclude-step.js";

/** Checks once more. Only on a pass does it update the ledger, and then write `03-implementation.md`. */
export function closeFeature(options: StepOptions): Promise<StepReport> {
  return withWorkspace(options, async (workspace) => {
    const { findings: knownFindings } = workspace.state;
    const step = await beginStep(workspace, "close", options);
    adoptFixPass(step);
    const { fixPass, last, closed, findings } = workspace.state;
    const isRepeat = isClosedAlready(step);
    const isOurLastWord = last?.report.kind === "close" && last.report.verdict === "pass";
    if (isRepeat && isOurLastWord && !options.strict && isDeepStrictEqual(findings, knownFindings)) {
      workspace.onProgress("This pass is closed, and nothing has changed since.");
      return { ...last.report, dryRun: workspace.dryRun };
    }

    const same = isRepeat && closed !== null ? { ...step, wave: closed.wave } : step;
    // A fix pass can only build on a pass that was closed.
    const isInitial = fixPass === null || step.feature.implementation === null;
    const extent = {
      onlyLayers: isInitial || fixPass.layers.length === 0 ? null : fixPass.layers,
      fullBecause: isInitial ? "the close of an initial pass" : null,
    };
    const evidence = await gatherEvidence(same, extent);
    const { report, writes } = concludeStep(same, evidence);
    if (report.verdict !== "pass") {
      await workspace.commit(...writes);
      return report;
    }

    const changes = listChangesSince(workspace, workspace.state.passStart, evidence.tree)?.filter(isCode) ?? null;
    const closing = { step: same, report, observations: evidence.observations, changes, isRepeat };
    const ledger = planLedgerUpdate(closing);
    const implementation = await writeImplementation(closing, ledger);
    const tree = saveTree(workspace, evidence.tree);
    const fresh = { passStart: tree, fixPass: null, lapsed: [], contractsRederived: false };
    workspace.state = { ...workspace.state, ...fresh, closed: { tree, wave: report.wave } };
    await workspace.commit(...writes, { ledger }, implementation);
    return report;
  });
}

/** A fix pass that someone else scoped has no backlog in our journal. */
function adoptFixPass({ workspace, feature, tree }: Step): void {
  const { fixPass } = workspace.state;
  if (fixPass === null || fixPass.backlog.length > 0) return;
  workspace.state = { ...workspace.state, fixPass: { ...fixPass, ...readBacklog(workspace, feature.ledger, tree) } };
}

/** The pass was closed on this very tree, so it must not get a second row in the Pass Log. */
function isClosedAlready({ workspace, feature, tree, options }: Step): boolean {
  const { closed, fixPass, last } = workspace.state;
  if (closed === null || fixPass !== null || feature.implementation === null) return false;
  const wave = options.wave ?? last?.report.wave;
  return wave === closed.wave && listChangesSince(workspace, closed.tree, tree)?.length === 0;
}
