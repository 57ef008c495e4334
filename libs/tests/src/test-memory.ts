import type { FileChange, PathResolver } from "@gatewright/project";
import { findTestFile, type TestCase } from "./attribute.js";
import type { KnownTest, TestMemory, TestSummary } from "./records.js";
import type { TestResult } from "./reports/junit.js";
import type { TestRun } from "./run-tests.js";
import { isTestFile } from "./test-files.js";
import { createTitleMatcher } from "./titles.js";

export interface MemoryInput {
  earlier: TestMemory | null;
  changes: FileChange[];
  cases: TestCase[];
  resolvePath: PathResolver;
  /** The results that cite a criterion. */
  citations?: Map<TestResult, { cites: string[]; file: string | null }>;
}

const CONSTRAINT_ID = /(?<![a-z\d])C-?\d+(?!\d)/i;

/** What is known of the whole suite after this run. Null when a later run could not build on it. */
export function rememberRun(run: TestRun, input: MemoryInput): TestMemory | null {
  const { earlier, changes, cases, resolvePath, citations } = input;
  const hasNamedFailure = run.results?.some(({ outcome }) => outcome === "failed") ?? false;
  if (run.faults.length > 0 || (run.exitCode !== 0 && !hasNamedFailure)) return null;

  const isWorthKeeping = ({ title, outcome }: TestResult): boolean => {
    const contains = createTitleMatcher(title);
    return outcome === "failed" || CONSTRAINT_ID.test(title) || cases.some(({ name }) => contains(name));
  };
  const seen = run.results
    ?.filter((result) => citations?.has(result) || isWorthKeeping(result))
    .map((result): KnownTest => {
      const { cites, file } = citations?.get(result) ?? {};
      return {
        title: result.title,
        outcome: result.outcome,
        file: findTestFile(result, resolvePath) ?? file ?? null,
        doubtful: false,
        cites,
      };
    });
  if (run.selection.name === "full") return { coverage: run.coverage, tests: seen ?? null };
  const coverage = earlier?.coverage ?? null;
  if (seen === undefined || !earlier?.tests) return { coverage, tests: null };

  const titles = new Set(run.results?.map(({ title }) => title));
  const changedTests = new Set(changes.map(({ path }) => path).filter(isTestFile));
  const carried = earlier.tests
    .filter(({ title, file }) => !titles.has(title) && (file === null || !changedTests.has(file)))
    .map((test) => ({ ...test, doubtful: test.doubtful || (test.file === null && changedTests.size > 0) }));
  return { coverage, tests: [...seen, ...carried] };
}

export function summarizeRun(
  { results, exitCode, selection, coverage }: TestRun,
  memory: TestMemory | null,
): TestSummary {
  const count = (wanted: TestResult["outcome"]): number | null =>
    results?.filter(({ outcome }) => outcome === wanted).length ?? null;
  return {
    total: results?.length ?? null,
    passed: count("passed"),
    failed: count("failed"),
    skipped: count("skipped"),
    coverage: coverage ?? memory?.coverage ?? null,
    exitCode,
    rung: selection.name,
    rungDetail: selection.detail,
  };
}
