import { stripVTControlCharacters } from "node:util";

/** The closing lines of common runners. The groups count tests and, of these, skipped ones. A line without says that none ran. */
const SUMMARIES = [
  /^[#ℹ] pass +(\d+)$/gm,
  /^ *(\d+) (?:passing\b|pass$|tests? passed$)/gm,
  /(?:^|: ) *Tests:? .*?(\d+) passed\b/gm,
  /^=* *(?:\d+ \w+, )*(\d+) passed\b/gm,
  /^(?:test result: \w+\.|ok \|) (\d+) passed/gm,
  /^Ran (\d+) tests? in .*(?:\s+OK \(skipped=(\d+))?/gm,
  /^(\d+) (?:examples?|runs?|specs?|tests?), \d+ (?:failures?|assertions?)(?:.*, (\d+) (?:pending|skip))?/gm,
  /\bTests run: (\d+), Failures(?:.*Skipped: (\d+))?/g,
  /^OK \((\d+) tests?/gm,
  /^Passed! .*Passed: +(\d+)/gm,
  /^(?:\[ {2}PASSED {2}\]|100% tests passed.* out of) (\d+)/gm,
  /^[^\w\n]*(?:No tests? (?:files )?(?:found|executed|ran|to run))|\[no (?:test files|tests to run)\]$/gim,
  /^ *Tests:? +\d+ (?:skipped|todo)\b/gm,
];
/** Go counts packages, and plain TAP counts nothing. */
const PASSED_LINE = /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*\[no tests to run\])|^ok \d+\b(?!.*# *(?:skip|todo))/im;
const FAILED_SUMMARIES = [
  /^[#ℹ] (?:fail|cancelled) +[1-9]\d*$/m,
  /^ *[1-9]\d* (?:failing|fail|failed|tests? failed)$/m,
  /(?:^|: ) *(?:Tests|Test Suites|Test Files):? +[1-9]\d* failed\b/m,
  /^=* *(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)\b.* in [\d.]+s/m,
  /^(?:test result: FAILED|FAILED [(|]|FAILURES!|Failed! |FAIL\t)/m,
  /^\d+ (?:examples?|runs?|specs?|tests?), (?:.*, )?[1-9]\d* (?:failures?|errors?)/m,
  // Maven's total. Its line for one class goes on, and counts each attempt of a retried test.
  /\bTests run: \d+, Failures: (?!0, Errors: 0)\d+, Errors: \d+, Skipped: \d+$/m,
];

/** Whether a runner's output shows that a test passed. Null when it has no summary that we know. */
export function showsPassedTest(output: string): boolean | null {
  const text = toPlainText(output);
  const counts = SUMMARIES.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, count = 0, skipped = 0]) => Number(count) - Number(skipped)),
  );
  if (counts.some((count) => count > 0)) return true;
  // node:test prints `ok 1` for a suite whose tests are all skipped, so its count decides.
  if (!/^# pass /m.test(text) && PASSED_LINE.test(text)) return true;
  return counts.length > 0 ? false : null;
}

/** Whether a runner's summary counts a failure. A pipe or `|| true` hides that from the exit code. */
export function showsFailedTest(output: string): boolean {
  const text = toPlainText(output);
  return FAILED_SUMMARIES.some((pattern) => pattern.test(text));
}

function toPlainText(output: string): string {
  return stripVTControlCharacters(output).replaceAll("\r\n", "\n");
}
