import type { Exchange } from "@gatewright/traffic";
import { createResultFinder, identifyTest, type ResultFinder } from "./find-results.js";
import type { TestResult } from "./reports/junit.js";
import type { TestRun } from "./run-tests.js";

export interface Sender extends Pick<Exchange, "test" | "testFile" | "inHook"> {
  /** Null in a failed run whose report does not show it. */
  outcome: TestResult["outcome"] | null;
}

/** The tests that sent these requests, each once, and how they ended. */
export function listSenders(
  exchanges: Exchange[],
  run: TestRun,
  find: ResultFinder = createResultFinder(run.results ?? []),
): Sender[] {
  return [...new Map(exchanges.map((exchange) => [identifyTest(exchange), exchange])).values()].map(
    ({ test, testFile, inHook }) => {
      const outcomes = find({ test, testFile, inHook }).map(({ outcome }) => outcome);
      const reported = (["failed", "passed", "skipped"] as const).find((outcome) => outcomes.includes(outcome));
      return { test, testFile, inHook, outcome: reported ?? (run.exitCode === 0 ? "passed" : null) };
    },
  );
}

export function nameSender({ test, testFile, inHook }: Sender): string {
  if (test && !inHook) return `test "${test}"`;
  return test || testFile ? `the tests of "${test || testFile}"` : "the test run";
}
