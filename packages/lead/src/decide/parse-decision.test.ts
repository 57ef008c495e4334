import { expect, test } from "vitest";
import { parseDecisions } from "./parse-decision.js";

test.each([
  ["x1: Accept.", [["X1", "accept", "accept"]]],
  ["**X1:** `accept`", [["X1", "accept", "accept"]]],
  ["X1 - accept as documented gap", [["X1", "accept", "accept"]]],
  ["X1: accept — the client copes", [["X1", "accept", "accept: the client copes"]]],
  ["H2: fixed by hand (renamed it)", [["H2", "fixed", "fixed by hand: renamed it"]]],
  ["X1: accept null in this column", [["X1", "instruction", "accept null in this column"]]],
  ["X1: accept, but log it", [["X1", "instruction", "accept, but log it"]]],
  ["X1: `a` -> `b`", [["X1", "instruction", "`a` -> `b`"]]],
  ["accept", [[null, "accept", "accept"]]],
  [
    "X1, X2 and H1: accept",
    [
      ["X1", "accept", "accept"],
      ["X2", "accept", "accept"],
      ["H1", "accept", "accept"],
    ],
  ],
])("%s", (line, decisions) => {
  expect(parseDecisions(line).map(({ id, kind, text }) => [id, kind, text])).toEqual(decisions);
});
