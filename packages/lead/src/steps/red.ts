import { createPathResolver } from "@gatewright/project";
import { listDeclaredTests, trackFailures } from "@gatewright/tests";
import { loadFeature } from "../load/feature.js";
import { listChangesSince, snapshotTree } from "../load/tree.js";
import { withWorkspace } from "../load/workspace.js";
import type { RedRun } from "../model/lead-state.js";
import type { FeatureOptions } from "../model/options.js";
import { runWatched } from "../observe/gather-test-evidence.js";

export interface RedOptions extends FeatureOptions {
  wave?: number;
}

/** Runs the new tests before any code is written, and records the result. It is all that `close` says about RED. */
export function runRedTests(options: RedOptions): Promise<RedRun> {
  return withWorkspace(options, async (workspace) => {
    const { ownership, implementation } = loadFeature(workspace);
    const state = workspace.savedState;
    const view = { workspace, state, tree: await snapshotTree(workspace) };
    const changes = listChangesSince(view, state.passStart)?.filter(({ path }) => !path.startsWith(".kairos")) ?? null;
    const request = { fullBecause: null, changes, earlier: null, coverageTarget: null, unmended: [], ownership };
    const { run, generated } = await runWatched(view, request);
    const red = {
      wave: options.wave ?? implementation?.nextWave ?? 1,
      total: run.results?.length ?? null,
      failed: run.results?.filter(({ outcome }) => outcome === "failed").length ?? null,
      exitCode: run.exitCode,
      fault: run.faults.map(({ setting, text }) => `${setting}: ${text}`)[0] ?? null,
    };
    const resolvePath = createPathResolver(workspace.root, view.tree.files.keys());
    const declared = listDeclaredTests(workspace.root, changes?.map(({ path }) => path) ?? []);
    const failedTests = trackFailures(state.failedTests, run.results ?? [], declared, resolvePath);
    await workspace.commit({ ...state, red, generated, failedTests });
    return red;
  });
}
