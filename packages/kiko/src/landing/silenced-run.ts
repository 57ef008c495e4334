// Code that exits early ends a runner with 0 and no test. A user's own silent check looks the same, but did so before the work too.
import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { git, showsFailedTest, showsPassedTest } from "@gatewright/project";
import {
  describeConfinedFailure,
  describeHollowFile,
  listHollowFiles,
  type TestRun,
  wholeSuite,
  withTestCopy,
} from "@gatewright/tests";
import { listEntries } from "../controller/entries.js";
import type { RunState } from "../controller/state.js";
import { type Context, loadTestConfig } from "../run/context.js";
import { findWorkStart } from "../state/load-test-changes.js";

const SILENCED = "test.command reported tests before, and now reports none";

/** A sentence for each sign that a successful run has stopped testing. */
export async function describeSilence(context: Context, state: RunState, run: TestRun): Promise<string[]> {
  const isMute = isSilent(run);
  const hollow = listHollowFiles(context.paths.root, run);
  if (!isMute && hollow.length === 0) return [];
  const hasReported = listEntries(state.entries, "tests-passed").some(
    ({ subject, isUnproven }) => !isUnproven && subject.endsWith(` ${state.testCommand}`),
  );
  if (isMute && hasReported) return [SILENCED];
  const before = await runBeforeWork(context, state);
  if ("problem" in before) {
    const signs = isMute ? ["test.command reports no test"] : hollow.map(describeHollowFile);
    return [...signs, `the code from before the work could not be tested to compare: ${before.problem}`];
  }
  if (isMute) return before.wasSilent ? [] : [SILENCED];
  const fresh = hollow.filter((file) => !before.hollow.includes(file));
  return fresh.map(describeHollowFile);
}

function isSilent({ results, output }: TestRun): boolean {
  return results === null && showsPassedTest(output) === null && !showsFailedTest(output);
}

/** In a copy, so that no build of the old code is left in the project. */
async function runBeforeWork(
  context: Context,
  state: RunState,
): Promise<{ wasSilent: boolean; hollow: string[] } | { problem: string }> {
  const { paths, notify, options } = context;
  const config = loadTestConfig(context);
  if (!config.prove) return { wasSilent: true, hollow: [] };
  notify("Comparing the test run with one on the code from before the work.");
  const controls = { signal: options.controls?.signal, onProgress: notify };
  const project = { root: paths.root, config, journalFolder: paths.ownFolder, ...controls };
  return withTestCopy(project, async (copy) => {
    const problem = await copy.confine();
    if (problem !== null) return { problem };
    for (const branch of state.work) {
      const start = branch.onto ?? (await findWorkStart(state, branch));
      if (start === null) continue;
      const env = {
        GIT_INDEX_FILE: join(copy.scratch, "start"),
        GIT_WORK_TREE: join(copy.root, relative(paths.root, branch.path)),
      };
      // A copy leaves out a huge repository that its parent ignores.
      mkdirSync(env.GIT_WORK_TREE, { recursive: true });
      await git(branch.path, ["read-tree", "HEAD"], { env });
      await git(branch.path, ["read-tree", "--reset", "-u", "--no-recurse-submodules", start], { env });
    }
    const run = await copy.runTests(wholeSuite("before the work"), { log: "tests-before" });
    // A check may well fail before the work, but one that missed its database never got to report.
    const wasHindered = run.exitCode === null || (run.exitCode !== 0 && copy.wasDenied(run));
    if (isSilent(run) && wasHindered) return { problem: describeConfinedFailure(run, copy) };
    return { wasSilent: isSilent(run), hollow: listHollowFiles(copy.root, run) };
  });
}
