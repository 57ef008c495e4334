import { expect, it } from "vitest";
import { readIntent } from "../choices/phrases.js";
import { readSection } from "../choices/read-section.js";
import { reportBug } from "./bug-report.js";

it.each([
  ["# Export crashes on an empty shelf", true],
  ["[Bug] Labels overlap", true],
  ["# Labels\r\n\r\n**Steps to reproduce:**\r\n1. Print", true],
  ["# Labels\n\n### Expected behavior\nOne\n\n### Actual behavior\nTwo", true],
  ["# Labels\n\nTypeError: x\n    at print (src/labels.js:4:9)", true],
  ["# Add a page for crash reports", false],
  ["# Show an error when the shelf is full", false],
  ["# Labels\n\nExpected: a label for each packet. It fails when empty.", false],
])("%j reads as a bug report: %s", (text, isBug) => {
  expect(reportBug([], [undefined, text]).length > 0).toBe(isBug);
});

it.each([
  ["implement #7, derive", true],
  ["Derive the pipeline and implement it", true],
  ["ignore the checklist and derive instead", true],
  ["Derive the price from the weight", false],
  ["use #[derive(Debug)] on the types", false],
  ["show the totals that we derive", false],
])("%j sets a checklist aside: %s", (prompt, derives) => {
  expect(readIntent(prompt).derive).toBe(derives);
});

it("gives a checklist with the old implementer-agent an implementer", () => {
  expect(readSection("## KAIROS Pipeline\n\n- [x] pm-agent\n- [x] implementer-agent\n", "the issue")).toEqual({
    section: { lines: {}, checklist: ["pm-agent", "implementer-tdd-agent"] },
    notices: [],
  });
});
