import { existsSync } from "node:fs";
import { join } from "node:path";
import { splitSourceId } from "@gatewright/artifacts/internal";
import { selectExchanges } from "@gatewright/checks";
import { findOrigin, isCriterionCase } from "@gatewright/contracts";
import type { Layer, Ownership } from "@gatewright/project";
import {
  createPathResolver,
  findFileMentions,
  listSome,
  loadKairosSettings,
  maskData,
  type Snapshot,
  testConfigSchema,
  toProjectPath,
  watchIgnoredFiles,
} from "@gatewright/project";
import type { KnownTest, TestRun, TestSummary } from "@gatewright/tests";
import {
  type Citable,
  createResultFinder,
  findCitations,
  isBrokenFile,
  isTestFile,
  listCommentedTests,
  listDeclaredTests,
  loadImportGraph,
  type ResultFinder,
  rememberRun,
  runSuite,
  type SuiteRequest,
  summarizeRun,
  watchGeneratedFiles,
} from "@gatewright/tests";
import type { Step } from "../load/step.js";
import {
  identifyCode,
  isCode,
  listChangedInputs,
  listChangesSince,
  saveTree,
  snapshotTree,
  type TreeView,
} from "../load/tree.js";
import type { Evidence } from "./evidence.js";
import { observeRetries } from "./retries.js";
import { observeSilencedTests } from "./silenced-tests.js";
import { observeCoverage, observeTestFiles } from "./test-contract.js";
import { observeTestRun } from "./test-run.js";
import { listAddedCases } from "./wave.js";

const MAX_REWRITTEN = 50;

export interface TestEvidence extends Pick<Evidence, "observations" | "memory" | "tree" | "notices" | "toRemember"> {
  tests: TestSummary;
  run: TestRun;
  findResults: ResultFinder;
  /** Null without a usable JUnit report. */
  knownTests: KnownTest[] | null;
  /** The suite sends the app requests, so a response's case is met only by one of them. */
  hasTraffic: boolean;
  someFileBroke: boolean;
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
  const listInputs = await watchIgnoredFiles(root);
  const request = {
    fullBecause: fullBecause ?? (await findCauseForAll(step)),
    changes,
    earlier,
    coverageTarget,
    unmended,
    ownership,
  };
  const { run, tree, generated, notices } = await runWatched(step, request, contracts.endpoints.length > 0);
  const ignoredInputs = saveTree(workspace, listInputs());

  const cases = [...plan.cases.map(({ name }) => name), ...listAddedCases(step)].map((name) => ({
    name,
    origin: findOrigin(name, contracts),
  }));
  const resolvePath = createPathResolver(root, tree.files.keys());
  const findResults = createResultFinder(run.results ?? []);
  const citations = findCitations(
    listCitable(step),
    run.results ?? [],
    maskData(listCommentedTests(root, tree.files.keys())),
    findResults,
  );
  const traffic = selectExchanges(contracts.endpoints, run.traffic?.exchanges ?? [], workspace.config);
  const hasTraffic = Boolean(
    run.traffic?.exchanges.length || (run.selection.name === "related" && earlier?.trafficFiles),
  );
  const remembered = rememberRun(run, { earlier, changes: changes ?? [], cases, resolvePath, citations });
  const trafficFiles = hasTraffic ? [...new Set(traffic.map(({ testFile }) => testFile))] : undefined;
  const memory = remembered && { ...remembered, trafficFiles };
  const tests = summarizeRun(run, memory);
  const imports = await loadImportGraph(root, tree.files);
  const { layersInScope } = plan;
  const reassigned = state.findings?.given.failures ?? [];
  const code = identifyCode({ state: { ...state, generated }, tree });
  const hasTestFiles = [...tree.files.keys()].some((path) => isTestFile(path) || ownership.ownerOf(path) === "tests");
  const input = { root, code, hasTestFiles, ownership, resolvePath, cases, imports, layersInScope, reassigned };
  const after = { ...step, state: { ...state, generated }, tree };
  const { observations: silenced, failedTests, rewritten } = await observeSilencedTests(after, run, resolvePath);
  const observations = [
    ...observeTestRun(run, { ...input, callers: new Set(traffic.flatMap(findResults)) }),
    ...observeRetries(after, run),
    ...silenced,
  ];

