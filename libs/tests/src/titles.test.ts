import { expect, test } from "vitest";
import { createTitleMatcher } from "./titles.js";

test.each([
  ["AC-1", "lending > ac 1: works", true],
  ["AC-1", "test_ac1_works", true],
  ["AC-1", "TestAC1Works", true],
  ["AC-1", "AC-1 2 loans at once", true],
  ["AC-1", "AC-12 works", false],
  ["AC-12", "AC-1 2 loans at once", false],
  ["AC-1", "on a mac 1 works", false],
  ["POST /loans/{id}/return 200", "POST /loans/:id/return > 200 closes it", true],
  ["POST /loans 409 tool_on_loan", "TestPostLoans409ToolOnLoan", true],
  ["GET /loans 200", "GET /loans/{id} 200", false],
  ["—", "anything", false],
])("%j in %j: %s", (name, title, expected) => {
  expect(createTitleMatcher(title)(name)).toBe(expected);
});
