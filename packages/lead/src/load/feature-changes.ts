import { type FileChange, tryGit } from "@gatewright/project";
import type { LeadState } from "../model/lead-state.js";
import { listChangesSince, type TreeView } from "./tree.js";

export async function noteFeatureStart(root: string, tree: string): Promise<LeadState["featureStart"]> {
  const { exitCode, stdout } = await tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  return { tree, commit: exitCode === 0 ? stdout : null };
}

/** What has changed since the plan, over all passes. A feature that an earlier version began has only its pass's start. */
export function listFeatureChanges(
  view: TreeView,
): { commit: string | null; changes: FileChange[]; mayHoldFeature: true } | undefined {
  const { tree, commit } = view.state.featureStart ?? { tree: view.state.passStart, commit: null };
  const changes = listChangesSince(view, tree);
  return changes === null ? undefined : { commit, changes, mayHoldFeature: true };
}
