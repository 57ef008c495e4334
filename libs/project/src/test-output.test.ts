import { expect, test } from "vitest";
import { showsFailedTest, showsPassedTest } from "./test-output.js";

test.each([
  ["ℹ tests 2\nℹ pass 2\nℹ fail 0", "# tests 0\n# pass 0\n# fail 0"],
  ["  3 passing (4ms)", "  0 passing (0ms)\n  2 pending"],
  ["Tests:       1 skipped, 2 passed, 3 total", "No tests found, exiting with code 0"],
  ["      Tests  2 passed (2)", "      Tests  2 skipped (2)"],
  ["===== 2 passed, 1 skipped in 0.1s =====", "===== no tests ran in 0.01s ====="],
  ["Ran 1 test in 0.000s\n\nOK", "Ran 0 tests in 0.000s\n\nOK"],
  ["?   \ta/b\t[no test files]\nok  \ta/c\t0.002s", "?   \ta/b\t[no test files]\nok  \ta/c\t0.002s [no tests to run]"],
  ["test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed", "test result: ok. 0 passed; 0 failed"],
  ["2 examples, 0 failures", "0 examples, 0 failures"],
  ["2 examples, 0 failures, 1 pending", "2 examples, 0 failures, 2 pending"],
  ["Ran 2 tests in 0.1s\n\nOK (skipped=1)", "Ran 2 tests in 0.1s\n\nOK (skipped=2)"],
  ["Tests run: 2, Failures: 0, Errors: 0, Skipped: 1", "Tests run: 2, Failures: 0, Errors: 0, Skipped: 2"],
  ["1..1\nok 1 adds", "ok 1 - sums\n# pass 0\n# skipped 1"],
  ["\u001b[32m  3 passing\u001b[0m\r\n", " 0 pass\r\n"],
  ["web:test:  Tests  2 passed (2)", "Passed!  - Failed:     0, Passed:     0, Skipped:     1"],
])("%j shows a passed test, and %j shows none", (some, none) => {
  expect([some, none, "done"].map(showsPassedTest)).toEqual([true, false, null]);
  expect([some, none, "done"].some(showsFailedTest)).toBe(false);
});

test.each([
  ["# pass 2\n# fail 1", "not ok 1 - later # TODO\n# pass 2\n# fail 0"],
  ["  3 passing (4ms)\n  1 failing", "  ✔ 1 failing payment is retried"],
  ["Tests:       1 failed, 2 passed, 3 total", "Tests:       2 passed, 2 total"],
  ["=== 1 failed, 2 passed in 0.12s ===", "=== 2 passed, 1 xfailed, 1 rerun in 0.12s ==="],
  ["Ran 2 tests in 0.1s\n\nFAILED (failures=1)", "Ran 2 tests in 0.1s\n\nOK (expected failures=1)"],
  ["ok  \ta/c\t0.002s\nFAIL\ta/d\t0.002s", "FAIL to connect, trying again"],
  ["3 runs, 4 assertions, 0 failures, 1 errors, 0 skips", "3 runs, 4 assertions, 0 failures, 0 errors, 1 skips"],
  ["Tests run: 2, Failures: 0, Errors: 1, Skipped: 0", "Tests run: 2, Failures: 1, Errors: 0, Skipped: 0, Time: 1 s"],
])("%j counts a failure, and %j does not", (failed, fine) => {
  expect([failed, fine].map(showsFailedTest)).toEqual([true, false]);
});
