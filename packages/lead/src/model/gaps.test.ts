import { parseArtifact, renderArtifact } from "@gatewright/artifacts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isAccepted } from "./gaps.js";
import { formatGap, listGaps } from "./row-formats.js";

const ROW = { id: "X1", layer: "database", field: "loans", rule: "table", args: {}, expected: "a", found: "b" };

test("any arguments come back from the ledger as they went in", () => {
  const text = fc.string({ unit: fc.constantFrom(...'`|<!-->\\"*_& \n\t\u00a0é{}') });
  const survives = (found) => {
    const row = { ...ROW, args: { found } };
    const { text, rationale } = formatGap(row, "we expected it");
    const markdown = renderArtifact("decisions", { rows: [{ id: "D1", text, phase: "lead", rationale }] });
    const gaps = listGaps(parseArtifact(markdown, { kind: "decisions" }).data.rows);
    expect(gaps).toEqual([{ decision: "D1", ...row }]);
  };
  fc.assert(fc.property(text, survives), { seed: 3, numRuns: 200 });
});

const index = (keys, unique) => ({ keys, unique, where: null });

test.each([
  ["varchar(20)", "varchar(20)", "varchar"],
  ["nullable", { nullable: true }, { nullable: false }],
  ["NOT NULL", { nullable: false }, { nullable: true }],
  ["no default", null, "0"],
  ["default 0", "0", "1"],
  ["index (a, b)", index(["a", "b"], false), index(["b", "a"], false)],
  ["unique index (a)", index(["a"], true), index(["a"], false)],
  ["CHECK (a < 9), which allows a = 7", ["CHECK (a < 9)"], ["CHECK (a > 9)"]],
  ["no such route", null, { shadowedBy: "GET /{id}" }],
  ["no such route; the nearest is PUT /loans", { nearest: "PUT /loans" }, null],
  ["gone is answered with status 400", { status: 400, error: "gone" }, { status: 500, error: "gone" }],
  ["the body has id, name", ["id", "name"], ["id"]],
  ["422 invalid for days = 15", { status: 422, error: "invalid" }, { status: 500, error: null }],
  ["only 200, 404 in the OpenAPI document", [200, 404], [200]],
])("a gap that 0.1.0 recorded as %j covers its value, however worded, and no other", (found, same, other) => {
  const gaps = [{ ...ROW, rule: null, found }];
  const isCovered = (value) => isAccepted({ ...ROW, found: "new words", args: { found: value } }, gaps);
  expect([isCovered(same), isCovered(other)]).toEqual([true, false]);
});
