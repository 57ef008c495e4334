import { parseArtifact } from "@gatewright/artifacts";
import { toOneLine } from "@gatewright/project";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeVerifyFile } from "./verify-file.js";

const pieces = [
  "|",
  "`",
  "```",
  "<!--",
  "-->",
  "\\",
  "#",
  "- ",
  "---",
  "\n",
  " ",
  "<b>",
  "&#10;",
  "**",
  "X7",
  "none",
  "é",
  "a",
];
const text = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
  .map((parts) => toOneLine(parts.join("")))
  .filter((line) => line !== "");

test("whatever a test or a person wrote, 03-verify.md is valid and keeps its rows", () => {
  const keepsRows = (one, other) => {
    const difference = { layer: "backend", field: one, expected: other, found: one, file: null, line: null };
    const { text: markdown } = writeVerifyFile({
      kind: "verify",
      round: 0,
      verdict: "human",
      layersToFix: [],
      tests: null,
      passed: [],
      mismatches: [{ id: "X1", ...difference, repeat: 0 }],
      fixTasks: [
        { id: "X1", layer: "backend", text: one },
        { id: null, layer: "backend", text: other },
      ],
      needsHuman: [{ id: "H1", ...difference, description: one, why: other }],
      routedRequests: [{ from: "backend", path: one, owner: null, what: other }],
      unchecked: [{ id: "U1", layer: null, field: one, reason: other }],
      notices: [`About ${one}`, `About ${other}`],
    });
    const { data, diagnostics } = parseArtifact(markdown, { kind: "verify" });
    expect(diagnostics).toEqual([]);
    expect(data).toMatchObject({ mismatches: [{ field: one, expected: other }], fixTasks: [{ tasks: { length: 2 } }] });
  };
  fc.assert(fc.property(text, text, keepsRows), { seed: 5, numRuns: 100 });
});

test.each([10, 1000])("thousands of rows of %i characters are cut, with a count", (length) => {
  const words = "é".repeat(length);
  const rows = Array.from({ length: 3000 }, (_, index) => ({ id: `X${index + 1}`, layer: "backend", field: words }));
  const { text: markdown } = writeVerifyFile({
    ...{ kind: "verify", feature: "loans", round: 0, verdict: "fix", layersToFix: ["backend"], tests: null },
    ...{ needsHuman: [], routedRequests: [], unchecked: [], passed: [], notices: [] },
    mismatches: rows.map((row) => ({ ...row, expected: words, found: words, repeat: 0 })),
    fixTasks: rows.map((row) => ({ ...row, text: words })),
  });
  expect(parseArtifact(markdown, { kind: "verify" }).diagnostics).toEqual([]);
  expect(markdown).toMatch(/shows \d+ of 3000 `mismatches`.*lead verify loans --json/);
});
