// The test run after a pass of the single implementer. In Layered Mode the lead makes it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { testsWhatIsRemoved } from "@gatewright/contracts";
import { inspectLastStep } from "@gatewright/lead/internal";
import {
  createPathResolver,
  loadConfig,
  maskData,
  readTextIfExists,
  saveSnapshot,
  testConfigSchema,
  watchIgnoredFiles,
  writeFileAtomically,
} from "@gatewright/project";
import {
  compareDeclaredTests,
  type DeclaredTest,
  describeHollowFile,
  describeLeftOutTests,
  describeRewrittenTests,
  type FailedTest,
  findNewlySkippedTests,
  judgeRun,
  listCitingTests,
  listDeclaredTests,
  listHollowFiles,
  runTests,
  saveTraffic,
  type TestChanges,
  trackFailures,
  wholeSuite,
} from "@gatewright/tests";
import { findDesignFile, isUsable, readArtifact } from "../feature/files.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { snapshotTree } from "./code-tree.js";

type TestOutcome = Value<"testRun">;

const FAILURES_TRACKED = 200;
const NO_COMMAND = "No test shows that this code works. Set test.command in gatewright.yaml.";
const NO_SIGN = "Nothing shows that test.command ran a test. Set test.junit in gatewright.yaml.";

/** Keeps the list of the tests that exist before any code is written. It is too long for the journal. */
export function* rememberTests(flow: Flow): Work<void> {
  const entry = ENTRIES.testsListed();
  if (flow.skips(entry)) return;
  yield* flow.once(entry, "List the project's tests", async () => {
    const { files } = await snapshotTree(flow.feature);
    writeFileAtomically(locateList(flow), JSON.stringify(maskData(listDeclaredTests(flow.feature.root, files.keys()))));
  });
}

export async function runProjectTests(flow: Flow): Promise<TestOutcome> {
  const { feature, journalFolder, notify } = flow.setting;
  const config = loadConfig(feature.root).section("test", testConfigSchema);
  const changes = loadTestChanges(flow);
  const failedSources = flow.trace.verification?.tests?.failedSources ?? [];
  const silenced = listSilencedTests(flow, changes, failedSources);
  const failedEarlier = flow.trace.verification?.tests?.failedSoFar ?? [];
  if (config.command === undefined) {
    saveTraffic(journalFolder, null);
    const note = "not run, because gatewright.yaml has no test.command.";
    return { failed: false, note, doubt: NO_COMMAND, silenced, failedSoFar: failedEarlier, failedSources };
  }

  const hasDesign = findDesignFile(feature) !== undefined;
  const recording = hasDesign ? { config: loadConfig(feature.root) } : undefined;
  const options = { root: feature.root, config, journalFolder, recording, onProgress: notify };
  const listInputs = await watchIgnoredFiles(feature.root);
  const run = await runTests(wholeSuite("after a pass of the implementer"), options);
  saveTraffic(journalFolder, run);
  for (const notice of run.traffic?.notices ?? []) notify(notice);
  const failures = run.results?.filter(({ outcome }) => outcome === "failed") ?? [];
  const ran = new Set(run.results?.filter(({ outcome }) => outcome !== "skipped").map(({ title }) => title));
  const leftOut = run.exitCode === 0 ? await describeLeftOutTests(run, changes) : [];
  if (run.exitCode === 0) leftOut.push(...listHollowFiles(feature.root, run).map(describeHollowFile));
  const vanished = run.results === null ? [] : failedEarlier.filter((title) => !ran.has(title));
  const { outcome, note, details } = judgeRun(run, config.command);
  const requirements = isUsable(feature, FILES.requirements)
    ? readArtifact(feature, FILES.requirements, "requirements")
    : null;
  const files = requirements === null ? [] : (await snapshotTree(feature)).files.keys();
  return {
    failed: outcome === "failed",
    note,
    doubt: outcome === "unproven" ? NO_SIGN : undefined,
    criteria: listCitingTests(feature.root, files, requirements?.criteria ?? [], run.results ?? []),
    tail: details.map((line) => `  ${line}`),
    ignoredInputs: saveSnapshot(journalFolder, listInputs()),
    silenced: [...silenced, ...leftOut, ...vanished.map((title) => `"${title}" failed earlier, and did not run now`)],
    failedSoFar: [
      ...new Set([...failedEarlier, ...failures.flatMap(({ title, isSuite }) => (isSuite ? [] : title))]),
    ].slice(0, FAILURES_TRACKED),
    failedSources: trackFailures(
      failedSources,
      failures,
      changes.after,
      createPathResolver(feature.root, changes.changed),
    )
      .filter(({ checks }) => checks !== undefined)
      .slice(0, FAILURES_TRACKED),
  };
}

/** In Layered Mode, it is the lead that knows the tests from before. */
export async function listRewrittenTests(flow: Flow): Promise<string[]> {
  if (!existsSync(locateList(flow))) return (await inspectLastStep(flow.feature))?.rewrittenTests ?? [];
  const { before, after } = loadTestChanges(flow);
  return describeRewrittenTests(before, after).slice(0, FAILURES_TRACKED);
}

function listSilencedTests({ feature }: Flow, { before, after }: TestChanges, failed: FailedTest[]): string[] {
  const design = isUsable(feature, FILES.architecture)
    ? readArtifact(feature, FILES.architecture, "architecture")
    : null;
  const silenced = compareDeclaredTests(
    before,
    after,
    (title) => design !== null && testsWhatIsRemoved(title, design),
    failed,
  );
  const all = [...silenced, ...findNewlySkippedTests(before, after)];
  return [...new Set(all.map(({ name, file, fate }) => `"${name}" in ${file} is ${fate}`))];
}

function loadTestChanges(flow: Flow): TestChanges {
  const changed = new Set([...flow.trace.changedFiles, ...flow.trace.editedFiles]);
  const atStart = loadList(flow);
  return {
    changed: [...changed],
    before: atStart.filter(({ file }) => changed.has(file)),
    after: maskData(listDeclaredTests(flow.feature.root, changed)),
    listUntouched: () => atStart.filter(({ file }) => !changed.has(file)),
  };
}

function loadList(flow: Flow): DeclaredTest[] {
  return JSON.parse(readTextIfExists(locateList(flow)) ?? "[]");
}

function locateList({ setting }: Flow): string {
  return join(setting.journalFolder, `tests-before-run-${setting.records.run}.json`);
}
