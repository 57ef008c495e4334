import type { Ownership } from "@gatewright/project";
import { type FileChange, type Snapshot, showsPassedTest } from "@gatewright/project";
import type { TestMemory } from "./records.js";
import { runTests, type TestRun, type TestRunOptions } from "./run-tests.js";
import { selectRelatedTests, type TestSelection, wholeSuite } from "./selection.js";

export interface SuiteRequest {
  /** Why the step calls for the whole suite. Null when the related tests will do. */
  fullBecause: string | null;
  /** Since the tests last ran. Null when that is not known. */
  changes: FileChange[] | null;
  earlier: TestMemory | null;
  coverageTarget: number | null;
  /** The titles of tests that failed earlier in the pass, and have not been seen to pass. */
  unmended: string[];
  testChanged: string | null;
  tree: Snapshot;
  ownership: Ownership;
}

/** Runs the related tests where they will do, and the whole suite after all if the narrow run leaves a doubt. */
export async function runSuite(request: SuiteRequest, options: TestRunOptions): Promise<TestRun> {
  const run = await runTests(await selectTests(request, options), options);
  const doubt = run.selection.name === "related" ? findDoubt(run, request) : null;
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
  // A recording is never carried over: no import shows what a test of a spawned server depends on.
  const senders = earlier?.trafficFiles ?? [];
  if (senders.includes(null)) return wholeSuite("the test that drew a response is not known");
  const again = [
    ...failingFiles,
    ...senders.filter((file) => file !== null).filter((file) => request.tree.files.has(file)),
  ];
  return selectRelatedTests({ ...request, root, command: config.command, changes, failingFiles: again });
}

function findDoubt(
  { faults, results, output, exitCode, traffic }: TestRun,
  { earlier, unmended }: SuiteRequest,
): string | null {
  if (faults.some(({ setting }) => setting === "test.junit")) return "the related run left no usable report";
  const ranAny = results?.some(({ outcome }) => outcome !== "skipped") ?? showsPassedTest(output) === true;
  if (!ranAny && (results !== null || exitCode === 0)) return "the related run ran no test";
  if (earlier?.trafficFiles?.length && !traffic?.exchanges.length) return "the related run sent the app no request";
  if (results === null) return null;
  const titles = new Set(results.map(({ title }) => title));
  const due = [...listFailing(earlier).map(({ title }) => title), ...unmended];
  return due.every((title) => titles.has(title)) ? null : "a test that had failed did not run";
}

function listFailing(memory: TestMemory | null): NonNullable<TestMemory["tests"]> {
  return memory?.tests?.filter(({ outcome }) => outcome === "failed") ?? [];
}
