import type { FeatureFolder } from "@gatewright/artifacts/node";
import { isCode, listChangesSince, snapshotTree } from "../load/tree.js";
import { openWorkspace } from "../load/workspace.js";

export interface LastCheck {
  check: { proven: number; mismatches: number; unchecked: number };
  codeChanged: boolean;
}

/** What the last step counted, and whether that is still about this code. It takes no lock, and writes nothing. */
export async function inspectLastStep(folder: FeatureFolder): Promise<LastCheck | null> {
  const workspace = await openWorkspace(folder, { feature: folder.path, dryRun: true });
  const { savedState: state } = workspace;
  if (state.last === null || state.last.report.kind === "scope") return null;
  const { passed, mismatches, unchecked } = state.last.report;
  const changes = listChangesSince({ workspace, state, tree: await snapshotTree(workspace) }, state.last.after.tree);
  return {
    check: { proven: passed.length, mismatches: mismatches.length, unchecked: unchecked.length },
    codeChanged: changes?.some(isCode) ?? false,
  };
}
