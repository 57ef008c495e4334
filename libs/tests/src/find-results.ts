import type { Exchange } from "@gatewright/traffic";
import type { TestResult } from "./reports/junit.js";
import { createTitleMatcher } from "./titles.js";

export type TestName = Pick<Exchange, "test" | "testFile" | "inHook">;
/** A test that may never have run is `exact`: then a title that only holds its words is another test's. */
export type ResultFinder = (name: TestName & { exact?: boolean }) => TestResult[];

/** Leads from a test as a recorder or its source names it to the entries of a JUnit report, which each runner words anew. */
export function createResultFinder(results: TestResult[]): ResultFinder {
  const byName = new Map<string, TestResult[]>();
  for (const result of results) {
    const own = lastPart(result.title);
    // pytest adds a test's parameters to its name.
    for (const key of new Set([own, own.replace(/\[.*\]$/, "")].map(fold))) {
      if (!byName.has(key)) byName.set(key, []);
      byName.get(key)?.push(result);
    }
  }

  const find = ({ test, testFile, inHook, exact }: Parameters<ResultFinder>[0]): TestResult[] => {
    if (test === null) return [];
    const parts = test.split(" > ").filter((part) => fold(part) !== "");
    const hasParts = ({ title }: TestResult): boolean => parts.every(createTitleMatcher(title));
    const named = inHook ? undefined : (byName.get(fold(test)) ?? byName.get(fold(lastPart(test))));
    const fitting = (named ?? (exact ? [] : results)).filter(hasParts);
    const isInFile = ({ fileHints }: TestResult): boolean => fileHints.some((hint) => hint.endsWith(testFile ?? "\0"));
    return fitting.some(isInFile) ? fitting.filter(isInFile) : fitting;
  };
  const known = new Map<string, TestResult[]>();
  return (name) => {
    const key = identifyTest(name) + name.exact;
    if (!known.has(key)) known.set(key, find(name));
    return known.get(key) ?? [];
  };
}

export function identifyTest({ test, testFile, inHook }: TestName): string {
  return JSON.stringify([test, testFile, inHook]);
}

function lastPart(title: string): string {
  return title.split(" > ").at(-1) ?? "";
}

function fold(text: string): string {
  return text.toLowerCase().replaceAll(/[^\p{L}\d]/gu, "");
}
