import type { FileChange, Snapshot } from "@gatewright/project";
import type { TestMemory } from "../model/lead-state.js";
import type { Ownership } from "../ownership/ownership.js";
import { runTests, type TestRun, type TestRunOptions } from "./run-tests.js";
import { chooseRelatedRung, fullRung, type Rung } from "./selection.js";

export interface SuiteRequest {
  /** Why the step calls for the whole suite. Null when the related tests will do. */
  fullBecause: string | null;
  /** Since the tests last ran. Null when that is not known. */
  changes: FileChange[] | null;
  earlier: TestMemory | null;
  coverageTarget: number | null;
  testChanged: string | null;
  tree: Snapshot;
  ownership: Ownership;
}

/** Runs the tests at the right rung, and the whole suite after all if the narrow run leaves a doubt. */
export async function runSuite(request: SuiteRequest, options: TestRunOptions): Promise<TestRun> {
  const run = await runTests(await chooseRung(request, options), options);
  const doubt = run.rung.name === "related" ? findDoubt(run, request.earlier) : null;
  return doubt === null ? run : runTests(fullRung(doubt), options);
}

async function chooseRung(request: SuiteRequest, { root, config }: TestRunOptions): Promise<Rung> {
  const { fullBecause, changes, earlier, coverageTarget } = request;
  if (fullBecause !== null) return fullRung(fullBecause);
  if (changes === null) return fullRung("no earlier run to build on");
  const canMeasure = coverageTarget !== null && config.coverage !== undefined;
  if (canMeasure && (earlier?.coverage ?? 0) < coverageTarget) return fullRung("the coverage target was not met");

  const files = listFailing(earlier).map(({ file }) => file);
  const failingFiles = files.filter((file) => file !== null).filter((file) => request.tree.files.has(file));
  if (failingFiles.length < files.length) return fullRung("the file of a failing test is not known");
  return chooseRelatedRung({ ...request, root, command: config.command, changes, failingFiles });
}

function findDoubt({ faults, results }: TestRun, earlier: TestMemory | null): string | null {
  if (faults.some(({ setting }) => setting === "test.junit")) return "the related run left no usable report";
  if (results === null) return null;
  const titles = new Set(results.map(({ title }) => title));
  return listFailing(earlier).every(({ title }) => titles.has(title)) ? null : "a test that had failed did not run";
}

function listFailing(memory: TestMemory | null): NonNullable<TestMemory["tests"]> {
  return memory?.tests?.filter(({ outcome }) => outcome === "failed") ?? [];
}
