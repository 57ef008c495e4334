import { expect, test } from "vitest";
import { parseFindings } from "../model/findings.js";
import type { Observation } from "../model/observation.js";
import { applyFindings } from "./apply-findings.js";

const PASSED: Observation = { outcome: "passed", layer: "database", field: "loans", evidence: "seen", source: "DB" };

test.each([
  ["loans", "database"],
  ["a point that no step reported", "backend"],
])("a mismatch judged on %s is not dropped", (field, layer) => {
  const findings = parseFindings([{ field, verdict: "mismatch", evidence: "it leaks" }]);
  const { observations } = applyFindings([PASSED], findings, "backend");
  expect(observations.at(-1)).toMatchObject({ outcome: "mismatch", layer, field, found: "it leaks" });
});
