import { isStale, testsWhatIsRemoved } from "@gatewright/contracts";
import type { PathResolver } from "@gatewright/project";
import { digest, listSome, maskData } from "@gatewright/project";
import type { FailedTest, TestRun } from "@gatewright/tests";
import {
  compareDeclaredTests,
  createTitleMatcher,
  type DeclaredTest,
  findSilencedFailures,
  isBrokenFile,
  isRunnerConfig,
  listDeclaredTests,
  trackFailures,
} from "@gatewright/tests";
import { loadTestsAtStart } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { listChangesSince } from "../load/tree.js";
import type { Concern } from "../model/observation.js";

/** A test that ran when the pass began, or has failed since, must still run. One row for each file. */
export function observeSilencedTests(
  step: Step,
  { results, selection }: TestRun,
  resolvePath: PathResolver,
): { concerns: Concern[]; failedTests: FailedTest[] } {
  const { workspace, feature, state } = step;
  const start = state.closed?.tree ?? state.passStart;
  const changed = new Set(listChangesSince(step, start)?.map(({ path }) => path));
  const atStart = loadTestsAtStart(workspace, start);
  const before = atStart.filter(({ file }) => changed.has(file));
  const after = maskData(listDeclaredTests(workspace.root, changed));
  const declared = compareDeclaredTests(before, after, (title) => testsWhatIsRemoved(title, feature.contracts));
  const isComplete =
    selection.name === "full" &&
    (results?.every((result) => !result.isSuite && !isBrokenFile(result, resolvePath)) ?? false);
  const failed = findSilencedFailures(state.failedTests, results ?? [], { before, after, isComplete }).filter(
    (failure) => !declared.some(({ name }) => failure.name.endsWith(name)),
  );

  const withdrawn = feature.plan.cases.map(({ name }) => name).filter((name) => isStale(name, feature.contracts));
  const silenced = [...declared, ...failed.filter(({ name }) => !testsWhatIsRemoved(name, feature.contracts))].filter(
    ({ name }) => !withdrawn.some(createTitleMatcher(name)),
  );
  const concerns = [...new Set(silenced.map(({ file }) => file))].map((file): Concern => {
    const tests = silenced.filter((test) => test.file === file);
    return {
      outcome: "concern",
      layer: "tests",
      field: `tests that no longer run${file === null ? "" : ` in ${file}`}`,
      rule: "test-silenced",
      args: { file, tests: digest(JSON.stringify(tests.map(({ name }) => name).sort())) },
      expected: "that they still run",
      found: listSome(tests.map(({ name, fate }) => `"${name}" is ${fate}`)),
      file,
      line: null,
      why: "Bring them back, or accept that they are no longer needed.",
    };
  });
  if (isComplete || results === null) {
    const unexplained = atStart.filter(({ file }) => !concerns.some((concern) => concern.file === file));
    const expected = unexplained.filter(({ file, name }) => !changed.has(file) || after.some((it) => it.name === name));
    concerns.push(...observeExclusion([...changed].filter(isRunnerConfig), expected, results));
  }
  return { concerns, failedTests: trackFailures(state.failedTests, results ?? [], after, resolvePath) };
}

/** A runner's configuration can leave out a test whose source is untouched. Without a report, nothing shows that it does not. */
function observeExclusion(configs: string[], tests: DeclaredTest[], results: TestRun["results"]): Concern[] {
  if (configs.length === 0) return [];
  const ran = results?.flatMap(({ title, outcome }) => (outcome === "skipped" ? [] : title)).join("\n") ?? "";
  const mustRun = tests.filter(({ isSkipped }) => !isSkipped);
  // By file, since a runner may report a test under another name than its source has.
  const running = new Set(
    mustRun.filter(({ file, name }) => ran.includes(name) || ran.includes(file)).map(({ file }) => file),
  );
  const files = [...new Set(mustRun.map(({ file }) => file))].filter((file) => !running.has(file));
  if (files.length === 0) return [];
  return [
    {
      outcome: "concern",
      layer: "tests",
      field: "the test runner's configuration",
      rule: "tests-excluded",
      args: { configs, files: digest(JSON.stringify(files.toSorted())) },
      expected: "that the earlier tests still run",
      found: `${listSome(configs)} changed, and no test was seen to run in ${listSome(files)}`,
      file: configs[0] ?? null,
      line: null,
      why: "Let them run again, or accept that they are not part of test.command.",
    },
  ];
}
