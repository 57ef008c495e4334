import type { FeatureFolder } from "@gatewright/artifacts/node";
import { listContractFiles } from "@gatewright/contracts";
import { listDesignChanges } from "../load/design-digests.js";
import { isCode, listChangedInputs, listChangesSince, snapshotTree } from "../load/tree.js";
import { openWorkspace } from "../load/workspace.js";
import type { StepReport } from "../model/step-report.js";

export interface LastCheck {
  check: { proven: number; mismatches: number; unchecked: number };
  codeChanged: boolean;
  /** The ignored files that count towards that. git shows none of them. */
  changedInputs: string[];
  designChanged: boolean;
  /** The snapshot of the ignored files that its tests had. */
  ignoredInputs: string | null;
  rewrittenTests: string[];
  report: StepReport;
  /** Each round of each stage, oldest first, with the verdict that it ended on. */
  steps: Pick<StepReport, "kind" | "round" | "verdict" | "wave" | "totalWaves">[];
}

/** What the last step counted, and whether that is still about this code. It takes no lock, and writes nothing. */
export async function inspectLastStep(folder: FeatureFolder): Promise<LastCheck | null> {
  const workspace = await openWorkspace(folder, { feature: folder.path, dryRun: true });
  const { savedState: state } = workspace;
  if (state.last === null || state.last.report.kind === "scope") return null;
  const { passed, mismatches, unchecked } = state.last.report;
  const changes = listChangesSince({ workspace, state, tree: await snapshotTree(workspace) }, state.last.after.tree);
  const contracts = listContractFiles(workspace.config);
  const steps = new Map<string, LastCheck["steps"][number]>();
  for (const { last } of workspace.history) {
    // A new run in the folder starts without a last step.
    if (last === null) steps.clear();
    else {
      const { kind, round, verdict, wave, totalWaves } = last.report;
      steps.set(`${last.turn} ${kind}`, { kind, round, verdict, wave, totalWaves });
    }
  }
  const changedInputs = await listChangedInputs(workspace, state);
  return {
    check: { proven: passed.length, mismatches: mismatches.length, unchecked: unchecked.length },
    codeChanged:
      changes?.some((change) => isCode(change) && !contracts.includes(change.path)) || changedInputs.length > 0,
    changedInputs,
    designChanged: listDesignChanges(workspace).length > 0,
    ignoredInputs: state.ignoredInputs,
    rewrittenTests: state.rewrittenTests,
    report: state.last.report,
    steps: [...steps.values()],
  };
}
