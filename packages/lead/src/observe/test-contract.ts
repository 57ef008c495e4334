import type { KnownTest } from "../model/lead-state.js";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import type { TestSummary } from "../model/step-report.js";
import { createTitleMatcher } from "../tests/titles.js";

export interface CaseInput {
  names: string[];
  /** Null without a usable JUnit report. */
  tests: KnownTest[] | null;
  /** The plan is ours, so the tests were told to carry the names. */
  titlesAreBinding: boolean;
  /** A test file failed as a whole, so its titles were never reported. */
  someFileBroke: boolean;
}

export const COVERAGE = "coverage target";
const subject = { layer: "tests", source: SOURCES.test } as const;

export function observeCases({ names, tests, titlesAreBinding, someFileBroke }: CaseInput): Observation[] {
  const matchers = tests?.map((test) => ({ test, contains: createTitleMatcher(test.title) }));
  return names.flatMap((name): Observation[] => {
    const point = { ...subject, field: `case ${name}` };
    const unchecked = (reason: string): Observation[] => [{ outcome: "unchecked", ...point, reason }];
    if (matchers === undefined) return unchecked("no JUnit report shows the tests' titles");

    const matching = matchers.filter(({ contains }) => contains(name)).map(({ test }) => test);
    // The failure is a row of its own.
    if (matching.some(({ outcome }) => outcome === "failed")) return [];
    const proof = matching.find(({ outcome, doubtful }) => outcome === "passed" && !doubtful);
    if (proof !== undefined) return [{ outcome: "passed", ...point, evidence: `test "${proof.title}"` }];
    if (matching.some(({ doubtful }) => doubtful))
      return unchecked("its test did not run, and test files have changed");
    if (!titlesAreBinding)
      return unchecked("no passing test's title contains its name, and this plan does not ask for that");
    if (someFileBroke) return unchecked("a test file failed before it reported its titles");
    const found = matching.length > 0 ? "only a skipped test" : "no such test";
    const identity = { rule: "test-case", args: { name, isSkipped: matching.length > 0 } };
    return [
      {
        outcome: "mismatch",
        ...point,
        ...identity,
        expected: `a test whose title contains "${name}"`,
        found,
        ...NOWHERE,
      },
    ];
  });
}

export function observeTestFiles(named: string[], exists: (path: string) => boolean): Observation[] {
  return named.map((path) => {
    const point = { ...subject, field: `test file ${path}` };
    if (exists(path)) return { outcome: "passed", ...point, evidence: "it exists" };
    const identity = { rule: "test-file", args: { path } };
    return {
      outcome: "mismatch",
      ...point,
      ...identity,
      expected: "that it exists",
      found: "no such file",
      file: path,
      line: null,
    };
  });
}

export function observeCoverage(target: number | null, { coverage, exitCode }: TestSummary): Observation[] {
  if (target === null) return [];
  const point = { ...subject, field: COVERAGE };
  if (exitCode !== 0) return [{ outcome: "unchecked", ...point, reason: "coverage is not judged while tests fail" }];
  if (coverage === null) return [{ outcome: "unchecked", ...point, reason: "no coverage report (test.coverage)" }];
  if (coverage >= target)
    return [{ outcome: "passed", ...point, evidence: `${coverage}% of lines, against ${target}%` }];
  const identity = { rule: "coverage", args: { expected: target, found: coverage } };
  return [
    { outcome: "mismatch", ...point, ...identity, expected: `at least ${target}%`, found: `${coverage}%`, ...NOWHERE },
  ];
}
