// Two runs' titles, held against each other and against the tests that the source declares.
import type { PathResolver } from "@gatewright/project";
import { isBrokenFile } from "./broken-files.js";
import type { DeclaredTest } from "./declared-tests.js";
import type { TestResult } from "./reports/junit.js";
import { HOOK, type SilencedTest } from "./silenced-tests.js";

/** Where a table of cases or a template fills in a name. */
const PLACEHOLDER = /[$#]\{[^}]*\}|\$[\w.]+|%[sdifjop#]/;

export const MISREAD = "node --test reads its path as a pattern: put the glob of the test command in quotes";

export function listRunningTitles(results: TestResult[], resolvePath: PathResolver): string[] {
  const isTest = createTestFilter(results, resolvePath);
  return results.filter((each) => each.outcome !== "skipped" && isTest(each)).map(({ title }) => title);
}

/** For each failure of a file, a suite or a hook, which takes tests with it. Null where the report names no file. */
export function listBrokenFiles(results: TestResult[], resolvePath: PathResolver): (string | null)[] {
  const isTest = createTestFilter(results, resolvePath);
  return results
    .filter((each) => each.outcome === "failed" && !isTest(each))
    .map(({ fileHints }) => fileHints.map(resolvePath).find((file) => file !== null) ?? null);
}

/** Vitest reports a suite whose hook failed as a case, beside the tests within it. */
function createTestFilter(results: TestResult[], resolvePath: PathResolver): (result: TestResult) => boolean {
  const suites = new Set(
    results.flatMap(({ title }) => [...title.matchAll(/ > /g)].map(({ index }) => title.slice(0, index))),
  );
  return (result) =>
    !result.isSuite &&
    !isBrokenFile(result, resolvePath) &&
    !(result.outcome === "failed" && (HOOK.test(result.title) || suites.has(result.title)));
}

/** Those that may run, by their source, and that fewer titles name than there are tests of that name. */
export function findUnseenTests(declared: DeclaredTest[], titles: string[]): DeclaredTest[] {
  const tests = declared.filter(({ isSkipped, isConditional }) => !isSkipped || isConditional);
  const due = tally(tests.map(({ name }) => name));
  // Most runners end a title with the name, which spares a search through all of them.
  const endings = tally(titles.map((title) => title.split(" > ").at(-1) ?? ""));
  return tests.filter(({ name }) => {
    const count = due.get(name) ?? 0;
    return (endings.get(name) ?? 0) < count && countNaming(name, titles) < count;
  });
}

/** From version 22, `node --test` takes the paths that a shell gives it for patterns, and is silent about one that fits no file. */
export function findMisreadTests(declared: DeclaredTest[], results: TestResult[]): DeclaredTest[] {
  if (!results.some(({ fileHints }) => fileHints.includes("test"))) return [];
  const odd = declared.filter(({ file, isSkipped }) => !isSkipped && /[[{*?].*\.[cm]?[jt]s$/.test(file));
  const unseen = findUnseenTests(
    odd,
    results.map(({ title }) => title),
  );
  const ran = new Set(odd.filter((test) => !unseen.includes(test)).map(({ file }) => file));
  return unseen.filter(({ file }) => !ran.has(file));
}

/**
 * The titles that ran before and do not now. One whose test the source no longer declares is left to the comparison of
 * sources, which knows a rename. A suite that is renamed, or a case with other values, keeps the count of its name.
 */
export function findVanishedTests(
  before: string[],
  now: string[],
  { atStart, kept }: Record<"atStart" | "kept", DeclaredTest[]>,
): SilencedTest[] {
  const running = tally(now);
  const missing = [...tally(before)].filter(([title, count]) => (running.get(title) ?? 0) < count);
  if (missing.length === 0) return [];
  const names = [...new Set(atStart.map(({ name }) => name))].map((name) => ({ name, pattern: toPattern(name) }));
  names.sort((a, b) => b.pattern.source.length - a.pattern.source.length);
  return missing.flatMap(([title]): SilencedTest[] => {
    const name = names.find(({ pattern }) => pattern.test(title))?.name;
    if (name === undefined) return [{ name: title, file: null, fate: "left out" }];
    const [source, ...namesakes] = kept.filter((test) => test.name === name);
    const dropped = atStart.filter((test) => test.name === name).length - namesakes.length - 1;
    if (source === undefined || countNaming(name, now) + dropped >= countNaming(name, before)) return [];
    return [{ name: title, file: namesakes.length === 0 ? source.file : null, fate: "left out" }];
  });
}

function countNaming(name: string, titles: string[]): number {
  const pattern = toPattern(name);
  return titles.filter((title) => pattern.test(title)).length;
}

/** Runners put suites before the name, and a case's values after it. */
function toPattern(name: string): RegExp {
  const pieces = name
    .trim()
    .split(PLACEHOLDER)
    .map((piece) => piece.replaceAll(/[^\w ]/g, "\\$&"));
  // With more gaps than this, a title that does not match would take long to say so.
  const body = pieces.length > 3 ? `${pieces[0]}.*${pieces.at(-1)}` : pieces.join(".*");
  return new RegExp(`(?:^|[ .:])${body}(?:$|[[(/])`, "s");
}

function tally(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}
