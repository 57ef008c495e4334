import { expect, it } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { parseArtifact } from "../index.js";
import { listSliceCriteria } from "../kinds/kairos/slices.js";
import { mapOtherCriteria, planSlices } from "./slice-plan.js";
import { validatePaths } from "./validate-paths.js";

const write = (slices) => `---
status: ready
risk_counts: { critical: 0, high: 0, medium: 0, low: 0 }
---

## Slices

${slices}

## Success Criteria

${[1, 2, 3, 4].map((number) => `- AC-${number} — It holds`).join("\n")}
`;
const TABLE = `| Slice | Holds | Acceptance criteria | Waits for | Lands |
|---|---|---|---|---|
| S1 | lending | AC-4 | #9 | later |
| **S2** | shelving | AC-1 to AC-2 | — | now |
| S3 | listing | AC-3 | S2 | next |`;
const parse = (slices) => parseArtifact(write(slices), { kind: "requirements" });
const ABOUT_SLICES = ["contradiction", "dangling-id", "unread-content"];
const listFaults = (slices) =>
  parse(slices).diagnostics.flatMap(({ rule, message }) => (ABOUT_SLICES.includes(rule) ? message : []));

it.each(["AC-1 to AC-3, AC-7", "`AC-1`–`AC-3`; ac-7", "AC-1..3 and AC 7"])("reads the criteria %s", (criteria) => {
  expect(listSliceCriteria({ criteria })).toEqual(["AC-1", "AC-2", "AC-3", "AC-7"]);
});

it("warns of a criterion in no slice or in two, and takes a section without slices", () => {
  expect([listFaults(TABLE), listFaults("N/A — one run")]).toEqual([[], []]);
  expect(listFaults(TABLE.replace("| AC-3 |", "| AC-2 |"))).toEqual([
    "AC-2 is in S2 and S3, expected exactly one slice.",
    "AC-3 is in no slice, expected exactly one slice.",
  ]);
});

it("chooses the first slice that is ready, or the one that the scope names", () => {
  const plan = (files) => planSlices(createFolder(files), parse(TABLE).data.slices);
  const archive = { "runs/run-1/01-requirements.md": write(TABLE), "runs/run-1/03-implementation.md": "" };
  expect([...mapOtherCriteria(plan({}))]).toEqual([
    ["AC-4", "S1"],
    ["AC-3", "S3"],
  ]);
  expect(plan(archive)).toMatchObject({ built: ["S2"], current: ["S3"] });
  expect(plan({ "ledger/run.md": "---\nscope: S1 — lending, after S2\n---\n" })).toMatchObject({ current: ["S1"] });
});

it("passes over the files of KAIROS v10 that it does not read", async () => {
  const table = "| ID | Constraint | Status |\n|-|-|-|\n| C1 | a | maybe |\n";
  const others = Object.fromEntries(
    ["00d-interview.md", "07-retrospective.md", "_issues.md", "_findings.md"].map((name) => [name, table]),
  );
  const root = createFolder({
    ...others,
    "ledger/run.md": "---\nautonomy: trust\nreadiness: waived\n---\n\n# Run Settings\n",
  });
  expect(await validatePaths([root])).toMatchObject({ valid: true, files: [{ artifactKind: "run" }] });
});
