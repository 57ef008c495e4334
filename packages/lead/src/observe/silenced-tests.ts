import { isStale, testsWhatIsRemoved } from "@gatewright/contracts";
import type { PathResolver } from "@gatewright/project";
import { digest, listSome, maskData } from "@gatewright/project";
import type { FailedTest, TestRun } from "@gatewright/tests";
import {
  compareDeclaredTests,
  createTitleMatcher,
  type DeclaredTest,
  describeRewrittenTests,
  findMisreadTests,
  findSilencedFailures,
  findUnseenTests,
  isBrokenFile,
  listDeclaredTests,
  listLostMoves,
  listRunningTitles,
  MISREAD,
  trackFailures,
} from "@gatewright/tests";
import { loadTestsAtStart } from "../load/pass-start.js";
import type { Step } from "../load/step.js";
import { listChangesSince } from "../load/tree.js";
import type { Concern, Observation } from "../model/observation.js";
import { observeExcludedTests } from "./excluded-tests.js";

/** A test that ran when the pass began, or has failed since, must still run and be able to fail. One row for each file. */
export async function observeSilencedTests(
  step: Step,
  run: TestRun,
  resolvePath: PathResolver,
): Promise<{ observations: Observation[]; failedTests: FailedTest[]; rewritten: string[] }> {
  const { results, selection } = run;
  const { workspace, feature, state } = step;
  const start = state.closed?.tree ?? state.passStart;
  const changed = new Set(listChangesSince(step, start)?.map(({ path }) => path));
  const atStart = loadTestsAtStart(workspace, start);
  const before = atStart.filter(({ file }) => changed.has(file));
  const after = maskData(listDeclaredTests(workspace.root, changed));
  const mayGo = (title: string): boolean => testsWhatIsRemoved(title, feature.contracts);
  const declared = compareDeclaredTests(before, after, mayGo, state.failedTests);
  const isComplete =
    selection.name === "full" &&
    (results?.every((result) => !result.isSuite && !isBrokenFile(result, resolvePath)) ?? false);
  const failed = findSilencedFailures(state.failedTests, results ?? [], { before, after, isComplete }).filter(
    (failure) => !declared.some(({ name }) => failure.name.endsWith(name)),
  );

  const remains = (test: DeclaredTest): boolean =>
    !changed.has(test.file) ||
    after.some(({ file, name, isSkipped }) => file === test.file && name === test.name && isSkipped === test.isSkipped);
  const titles = listRunningTitles(results ?? [], resolvePath);
  const moves = listLostMoves(before, after, (moved) => findUnseenTests(moved, titles));
  const lost = moves.map(({ from, to }) => ({ ...from, file: to.file }));
  const pass = { start, changed, atStart, kept: [...atStart.filter(remains), ...lost], isComplete, resolvePath };
  const { vanished, doubts } = await observeExcludedTests(step, run, pass);
  const unreported = [...failed, ...vanished.filter(({ name }) => !failed.some((test) => test.name === name))];

  const misread = findMisreadTests(isComplete ? after : [], results ?? []);
  for (const { name, file } of misread)
    if (!unreported.some((test) => test.name.endsWith(name))) unreported.push({ name, file, fate: "left out" });

  const withdrawn = feature.plan.cases.map(({ name }) => name).filter((name) => isStale(name, feature.contracts));
  const silenced = [
    ...declared,
    ...unreported.filter(({ name }) => !testsWhatIsRemoved(name, feature.contracts)),
  ].filter(({ name }) => !withdrawn.some(createTitleMatcher(name)));
  const concerns = [...new Set(silenced.map(({ file }) => file))].map((file): Concern => {
    const tests = silenced.filter((test) => test.file === file);
    return {
      outcome: "concern",
      layer: "tests",
      field: `tests that no longer run${file === null ? "" : ` in ${file}`}`,
      rule: "test-silenced",
      args: { file, tests: digest(JSON.stringify(tests.map(({ name }) => name).sort())) },
      expected: `that they still ${tests.some(({ fate }) => fate === "unable to fail") ? "check something" : "run"}`,
      found: listSome(tests.map(({ name, fate }) => `"${name}" is ${fate}`)),
      file,
      line: null,
      why: misread.some((test) => test.file === file)
        ? `${MISREAD}.`
        : "Bring them back, or accept that they are no longer needed.",
    };
  });
  return {
    observations: [...concerns, ...doubts],
    failedTests: trackFailures(state.failedTests, results ?? [], after, resolvePath),
    rewritten: describeRewrittenTests(before, after),
  };
}
