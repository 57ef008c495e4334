import type { PathResolver } from "@gatewright/project";
import { findTestFile } from "./attribute.js";
import { isBrokenFile } from "./broken-files.js";
import type { DeclaredTest } from "./declared-tests.js";
import type { FailedTest } from "./records.js";
import type { TestResult } from "./reports/junit.js";
import { isGutted, STRENGTH } from "./test-checks.js";

export interface SilencedTest {
  name: string;
  file: string | null;
  fate: "skipped" | "gone" | "left out" | "unable to fail";
}

/** These report under names of their own, which vanish once they are mended. */
export const HOOK =
  /\b(before|after) ?(all|each)\b|\bTestMain\b|initializationError|\b(setUp|tearDown)(Class|Module)\b/i;

/**
 * The tests of `before` that would run, and that are skipped, gone or unable to fail in `after`. Renaming or moving one
 * is no loss, and neither is the loss of one that `mayGo`. One that has `failed` since must still be able to.
 */
export function compareDeclaredTests(
  before: DeclaredTest[],
  after: DeclaredTest[],
  mayGo?: (title: string) => boolean,
  failed: FailedTest[] = [],
): SilencedTest[] {
  const mayRun = (test: DeclaredTest): boolean => !isOff(test);
  let missing = before.filter((test) => mayRun(test) && !mayGo?.(test.name));
  const unclaimed = new Set(after.filter(mayRun));
  const identities = [["file", "name", "digest"], ["file", "name"], ["name"], ["digest"]] as const;
  for (const keys of identities) {
    const identify = (test: DeclaredTest): string => keys.map((key) => test[key]).join("\n");
    const candidates = new Map<string, DeclaredTest[]>();
    for (const test of unclaimed) candidates.set(identify(test), [...(candidates.get(identify(test)) ?? []), test]);
    missing = missing.filter((test) => {
      const match = candidates
        .get(identify(test))
        ?.find((one) => unclaimed.has(one) && (test.isSkipped || !one.isSkipped) && !isGutted(test.checks, one.checks));
      return match === undefined || !unclaimed.delete(match);
    });
  }
  const skipped = new Set(after.filter(({ isSkipped }) => isSkipped).map(({ name }) => name));
  const left = new Set([...unclaimed].flatMap(({ name, isSkipped }) => (isSkipped ? [] : name)));
  const silenced = missing.map(
    ({ name, file }): SilencedTest => ({
      name,
      file,
      fate: left.has(name) ? "unable to fail" : skipped.has(name) ? "skipped" : "gone",
    }),
  );
  const named = new Set(silenced.map(({ name }) => name));
  const gutted = [...findGuttedHelpers(before, after), ...findGuttedFailures(failed, after)];
  return [...silenced, ...gutted.filter(({ name }) => !named.has(name) && !mayGo?.(name))];
}

/** The new tests that are skipped from the start. One call can write a test, see it fail and skip it, all unseen. */
export function findNewlySkippedTests(before: DeclaredTest[], after: DeclaredTest[]): SilencedTest[] {
  const known = new Set(before.flatMap(({ name, digest }) => [name, digest]));
  return after
    .filter((test) => isOff(test) && !test.isHelper && !known.has(test.name) && !known.has(test.digest))
    .filter(({ checks }) => checks?.strength === STRENGTH.asserts)
    .map(({ name, file }) => ({ name, file, fate: "skipped" }));
}

/** Names each test that has kept its place and has another body. Only a reader can tell whether it asks less. */
export function describeRewrittenTests(before: DeclaredTest[], after: DeclaredTest[]): string[] {
  const locate = ({ name, file }: DeclaredTest): string => `"${name}" in ${file}`;
  const places = new Set(after.map(locate));
  const versions = new Set(after.map((test) => `${locate(test)} ${test.checks?.digest}`));
  const rewritten = before.filter((test) => test.checks && !versions.has(`${locate(test)} ${test.checks.digest}`));
  return [...new Set(rewritten.map(locate))].filter((place) => places.has(place));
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
    const file = findTestFile(result, resolvePath);
    const digest = declared.find(({ name }) => title.endsWith(name))?.digest ?? null;
    const [source, ...namesakes] = findSources({ title, file }, declared);
    const checks = source && !isOff(source) && namesakes.length === 0 ? source.checks : undefined;
    tracked.set(title, { title, file, digest, hasPassed: false, ...(checks && { checks }) });
  }
  return [...tracked.values()];
}

function findGuttedHelpers(before: DeclaredTest[], after: DeclaredTest[]): SilencedTest[] {
  const helpers = after.filter(({ isHelper }) => isHelper);
  return before
    .filter(({ isHelper, checks }) => isHelper && checks?.strength === STRENGTH.asserts)
    .filter(({ file, name, checks }) =>
      helpers.some((now) => now.file === file && now.name === name && isGutted(checks, now.checks)),
    )
    .map(({ name, file }) => ({ name, file, fate: "unable to fail" }));
}

/** The tests that failed earlier, and whose source no longer could. Reports count an expected failure as a pass. */
function findGuttedFailures(failed: FailedTest[], declared: DeclaredTest[]): SilencedTest[] {
  const gutted = failed.flatMap((test) => {
    const sources = test.checks === undefined ? [] : findSources(test, declared);
    return sources.every((source) => isOff(source) || isGutted(test.checks, source.checks)) ? sources : [];
  });
  return [...new Set(gutted)].map(({ name, file, isSkipped }) => ({
    name,
    file,
    fate: isSkipped ? "skipped" : "unable to fail",
  }));
}

function isOff({ isSkipped, isConditional }: DeclaredTest): boolean {
  return isSkipped && !isConditional;
}

/** Those with the longest name that ends the title, or that stands before the values of a case. */
function findSources({ title, file }: Pick<FailedTest, "title" | "file">, declared: DeclaredTest[]): DeclaredTest[] {
  const stem = title.replace(/(?<=\w)(\[.*\]|\(.*\)|\/\S+)$/, "");
  const named = declared.filter(({ name }) => title.endsWith(name) || stem.endsWith(name));
  const longest = named.reduce((length, { name }) => Math.max(length, name.length), 0);
  const sources = named.filter(({ name }) => name.length === longest);
  return sources.some((test) => test.file === file) ? sources.filter((test) => test.file === file) : sources;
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
