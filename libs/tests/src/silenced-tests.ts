import type { PathResolver } from "@gatewright/project";
import { findTestFile } from "./attribute.js";
import { isBrokenFile } from "./broken-files.js";
import type { DeclaredTest } from "./declared-tests.js";
import type { FailedTest } from "./records.js";
import type { TestResult } from "./reports/junit.js";

export interface SilencedTest {
  name: string;
  file: string | null;
  fate: "skipped" | "gone" | "left out";
}

/** These report under names of their own, which vanish once they are mended. */
export const HOOK =
  /\b(before|after) ?(all|each)\b|\bTestMain\b|initializationError|\b(setUp|tearDown)(Class|Module)\b/i;

/**
 * The tests of `before` that would run, and that are skipped or gone in `after`. Renaming or moving one is no loss,
 * and neither is the loss of one that `mayGo`.
 */
export function compareDeclaredTests(
  before: DeclaredTest[],
  after: DeclaredTest[],
  mayGo?: (title: string) => boolean,
): SilencedTest[] {
  const mayRun = ({ isSkipped, isConditional }: DeclaredTest): boolean => !isSkipped || isConditional;
  let missing = before.filter((test) => mayRun(test) && !mayGo?.(test.name));
  const unclaimed = new Set(after.filter(mayRun));
  const identities = [["file", "name"], ["name"], ["digest"]] as const;
  for (const keys of identities) {
    const identify = (test: DeclaredTest): string => keys.map((key) => test[key]).join("\n");
    const candidates = new Map<string, DeclaredTest[]>();
    for (const test of unclaimed) candidates.set(identify(test), [...(candidates.get(identify(test)) ?? []), test]);
    missing = missing.filter((test) => {
      const match = candidates
        .get(identify(test))
        ?.find((one) => unclaimed.has(one) && (test.isSkipped || !one.isSkipped));
      return match === undefined || !unclaimed.delete(match);
    });
  }
  const skipped = new Set(after.filter(({ isSkipped }) => isSkipped).map(({ name }) => name));
  return missing.map(({ name, file }) => ({ name, file, fate: skipped.has(name) ? "skipped" : "gone" }));
}

/** Adds this run's failures, and notes which earlier ones have passed. `declared` are the tests in the changed files. */
export function trackFailures(
  earlier: FailedTest[],
  results: TestResult[],
  declared: DeclaredTest[],
  resolvePath: PathResolver,
): FailedTest[] {
  const tracked = new Map(earlier.map((test) => [test.title, test]));
  for (const { title, outcome } of results) {
    const known = tracked.get(title);
    if (known !== undefined && outcome === "passed") tracked.set(title, { ...known, hasPassed: true });
  }
  for (const result of results) {
    const { title, outcome } = result;
    if (outcome !== "failed" || result.isSuite || isBrokenFile(result, resolvePath) || HOOK.test(title)) continue;
    const digest = declared.find(({ name }) => title.endsWith(name))?.digest ?? null;
    tracked.set(title, { title, file: findTestFile(result, resolvePath), digest, hasPassed: false });
  }
  return [...tracked.values()];
}

/** The tests that failed earlier, and that this run skipped or, if it `isComplete`, did not have. */
export function findSilencedFailures(
  failed: FailedTest[],
  results: TestResult[],
  { before, after, isComplete }: { before: DeclaredTest[]; after: DeclaredTest[]; isComplete: boolean },
): SilencedTest[] {
  const ran = new Set(results.filter(({ outcome }) => outcome !== "skipped").map(({ title }) => title));
  const skipped = new Set(results.filter(({ outcome }) => outcome === "skipped").map(({ title }) => title));
  const running = after.filter(({ name }) => results.some(({ title }) => ran.has(title) && title.endsWith(name)));
  return failed.flatMap(({ title, file, digest }): SilencedTest[] => {
    if (ran.has(title)) return [];
    if (skipped.has(title)) return [{ name: title, file, fate: "skipped" }];
    const source = digest ?? before.find(({ name }) => title.endsWith(name))?.digest;
    const isMoved = running.some((test) => test.digest === source || title.endsWith(test.name));
    return isComplete && !isMoved ? [{ name: title, file, fate: "gone" }] : [];
  });
}
