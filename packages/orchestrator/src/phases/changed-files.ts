// What the reviewers and the delivery agents are to look at.
import { deriveConfigSchema, readDiff } from "@gatewright/derive/internal";
import { GatewrightError, loadConfig } from "@gatewright/project";
import { listWrittenFiles } from "../feature/work-facts.js";
import type { Flow, Work } from "../workflow/flow.js";

const DIFF_KEY = "diff";

/** For a run that writes no code. An earlier run's report says more than the diff, so it comes first. */
export function* readBranchDiff(flow: Flow): Work<void> {
  const { feature, notify } = flow.setting;
  yield* flow.once(DIFF_KEY, "List the changed files", async () => {
    if (listWrittenFiles(feature).length > 0) return [];
    const { base } = loadConfig(feature.root).section("derive", deriveConfigSchema);
    try {
      return (await readDiff(feature.root, base)).files;
    } catch (error) {
      if (!(error instanceof GatewrightError) || error.code !== "no-base-branch") throw error;
      notify(`The agents get no list of changed files: ${error.message}`);
      return [];
    }
  });
}

export function listChangedFiles(flow: Flow, key: string): string[] {
  return flow.observe(`${key}/files`, () => {
    const diff = flow.peek<string[]>(DIFF_KEY) ?? [];
    return [...new Set([...flow.trace.changedFiles, ...listWrittenFiles(flow.feature), ...diff])];
  });
}
