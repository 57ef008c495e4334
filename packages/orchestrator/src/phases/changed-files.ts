// What the reviewers and the delivery agents are to look at.

import { deriveConfigSchema, readDiff } from "@gatewright/derive/internal";
import { GatewrightError, loadConfig } from "@gatewright/project";
import { listWrittenFiles } from "../feature/work-facts.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

/** For a run that writes no code. An earlier run's report says more than the diff, so it comes first. */
export function* readBranchDiff(flow: Flow): Work<void> {
  const { feature, notify } = flow.setting;
  yield* flow.once(ENTRIES.branchDiff(), "List the changed files", async () => {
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

export function listChangedFiles(flow: Flow, key: Key): string[] {
  return flow.observe(ENTRIES.filesToRead(key), () => {
    const diff = flow.peek(ENTRIES.branchDiff()) ?? [];
    return [
      ...new Set([...flow.trace.changedFiles, ...flow.trace.editedFiles, ...listWrittenFiles(flow.feature), ...diff]),
    ];
  });
}
