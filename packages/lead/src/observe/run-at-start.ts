// Which tests ran on the code that a pass began with.
import { loadSnapshot, type PathResolver, restoreFiles, type Snapshot, testConfigSchema } from "@gatewright/project";
import {
  type ConfinedRun,
  type DeclaredTest,
  findGaps,
  type Gaps,
  listRunningTitles,
  type TestResult,
} from "@gatewright/tests";
import { loadConfinedRun, loadRunningTitles, saveConfinedRun } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode } from "../load/tree.js";
import type { Workspace } from "../load/workspace.js";
import { withTrialGround } from "./prove/trial-ground.js";

export interface PassStart {
  /** The tree that the pass began on. */
  start: string | null;
  changed: Set<string>;
  atStart: DeclaredTest[];
  resolvePath: PathResolver;
}

/** From a run on that code, if there was one. Otherwise that code is run now. Null if it is not to be run. */
export async function findRunAtStart(
  { workspace, state }: Step,
  { start, changed, atStart, resolvePath }: PassStart,
  today: TestResult[],
): Promise<(Gaps & { titles: string[] }) | null> {
  const tree = start === null ? null : loadSnapshot(workspace.journalFolder, start);
  if (tree === null) return null;
  const code = identifyCode({ state, tree });
  const titles = loadRunningTitles(workspace, code);
  if (titles !== null) return { titles, hindered: [], unknown: [], skipping: [] };
  if (!workspace.config.section("test", testConfigSchema).prove) return null;

  const run = loadConfinedRun(workspace, code) ?? (await runOn(workspace, tree, changed));
  // A person may yet lend it what it lacked.
  if (!run.wasDenied && run.results.length > 0) saveConfinedRun(workspace, code, run);
  return { titles: listRunningTitles(run.results, resolvePath), ...findGaps(atStart, run, today, resolvePath) };
}

function runOn(workspace: Workspace, tree: Snapshot, changed: Set<string>): Promise<ConfinedRun> {
  return withTrialGround(workspace, async (copy, runTrial) => {
    const paths = [...changed].filter((path) => isCode({ path }));
    const lost = await restoreFiles({ ...workspace, copyRoot: copy.root }, tree, paths);
    if (lost.length + copy.doubts.length > 0 || (await copy.confine()) !== null)
      return { results: [], wasDenied: false };
    const run = await runTrial({ purpose: "which of them ran before this pass", files: [null], prepares: true });
    const results = (run.results ?? []).map((result) => ({
      ...result,
      title: copy.restorePaths(result.title),
      fileHints: result.fileHints.map(copy.restorePaths),
      detail: "",
    }));
    return { results, wasDenied: copy.wasDenied(run) };
  });
}
