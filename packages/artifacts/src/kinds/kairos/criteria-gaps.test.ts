import { expect, test } from "vitest";
import { listCriteriaGaps } from "./reviews.js";

const findGaps = (cells, gap = "") =>
  listCriteriaGaps(cells.map((tests) => ({ tests, gap }))).map(({ tests }) => tests);

test("a Tests cell that says in words that there is no test is a gap", () => {
  const cells = [
    "",
    "None",
    "**Not covered**",
    "No test",
    "❌",
    "❌ see I2",
    "N/A",
    "(none)",
    "_missing_",
    "none — see I2",
    "No unit tests exist.",
    "⚠️ TBD",
  ];
  expect(findGaps(cells)).toEqual(cells);
  expect(findGaps(cells, "manual: by eye")).toEqual([]);
});

test("a test whose name begins with such a word is a test", () => {
  expect(
    findGaps([
      "`missing name is refused`",
      "none of the kites fly",
      "missing-kite.test.js",
      "no_kite_test.py",
      "✅",
      "凧が飛ぶ",
    ]),
  ).toEqual([]);
});
