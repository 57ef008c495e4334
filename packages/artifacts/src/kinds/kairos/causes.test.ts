import { expect, it } from "vitest";
import { parseArtifact } from "../../index.js";
import { readCause } from "./causes.js";

const ROWS = ["Work: a.js:1 breaks", "**Design:** a.js:2 waits", "a.js:3 — Pre-existing: slow"];

function listFaults(kind, { status = "NEEDS_FIXES", blocking = 1, disposition = "" }) {
  const text = `---
status: ${status}
issues_summary: { critical: 0, high: 3, medium: 0, low: 0 }
convergence_signal: { issues_critical_high: ${blocking} }
---

## Issues

| ID | Description | Impact | Mitigation/Fix | Disposition |
|---|---|---|---|---|
${ROWS.map((row, index) => `| I${index + 1} | ${row} | high | mend it | ${disposition} |`).join("\n")}
`;
  const { diagnostics } = parseArtifact(text, { kind });
  return diagnostics.map(({ rule }) => rule).filter((rule) => rule === "stale-count" || rule === "status-mismatch");
}

it.each([
  ["code-review", {}, []],
  ["code-review", { blocking: 2 }, []],
  ["code-review", { blocking: 3 }, ["stale-count"]],
  ["test-verification", {}, []],
  ["test-verification", { blocking: 3 }, []],
  ["test-verification", { blocking: 0 }, ["stale-count"]],
  ["code-review", { disposition: "Accept" }, []],
  ["code-review", { disposition: "Accept", status: "READY" }, []],
  ["test-verification", { disposition: "Defer", status: "READY" }, []],
  ["code-review", { disposition: "Mitigate now", status: "READY" }, ["status-mismatch"]],
  ["test-verification", { status: "READY" }, ["status-mismatch"]],
])("counts and rates a %s as KAIROS v9 or v10 does: %j", (kind, keys, faults) => {
  expect(listFaults(kind, keys)).toEqual(faults);
});

it("takes no ordinary opening for a cause", () => {
  expect(["Design flaw: it waits", "Issue 7 is back", "Work is lost", "extra: a flag"].map(readCause)).toEqual([
    null,
    null,
    null,
    "extra",
  ]);
});
