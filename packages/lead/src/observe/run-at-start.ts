// Which tests ran on the code that a pass began with.
import { loadSnapshot, type PathResolver, restoreFiles, testConfigSchema } from "@gatewright/project";
import {
  type DeclaredTest,
  findUnseenTests,
  listBrokenFiles,
  listRunningTitles,
  showsDenial,
  type TestResult,
} from "@gatewright/tests";
import { loadRunningTitles, saveRunningTitles } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode } from "../load/tree.js";
import { withTrialGround } from "./prove/trial-ground.js";

export interface PassStart {
  /** The tree that the pass began on. */
  start: string | null;
  changed: Set<string>;
  atStart: DeclaredTest[];
  resolvePath: PathResolver;
}

export interface RunAtStart {
  titles: string[];
  /** Tests that did not run there, perhaps only because the sandbox kept a database from them. */
  unsure: DeclaredTest[];
}

/** From a run on that code, if there was one. Otherwise that code is run now. Null if it is not to be run. */
export async function findRunAtStart(step: Step, pass: PassStart, now: TestResult[]): Promise<RunAtStart | null> {
  const { workspace, state } = step;
  const { start, changed, atStart, resolvePath } = pass;
  const tree = start === null ? null : loadSnapshot(workspace.journalFolder, start);
  if (tree === null) return null;
  const code = identifyCode({ state, tree });
  const isUnlistedNow = isUnnamed(atStart, now);
  // With no sign of trouble, a test that skipped itself is suspect only once it has left the report.
  const toUntroubled = (titles: string[], skipped: string[]): RunAtStart => {
    const unskipped = new Set(findUnseenTests(atStart, skipped));
    return {
      titles,
      unsure: findUnseenTests(atStart, titles).filter((test) => !unskipped.has(test) && isUnlistedNow(test)),
    };
  };
  const known = loadRunningTitles(workspace, code);
  if (known !== null) return toUntroubled(known, loadRunningTitles(workspace, `${code}.skipped`) ?? []);
  if (!workspace.config.section("test", testConfigSchema).prove) return null;

  return withTrialGround(workspace, async (copy, runTrial) => {
    const paths = [...changed].filter((path) => isCode({ path }));
    const lost = await restoreFiles({ ...workspace, copyRoot: copy.root }, tree, paths);
    if (lost.length + copy.doubts.length > 0 || (await copy.confine()) !== null) return { titles: [], unsure: atStart };
    const run = await runTrial({ purpose: "which of them ran before this pass", files: [null], prepares: true });
    const results = (run.results ?? []).map((result) => ({
      ...result,
      title: copy.restorePaths(result.title),
      fileHints: result.fileHints.map(copy.restorePaths),
    }));
    const titles = listRunningTitles(results, resolvePath);
    const broken = listBrokenFiles(results, resolvePath);
    const isUnlisted = isUnnamed(atStart, results);
    const isReached = (test: DeclaredTest): boolean => !isUnlisted(test) || broken.includes(test.file);
    const missing = findUnseenTests(atStart, titles);
    // Then the runner did not get as far as it does today.
    if (
      results.length === 0 ||
      broken.includes(null) ||
      missing.some((test) => !isReached(test) && !isUnlistedNow(test))
    )
      return { titles, unsure: missing };
    if (broken.length > 0 || copy.wasRefused() || showsDenial(run))
      return { titles, unsure: missing.filter(isReached) };

    const skipped = results.flatMap(({ outcome, title }) => (outcome === "skipped" ? title : []));
    saveRunningTitles(workspace, `${code}.skipped`, skipped);
    saveRunningTitles(workspace, code, titles);
    return toUntroubled(titles, skipped);
  });
}

/** Tells whether a report lacks one of these tests altogether. */
function isUnnamed(tests: DeclaredTest[], results: TestResult[]): (test: DeclaredTest) => boolean {
  const titles = results.map(({ title }) => title);
  const unnamed = new Set(findUnseenTests(tests, titles));
  return (test) => unnamed.has(test);
}
