import { maskData } from "@gatewright/project";
import { isStale } from "../contracts/test-cases.js";
import { loadTestsAtStart } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { listChangesSince } from "../load/tree.js";
import type { FailedTest } from "../model/lead-state.js";
import type { Concern } from "../model/observation.js";
import { digest, listSome } from "../model/text.js";
import type { PathResolver } from "../ownership/project-paths.js";
import { isBrokenFile } from "../tests/broken-files.js";
import { listDeclaredTests } from "../tests/declared-tests.js";
import { testsWhatIsRemoved } from "../tests/removed-subjects.js";
import type { TestRun } from "../tests/run-tests.js";
import { compareDeclaredTests, findSilencedFailures, trackFailures } from "../tests/silenced-tests.js";
import { createTitleMatcher } from "../tests/titles.js";

/** A test that ran when the pass began, or has failed since, must still run. One row for each file. */
export function observeSilencedTests(
  step: Step,
  { results, selection }: TestRun,
  resolvePath: PathResolver,
): { concerns: Concern[]; failedTests: FailedTest[] } {
  const { workspace, feature, state } = step;
  const start = state.closed?.tree ?? state.passStart;
  const changed = new Set(listChangesSince(step, start)?.map(({ path }) => path));
  const before = loadTestsAtStart(workspace, start).filter(({ file }) => changed.has(file));
  const after = maskData(listDeclaredTests(workspace.root, changed));
  const declared = compareDeclaredTests(before, after, feature.contracts);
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
  return { concerns, failedTests: trackFailures(state.failedTests, results ?? [], after, resolvePath) };
}
