import { expect, test } from "vitest";
import { findGaps } from "./confined-run.js";
import { listRunningTitles } from "./vanished-tests.js";

const resolvePath = (path) => (path.endsWith(".js") ? path : null);
const OUTCOMES = { "+": "passed", "-": "skipped", "!": "failed" };
/** Such as `+a.js > adds`. */
const report = (text) =>
  (text.match(/[^,\s][^,]*/g) ?? []).map((row) => ({
    title: row.slice(1),
    outcome: OUTCOMES[row[0]],
    message: "",
    fileHints: row.slice(1).split(" > "),
  }));
const TESTS = [
  { file: "a.js", name: "adds", isSkipped: false },
  { file: "b.js", name: "bills", isSkipped: false },
  { file: "b.js", name: "slow", isSkipped: true, isConditional: true },
];
const HOOK_FAILS = "+a.js > adds, !b.js > db, -b.js > db > bills, -b.js > db > slow";

test.each([
  ["a file that the runner never had", "!a.js > adds", "+a.js > adds", ["", ""]],
  ["a suite whose hook failed, and that is left out", HOOK_FAILS, "+a.js > adds", ["bills slow", "bills slow"]],
  ["that suite, switched off", HOOK_FAILS, "+adds, -bills, -slow", ["bills slow", "bills slow"]],
  ["a skip beside tests that need the database", "!adds, +bills, -slow", "+adds, +bills, -slow", ["", ""]],
  ["the only test that needs it, skipped", "+adds, +bills, -slow", "+adds, +bills, -slow", ["slow", ""]],
  ["no run, and a skip from elsewhere", "", "-adds, -slow", ["adds", "adds bills slow"]],
])("%s", (_, before, today, expected) => {
  const { hindered, unknown } = findGaps(
    TESTS,
    { results: report(before), wasDenied: true },
    report(today),
    resolvePath,
  );
  expect([hindered, unknown].map((tests) => tests.map(({ name }) => name).join(" "))).toEqual(expected);
});

test("a suite that is reported as a failed case is no test", () => {
  expect(listRunningTitles(report(HOOK_FAILS), resolvePath)).toEqual(["a.js > adds"]);
});
