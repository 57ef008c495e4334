import { listChanges, loadSnapshot, type Snapshot, snapshotBranchPoint } from "@gatewright/project";
import type { CriterionRow, KnownTest, TestRun } from "@gatewright/tests";
import { classifySharedFile, isTestFile } from "@gatewright/tests";
import type { Step } from "../../load/step.js";
import { isCode } from "../../load/tree.js";
import { NOWHERE, type Observation } from "../../model/observation.js";
import { aboutCase } from "../cases.js";

export interface EarlierCode {
  snapshot: Snapshot;
  /** The source that differs. The tests, and what they need to run, stay as they are now. */
  paths: string[];
}

export interface Criterion {
  name: string;
  tests: KnownTest[];
}

const FOR_THE_TESTS = ["manifest", "lockfile", "fixture", "set-up file"];
const RUNNER_SETTINGS =
  /(^|\/)((jest|vitest|vite|babel|playwright)\.config\.\w+|\.mocharc.*|tsconfig.*\.json|pytest\.ini|conftest\.py|Makefile)$/;
const PROSE = /\.(md|rst|adoc)$|(^|\/)\.gitignore$/;

/** Where a feature branch left the default branch, or else as things stood at the plan. Null if no source differs. */
export async function findEarlierCode({ workspace, feature, state, tree }: Step): Promise<EarlierCode | null> {
  const atPlan = state.featureStart?.tree ?? (state.closed === null ? state.passStart : null);
  const snapshot =
    (await snapshotBranchPoint(workspace.root)) ??
    (atPlan === null ? null : loadSnapshot(workspace.journalFolder, atPlan));
  if (snapshot === null) return null;
  const isForTests = (path: string): boolean =>
    isTestFile(path) ||
    feature.ownership.ownerOf(path) === "tests" ||
    FOR_THE_TESTS.includes(classifySharedFile(path) ?? "") ||
    RUNNER_SETTINGS.test(path);
  const paths = listChanges(snapshot, tree)
    .filter(isCode)
    .map(({ path }) => path)
    .filter((path) => !isForTests(path) && !PROSE.test(path) && !state.generated.includes(path));
  return paths.length === 0 ? null : { snapshot, paths };
}

/** What a criterion's tests did on the code from before the feature. Null where the run does not show it. */
export function judgeOnEarlierCode(
  { tests }: Criterion,
  { results, exitCode, faults }: TestRun,
): CriterionRow["canFail"] {
  if (exitCode === null) return faults.some(({ setting }) => setting === "test.prepare") ? "does-not-load" : null;
  const titles = new Set(tests.map(({ title }) => title));
  const ran = results?.filter(({ title, outcome }) => titles.has(title) && outcome !== "skipped") ?? [];
  if (ran.some(({ outcome }) => outcome === "failed")) return "yes";
  if (new Set(ran.map(({ title }) => title)).size === titles.size) return "no";
  return exitCode === 0 ? null : "does-not-load";
}

export function observeCriteria(judged: (Criterion & Pick<CriterionRow, "canFail">)[]): Observation[] {
  const cases = judged.map(({ name, tests, canFail }): Observation => {
    const [point, test] = [aboutCase(name), `test "${tests[0]?.title}"`];
    if (canFail === "yes")
      return { outcome: "passed", ...point, evidence: `${test}; its tests fail on the code from before the feature` };
    if (canFail === "does-not-load") {
      return {
        outcome: "passed",
        ...point,
        evidence: `${test}; weaker evidence: on the code from before the feature, its file does not load`,
      };
    }
    const reason =
      canFail === "no"
        ? "its tests pass on the code from before the feature too"
        : "its tests did not end on the code from before the feature";
    return { outcome: "unchecked", ...point, reason };
  });
  if (judged.some(({ canFail }) => canFail !== "no")) return cases;
  const concern: Observation = {
    outcome: "concern",
    layer: "tests",
    field: "criteria on the code from before the feature",
    rule: "criteria-pass-before",
    args: { names: judged.map(({ name }) => name) },
    expected: "a test that needs the feature",
    found: "every criterion's tests pass without it",
    ...NOWHERE,
    why: "Write a test that fails without the change. If the change is a pure refactor, accept this.",
  };
  return [...cases, concern];
}
