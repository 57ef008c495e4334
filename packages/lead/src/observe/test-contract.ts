import type { TestSummary } from "@gatewright/tests";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

export const COVERAGE = "coverage target";
const subject = { layer: "tests", source: SOURCES.test } as const;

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
