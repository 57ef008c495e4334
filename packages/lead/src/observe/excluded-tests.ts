// A manifest, a script or a condition can leave out a test whose source still declares it. Only a run shows that.
import { digest, listSome } from "@gatewright/project";
import {
  type DeclaredTest,
  findUnseenTests,
  findVanishedTests,
  isRunnerConfig,
  listRunningTitles,
  mayChooseTests,
  type SilencedTest,
  type TestRun,
} from "@gatewright/tests";
import { saveRunningTitles } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode } from "../load/tree.js";
import type { Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { findRunAtStart, type PassStart } from "./run-at-start.js";

export interface PassChanges extends PassStart {
  /** Those of the tests at the start that the source still declares. */
  kept: DeclaredTest[];
  /** The whole suite ran, and every file loaded. */
  isComplete: boolean;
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
  if (results === null)
    return { vanished: [], doubts: doubt(settings, kept.filter(isDue), settings.some(isRunnerConfig)) };
  const titles = listRunningTitles(results, resolvePath);
  if (isComplete) saveRunningTitles(step.workspace, identifyCode(step), titles);
  // A fix pass may close on a related run, which has every test file that the pass changed.
  const isNarrow = selection.name === "related" && step.state.fixPass !== null;
  const unseen = findUnseenTests(isNarrow ? kept.filter(({ file }) => changed.has(file)) : kept, titles);
  const code = [...changed].filter((path) => isCode({ path }));
  const isSuspect = settings.length + unseen.length > 0 && code.length > 0;
  if (!(isComplete || isNarrow) || !isSuspect) return { vanished: [], doubts: [] };

  const before = await findRunAtStart(step, pass, results);
  const listCauses = (tests: DeclaredTest[]): string[] => [
    ...settings,
    ...new Set(tests.map(({ file }) => file).filter((file) => changed.has(file))),
  ];
  if (before === null)
    return { vanished: [], doubts: doubt(listCauses(unseen), unseen.filter(isDue), settings.length > 0) };
  const vanished = findVanishedTests(before.titles, titles, pass);
  const keepUnseen = (tests: DeclaredTest[]): DeclaredTest[] => {
    const names = new Set(tests.map(({ name }) => name));
    return unseen.filter(({ name }) => names.has(name));
  };
  const unsure = keepUnseen([...before.hindered, ...before.unknown]);
  const causes = listCauses(unsure);
  const asks = unsure.length > 0 && causes.length + keepUnseen(before.hindered).length > 0;
  return {
    vanished: vanished.filter(({ file }) => !isNarrow || changed.has(file ?? "")),
    doubts: asks
      ? doubt(causes.length > 0 ? causes : code, unsure, true)
      : doubt(code, [...unsure, ...keepUnseen(before.skipping)], false),
  };
}

function isDue({ isSkipped }: DeclaredTest): boolean {
  return !isSkipped;
}

/** With a sign that tests are left out, a person is asked. Without one, it is only not known. */
function doubt(causes: string[], tests: DeclaredTest[], asks: boolean): Observation[] {
  const files = [...new Set(tests.map(({ file }) => file))];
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
