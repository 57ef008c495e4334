/** The closing lines of common runners. The group is a count of tests; without one, the line says that none ran. */
const SUMMARIES = [
  /^[#ℹ] pass (\d+)$/gm,
  /^\s*(\d+) passing\b/gm,
  /^\s*Tests:? .*?(\d+) passed\b/gm,
  /^=*\s*(?:\d+ \w+, )*(\d+) passed\b/gm,
  /^test result: \w+\. (\d+) passed/gm,
  /^Ran (\d+) tests? in /gm,
  /^(\d+) (?:examples?|runs?|tests?), \d+ (?:failures?|assertions?)/gm,
  /\bTests run: (\d+), Failures/g,
  /^OK \((\d+) tests?/gm,
  /^\W*(?:No tests? (?:files )?(?:found|executed|ran|to run)|.*\[no (?:test files|tests to run)\]$)/gim,
  /^\s*Tests:? +\d+ (?:skipped|todo)\b/gm,
];
/** Go counts packages. */
const GO_PACKAGE = /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*\[no tests to run\])/m;

/** Whether a runner's output shows that a test passed. Null when it has no summary that we know. */
export function showsPassedTest(output: string): boolean | null {
  const counts = SUMMARIES.flatMap((pattern) => [...output.matchAll(pattern)].map(([, count]) => Number(count ?? 0)));
  if (GO_PACKAGE.test(output) || counts.some((count) => count > 0)) return true;
  return counts.length > 0 ? false : null;
}
