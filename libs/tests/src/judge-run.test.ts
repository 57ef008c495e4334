import { expect, test } from "vitest";
import { judgeRun } from "./judge-run.js";

test.each([
  ["", "unproven"],
  ["Tests: 1 passed, 1 total", "passed"],
])("a retry that only the titles show, with the output %j, is %s", (output, outcome) => {
  const results = [{ title: "dries", outcome: "passed", isRetryInferred: true }];
  expect(judgeRun({ faults: [], exitCode: 0, results, output }, "make test").outcome).toBe(outcome);
});
