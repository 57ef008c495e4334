import { expect, test } from "vitest";
import { showsPassedTest } from "./test-output.js";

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
])("%j shows a passed test, and %j shows none", (some, none) => {
  expect([some, none, "done"].map(showsPassedTest)).toEqual([true, false, null]);
});
