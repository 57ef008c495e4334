// That a test ran in the sandbox is a fact. That it did not may only mean that its database was out of reach.
import type { PathResolver } from "@gatewright/project";
import type { DeclaredTest } from "./declared-tests.js";
import type { TestResult } from "./reports/junit.js";
import { findUnseenTests, listBrokenFiles, listRunningTitles } from "./vanished-tests.js";

export interface ConfinedRun {
  /** Empty if there was no run, or no report. */
  results: TestResult[];
  wasDenied: boolean;
}

/** Of the tests that did not run there. The rest would not have run outside either. */
export interface Gaps {
  /** They look as if only the sandbox kept them from running. */
  hindered: DeclaredTest[];
  /** The run does not tell. */
  unknown: DeclaredTest[];
  /** They skip themselves today too, but there a missing database may have been the reason. */
  skipping: DeclaredTest[];
}

/** `today` is the run of the present code, in no sandbox. */
export function findGaps(
  tests: DeclaredTest[],
  { results, wasDenied }: ConfinedRun,
  today: TestResult[],
  resolvePath: PathResolver,
): Gaps {
  const isAmong = (titles: string[]): ((test: DeclaredTest) => boolean) => {
    const others = new Set(findUnseenTests(tests, titles));
    return (test) => !others.has(test);
  };
  const [wasListed, isListed] = [isAmong(toTitles(results)), isAmong(toTitles(today))];
  const broken = listBrokenFiles(results, resolvePath);
  const wasFound = (test: DeclaredTest): boolean => wasListed(test) || broken.includes(test.file);
  const missing = findUnseenTests(tests, listRunningTitles(results, resolvePath));

  const hasStoppedEarly =
    results.length === 0 || broken.includes(null) || missing.some((test) => isListed(test) && !wasFound(test));
  // A test that is skipped with no such mark in its source was switched off from elsewhere.
  if (hasStoppedEarly)
    return { hindered: missing.filter((test) => isListed(test) && !test.isSkipped), unknown: missing, skipping: [] };

  // Trouble that hit tests which run today shows that the database is there. Then a test skips itself for its own reason.
  const notPassed = findUnseenTests(tests, toTitles(results.filter(({ outcome }) => outcome === "passed")));
  const isExplained =
    (broken.length === 0 && !wasDenied) || notPassed.some(isAmong(listRunningTitles(today, resolvePath)));
  const skipsItself = (test: DeclaredTest): boolean =>
    isExplained && isListed(test) && (test.isConditional || !broken.includes(test.file));
  const found = missing.filter(wasFound);
  return {
    hindered: found.filter((test) => !skipsItself(test)),
    unknown: found.filter(({ file }) => broken.includes(file)),
    skipping: wasDenied ? found.filter(skipsItself) : [],
  };
}

function toTitles(results: TestResult[]): string[] {
  return results.map(({ title }) => title);
}