  const exists = (path: string): boolean => resolvePath(path) !== null || existsSync(join(root, path));
  if (layers.includes("tests")) observations.push(...observeTestFiles(listTestFiles(step), exists));
  // An early wave is not held to the whole feature's target.
  if (wave === plan.totalWaves) observations.push(...observeCoverage(coverageTarget, tests));
  const rewrittenTests = [...new Set([...state.rewrittenTests, ...rewritten])].slice(0, MAX_REWRITTEN);
  const retried = run.results?.filter(({ wasRetried }) => wasRetried).map(({ title }) => `"${title}"`) ?? [];
  return {
    observations,
    tests,
    run,
    findResults,
    knownTests: memory?.tests ?? null,
    hasTraffic,
    someFileBroke: run.results?.some((result) => isBrokenFile(result, resolvePath)) ?? false,
    memory: run.exitCode !== 0 && hasUnreportedFile(run, root, tree) ? null : memory,
    tree,
    notices: [
      ...notices,
      ...(retried.length === 0 ? [] : [`Passed only on a retry: ${listSome(retried)}.`]),
      ...(rewritten.length === 0 ? [] : [`Older tests were edited: ${listSome(rewritten)}.`]),
    ],
    toRemember: { generated, failedTests, ignoredInputs, rewrittenTests },
  };
}

/** What no selection of related tests would show. */
async function findCauseForAll({ workspace, state }: Step): Promise<string | null> {
  if (state.last?.report.needsHuman.some(({ rule }) => rule === "test-silenced" || rule === "tests-excluded"))
    return "some tests no longer ran";
  const [ignored] = await listChangedInputs(workspace, state);
  return ignored === undefined ? null : `a file that git ignores changed: ${ignored}`;
}

/** Runs the suite, and tells which files that nobody owns it writes, so that no layer is blamed for them. */
export async function runWatched(
  { workspace, state, tree: before }: TreeView,
  request: Omit<SuiteRequest, "testChanged" | "tree">,
  records = false,
): Promise<{ run: TestRun; tree: Snapshot; generated: string[]; notices: string[] }> {
  const { root, config, journalFolder, dryRun, onProgress } = workspace;
  const { value: testChanged, notices } = loadKairosSettings(root).testChanged();
  const listGenerated = watchGeneratedFiles(root, before, (path) => isUnowned(path, request.ownership));
  const options = {
    root,
    config: config.section("test", testConfigSchema),
    journalFolder: dryRun ? null : journalFolder,
    recording: records ? { config } : undefined,
    onProgress,
  };
  const run = await runSuite({ ...request, tree: before, testChanged }, options);
  const tree = await snapshotTree(workspace);
  const generated = [...new Set([...state.generated, ...listGenerated(tree)])];
  return { run, tree, generated, notices: [...notices, ...(run.traffic?.notices ?? [])] };
}

/** A failed run may owe its exit code to a file that its report omits. A related run would then forget that file. */
function hasUnreportedFile({ results }: TestRun, root: string, tree: Snapshot): boolean {
  const reported = results?.map(({ title }) => title).join("\n") ?? "";
  return [...tree.files.keys()].some((file) => {
    const tests = listDeclaredTests(root, [file]).filter(({ isSkipped }) => !isSkipped);
    return tests.length > 0 && !reported.includes(file) && !tests.some(({ name }) => reported.includes(name));
  });
}

/** An imported criterion may also be cited by the id that it came with. */
function listCitable({ feature }: Step): Citable[] {
  return feature.plan.cases
    .filter(({ name }) => isCriterionCase(name))
    .map(({ name, intent }) => ({ name, sourceId: splitSourceId(intent).sourceId }));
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
