import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadKairosSettings, type Snapshot, testConfigSchema } from "@gatewright/project";
import { findOrigin, isStale, listEndpointCases } from "../contracts/test-cases.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode, listChangesSince, snapshotTree, type TreeView } from "../load/tree.js";
import type { Layer } from "../model/layers.js";
import type { TestSummary } from "../model/step-report.js";
import { listSome } from "../model/text.js";
import type { Ownership } from "../ownership/ownership.js";
import { createPathResolver, findFileMentions, toProjectPath } from "../ownership/project-paths.js";
import { isBrokenFile } from "../tests/broken-files.js";
import { listDeclaredTests } from "../tests/declared-tests.js";
import { watchGeneratedFiles } from "../tests/generated-files.js";
import { loadImportGraph } from "../tests/imports.js";
import { runSuite, type SuiteRequest } from "../tests/run-suite.js";
import type { TestRun } from "../tests/run-tests.js";
import { isTestFile } from "../tests/test-files.js";
import { rememberRun, summarizeRun } from "../tests/test-memory.js";
import type { Evidence } from "./evidence.js";
import { observeSilencedTests } from "./silenced-tests.js";
import { observeCases, observeCoverage, observeTestFiles } from "./test-contract.js";
import { observeTestRun } from "./test-run.js";
import { listEndpointsDue } from "./wave.js";

export interface TestEvidence extends Pick<Evidence, "observations" | "memory" | "tree" | "notices" | "toRemember"> {
  tests: TestSummary;
}

export async function gatherTestEvidence(
  step: Step,
  layers: Layer[],
  fullBecause: string | null,
): Promise<TestEvidence> {
  const { workspace, feature, position, wave, state } = step;
  const { root } = workspace;
  const { plan, contracts, ownership } = feature;
  const { coverageTarget } = contracts;
  const earlier = position.before.memory;
  // No test has seen what was changed between the last close and the scope.
  const since = state.fixPass === null ? position.before.tree : (state.closed?.tree ?? state.passStart);
  const changes = listChangesSince(step, since)?.filter(({ path }) => !path.startsWith(".kairos")) ?? null;
  const unmended = state.failedTests.filter(({ hasPassed }) => !hasPassed).map(({ title }) => title);
  const request = { fullBecause, changes, earlier, coverageTarget, unmended, ownership };
  const { run, tree, generated, notices } = await runWatched(step, request);

  const due = plan.cases.filter(
    (one) => (one.wave ?? plan.totalWaves) <= wave && !(plan.isOurs && isStale(one.name, contracts)),
  );
  const added = plan.isOurs ? listAddedCases(step) : [];
  const cases = [...plan.cases.map(({ name }) => name), ...added].map((name) => ({
    name,
    origin: findOrigin(name, contracts),
  }));
  const resolvePath = createPathResolver(root, tree.files.keys());
  const memory = rememberRun(run, { earlier, changes: changes ?? [], cases, resolvePath });
  const tests = summarizeRun(run, memory);
  const imports = await loadImportGraph(root, tree.files);
  const { layersInScope } = plan;
  const reassigned = state.findings?.given.failures ?? [];
  const code = identifyCode({ state: { ...state, generated }, tree });
  const hasTestFiles = [...tree.files.keys()].some((path) => isTestFile(path) || ownership.ownerOf(path) === "tests");
  const input = { root, code, hasTestFiles, ownership, resolvePath, cases, imports, layersInScope, reassigned };
  const { concerns, failedTests } = observeSilencedTests({ ...step, tree }, run, resolvePath);
  const observations = [...observeTestRun(run, input), ...concerns];

  if (layers.includes("tests")) {
    const someFileBroke = run.results?.some((result) => isBrokenFile(result, resolvePath));
    const known = {
      tests: memory?.tests ?? null,
      titlesAreBinding: plan.isOurs,
      someFileBroke: someFileBroke ?? false,
    };
    const exists = (path: string): boolean => resolvePath(path) !== null || existsSync(join(root, path));
    observations.push(
      ...observeCases({ names: due.map(({ name }) => name), ...known }),
      ...observeCases({ names: added, ...known, titlesAreBinding: false }),
      ...observeTestFiles(listTestFiles(step), exists),
    );
  }
  // An early wave is not held to the whole feature's target.
  if (wave === plan.totalWaves) observations.push(...observeCoverage(coverageTarget, tests));
  const retried = run.results?.filter(({ wasRetried }) => wasRetried).map(({ title }) => `"${title}"`) ?? [];
  return {
    observations,
    tests,
    memory: run.exitCode !== 0 && hasUnreportedFile(run, root, tree) ? null : memory,
    tree,
    notices: retried.length === 0 ? notices : [...notices, `Passed only on a retry: ${listSome(retried)}.`],
    toRemember: { generated, failedTests },
  };
}

/** Runs the suite, and tells which files that nobody owns it writes, so that no layer is blamed for them. */
export async function runWatched(
  { workspace, state, tree: before }: TreeView,
  request: Omit<SuiteRequest, "testChanged" | "tree">,
): Promise<{ run: TestRun; tree: Snapshot; generated: string[]; notices: string[] }> {
  const { root, config, journalFolder, dryRun, onProgress } = workspace;
  const { value: testChanged, notices } = loadKairosSettings(root).testChanged();
  const listGenerated = watchGeneratedFiles(root, before, (path) => isUnowned(path, request.ownership));
  const options = {
    root,
    config: config.section("test", testConfigSchema),
    journalFolder: dryRun ? null : journalFolder,
    onProgress,
  };
  const run = await runSuite({ ...request, tree: before, testChanged }, options);
  const tree = await snapshotTree(workspace);
  const generated = [...new Set([...state.generated, ...listGenerated(tree)])];
  return { run, tree, generated, notices };
}

/** A failed run may owe its exit code to a file that its report omits. A related run would then forget that file. */
function hasUnreportedFile({ results }: TestRun, root: string, tree: Snapshot): boolean {
  const reported = results?.map(({ title }) => title).join("\n") ?? "";
  return [...tree.files.keys()].some((file) => {
    const tests = listDeclaredTests(root, [file]).filter(({ isSkipped }) => !isSkipped);
    return tests.length > 0 && !reported.includes(file) && !tests.some(({ name }) => reported.includes(name));
  });
}

/** The responses that a decision has put into the contracts since the plan named its cases. */
function listAddedCases({ feature: { plan, contracts }, wave }: Step): string[] {
  return listEndpointsDue(contracts.endpoints, plan, wave)
    .flatMap((endpoint) => (endpoint.unchanged ? [] : listEndpointCases(endpoint, wave)))
    .map(({ name }) => name)
    .filter((name) => !plan.cases.some((one) => one.name === name));
}

function isUnowned(path: string, ownership: Ownership): boolean {
  return isCode({ path }) && ownership.ownerOf(path) === null;
}

/** The test files that the plan names for the waves so far, and in the last wave those of the TEST CONTRACT. */
function listTestFiles({ workspace, feature: { plan, contracts }, wave }: Step): string[] {
  const planned = plan.paths
    .filter((one) => one.layer === "tests" && (one.wave ?? plan.totalWaves) <= wave)
    .map(({ path }) => path);
  const mentioned = wave < plan.totalWaves ? [] : findFileMentions(contracts.testText).map(({ path }) => path);
  const paths = [...planned, ...mentioned].filter(
    (path) => isTestFile(path) && !/[*?{]|^\./.test(path.replace(/^\.\//, "")),
  );
  return [...new Set(paths.flatMap((path) => toProjectPath(workspace.root, path) ?? []))];
}
