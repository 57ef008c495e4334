import type { FileChange, Snapshot } from "@gatewright/project";
import type { TestMemory } from "../model/lead-state.js";
import type { Ownership } from "../ownership/ownership.js";
import { runTests, type TestRun, type TestRunOptions } from "./run-tests.js";
import { selectRelatedTests, type TestSelection, wholeSuite } from "./selection.js";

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

/** Runs the related tests where they will do, and the whole suite after all if the narrow run leaves a doubt. */
export async function runSuite(request: SuiteRequest, options: TestRunOptions): Promise<TestRun> {
  const run = await runTests(await selectTests(request, options), options);
  const doubt = run.selection.name === "related" ? findDoubt(run, request.earlier) : null;
  return doubt === null ? run : runTests(wholeSuite(doubt), options);
}

async function selectTests(request: SuiteRequest, { root, config }: TestRunOptions): Promise<TestSelection> {
  const { fullBecause, changes, earlier, coverageTarget } = request;
  if (fullBecause !== null) return wholeSuite(fullBecause);
  if (changes === null) return wholeSuite("no earlier run to build on");
  const canMeasure = coverageTarget !== null && config.coverage !== undefined;
  if (canMeasure && (earlier?.coverage ?? 0) < coverageTarget) return wholeSuite("the coverage target was not met");

  const files = listFailing(earlier).map(({ file }) => file);
  const failingFiles = files.filter((file) => file !== null).filter((file) => request.tree.files.has(file));
  if (failingFiles.length < files.length) return wholeSuite("the file of a failing test is not known");
  return selectRelatedTests({ ...request, root, command: config.command, changes, failingFiles });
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
