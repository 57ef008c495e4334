// A manifest, a script or a condition can leave out a test whose source still declares it. Only a run shows that.
import { digest, listSome, loadSnapshot, type PathResolver, restoreFiles, testConfigSchema } from "@gatewright/project";
import {
  type DeclaredTest,
  explainDeniedRun,
  findUnseenTests,
  findVanishedTests,
  isRunnerConfig,
  listRunningTitles,
  mayChooseTests,
  type SilencedTest,
  type TestRun,
} from "@gatewright/tests";
import { loadRunningTitles, saveRunningTitles } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode } from "../load/tree.js";
import type { Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { withTrialGround } from "./prove/trial-ground.js";

export interface PassChanges {
  /** The tree that the pass began on. */
  start: string | null;
  changed: Set<string>;
  atStart: DeclaredTest[];
  /** Those of them that the source still declares. */
  kept: DeclaredTest[];
  /** The whole suite ran, and every file loaded. */
  isComplete: boolean;
  resolvePath: PathResolver;
}

const FIELD = "the tests from before this pass";

/** `doubts` are for what cannot be observed. */
export async function observeExcludedTests(
  step: Step,
  { results, selection }: TestRun,
  pass: PassChanges,
): Promise<{ vanished: SilencedTest[]; doubts: Observation[] }> {
  const { changed, kept, isComplete, resolvePath } = pass;
  const settings = [...changed].filter(mayChooseTests);
  if (results === null) return { vanished: [], doubts: doubt(settings, kept, settings.some(isRunnerConfig)) };
  const titles = listRunningTitles(results, resolvePath);
  if (isComplete) saveRunningTitles(step.workspace, identifyCode(step), titles);
  // A fix pass may close on a related run, which has every test file that the pass changed.
  const isNarrow = selection.name === "related" && step.state.fixPass !== null;
  const unseen = findUnseenTests(isNarrow ? kept.filter(({ file }) => changed.has(file)) : kept, titles);
  const code = [...changed].filter((path) => isCode({ path }));
  const isSuspect = settings.length + unseen.length > 0 && code.length > 0;
  if (!(isComplete || isNarrow) || !isSuspect) return { vanished: [], doubts: [] };

  const before = await findTitlesAtStart(step, pass);
  if (before === null) {
    const touched = [...new Set(unseen.map(({ file }) => file))].filter((file) => changed.has(file));
    const causes = [...settings, ...touched];
    if (!step.workspace.config.section("test", testConfigSchema).prove)
      return { vanished: [], doubts: doubt(causes, unseen, settings.length > 0) };
    return { vanished: [], doubts: doubt(causes.length > 0 ? causes : code, unseen, causes.length > 0) };
  }
  const vanished = findVanishedTests(before, titles, pass);
  return { vanished: vanished.filter(({ file }) => !isNarrow || changed.has(file ?? "")), doubts: [] };
}

/** From a run on that code, if there was one. Otherwise that code is run now, once for the pass. */
async function findTitlesAtStart(step: Step, { start, changed, resolvePath }: PassChanges): Promise<string[] | null> {
  const { workspace, state } = step;
  const tree = start === null ? null : loadSnapshot(workspace.journalFolder, start);
  if (tree === null) return null;
  const code = identifyCode({ state, tree });
  const known = loadRunningTitles(workspace, code);
  if (known !== null || !workspace.config.section("test", testConfigSchema).prove) return known;

  return withTrialGround(workspace, async (copy, runTrial) => {
    const paths = [...changed].filter((path) => isCode({ path }));
    const lost = await restoreFiles({ ...workspace, copyRoot: copy.root }, tree, paths);
    if (lost.length + copy.doubts.length > 0 || (await copy.confine()) !== null) return null;
    const trial = { purpose: "which of them ran before this pass", files: [null], prepares: true };
    const run = await runTrial(trial);
    const titles = listRunningTitles(run.results ?? [], resolvePath).map(copy.restorePaths);
    // Without its database, a set-up fails and takes its tests with it.
    if (titles.length === 0 || explainDeniedRun(run) !== "") return null;
    saveRunningTitles(workspace, code, titles);
    return titles;
  });
}

/** With a sign that tests are left out, a person is asked. Without one, it is only not known. */
function doubt(causes: string[], tests: DeclaredTest[], asks: boolean): Observation[] {
  const files = [...new Set(tests.filter(({ isSkipped }) => !isSkipped).map(({ file }) => file))];
  if (causes.length === 0 || files.length === 0) return [];
  const found = `${listSome(causes)} changed, and tests in ${listSome(files)} were not seen to run`;
  if (!asks) return [{ outcome: "unchecked", layer: "tests", field: FIELD, source: SOURCES.test, reason: found }];
  return [
    {
      outcome: "concern",
      layer: "tests",
      field: FIELD,
      rule: "tests-excluded",
      args: { configs: causes, tests: digest(JSON.stringify(tests.map(({ file, name }) => [file, name]).sort())) },
      expected: "that they still run",
      found,
      file: causes[0] ?? null,
      line: null,
      why: "Let them run again, or accept that they are not part of test.command.",
    },
  ];
}
