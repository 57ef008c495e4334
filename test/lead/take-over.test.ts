import { expect, test } from "vitest";
import { createLibrary, FOLDER, planLibrary, QUICK, rowOf } from "./seed-library.js";

const BEGUN_ELSEWHERE = {
  [`${FOLDER}/03-contracts.md`]: `# Contracts

## CONTRACT 1: TEST CONTRACT

**Coverage target:** none

**Happy paths**
- POST /packets with a new variety → 201

## CONTRACT 3: DATABASE CONTRACT

### \`packets\`

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | integer | PK | — |
| variety | blob | NOT NULL | — |

## CONTRACT 4: PATTERN CONTRACT

**Logging**
- one line for each request

## File Ownership Overrides
`,
  [`${FOLDER}/03-implementation-plan.md`]: `---
phase: implementer-plan
status: pending_approval
implementer: implementer-lead-agent
layers_in_scope: [database]
risk_counts: { critical: 0, high: 1, medium: 0, low: 0 }
total_waves: 1
---

## Files by Layer

| Layer | Owned paths (from the contracts) |
|---|---|
| database | migrations/*.sql |

## Test Cases

| Name | Type | Intent |
|---|---|---|
| shelves a packet | unit | the usual way |

## Risks

| ID | Description | Impact | Mitigation/Fix | Disposition |
|---|---|---|---|---|
| R1 | Contract divergence, DB CONTRACT: the type of \`variety\` in \`packets\` is text there and blob here | high | go back to text | Mitigate now |
`,
  [`${FOLDER}/03-verify.md`]: `---
phase: implementer-verify
agent: implementer-lead
stage: verify
round: 1
verdict: human
layers_to_fix: []
tests: { total: 3, passed: 3, failed: 0, coverage: 50 }
---

## Mismatches

| ID | Layer | Contract field | Expected | Found | Repeat |
|---|---|---|---|---|---|
| X4 | database | naming of migrations | a date first | a number | 1 |

## Fix Tasks

### database
- X4: rename the files

## Needs Human

| ID | Description | Why only a human can resolve it |
|---|---|---|
| N1 | The shelf may need a second table | It widens the scope |

## Routed Requests

| From | Path | Owner | What and why |
|---|---|---|---|
`,
};

test("a folder that KAIROS began is taken over, and what cannot be known is unchecked", async () => {
  const library = createLibrary(BEGUN_ELSEWHERE);
  library.report();
  library.loosenColumn();
  const verified = await library.lead("verify", "--decision", "N1: accept");
  expect(verified).toMatchObject({
    verdict: "human",
    round: 1,
    mismatches: [{ id: "X5", repeat: 0 }],
    needsHuman: [{ id: "X4", field: "naming of migrations" }],
    tests: { rung: "full" },
  });
  expect(verified.unchecked.map(({ field }) => field)).toEqual(
    expect.arrayContaining(["case shelves a packet", "file ownership", "naming of migrations"]),
  );
  expect(library.read("03-contracts.md")).toBe(BEGUN_ELSEWHERE[`${FOLDER}/03-contracts.md`].replace("blob", "text"));

  library.mendColumn();
  expect(await library.lead("close", "--decision", "X4: fixed by hand")).toMatchObject({ verdict: "pass" });
  expect(library.read("03-implementation.md")).toContain("a second table");
});

test("a 03-verify.md that was left half written is named and replaced", async () => {
  const library = createLibrary({
    ...BEGUN_ELSEWHERE,
    [`${FOLDER}/03-verify.md`]: "---\nphase: implementer-verify\nst",
  });
  expect(await library.lead("verify")).toMatchObject({
    verdict: "pass",
    notices: expect.arrayContaining([expect.stringContaining("03-verify.md cannot be read")]),
  });
});

test("CRLF, a byte order mark and a lost journal change nothing", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  await library.lead("verify");
  await library.lead("verify", "--round", "1");
  library.forgetJournal();
  for (const [name, text] of Object.entries(library.files()))
    library.write({ [`${FOLDER}/${name}`]: `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  expect(await library.lead("verify")).toMatchObject({ round: 1, mismatches: [{ id: "X1", repeat: 1 }] });
  await library.lead("verify", "--round", "2");
  expect(rowOf(library.read("03-verify.md"), "X1")).toContain("twice");
  library.forgetJournal();
  expect(await library.lead("verify", "--decision", "X1: accept")).toMatchObject({ verdict: "pass" });
});

test("a row that KAIROS left for a person waits until it is decided", async () => {
  const library = createLibrary(BEGUN_ELSEWHERE);
  const needsHuman = [
    { id: "X4" },
    { id: "N1", description: "The shelf may need a second table", why: "It widens the scope" },
  ];
  expect(await library.lead("verify")).toMatchObject({ verdict: "human", needsHuman });
  library.forgetJournal();
  expect(await library.lead("close")).toMatchObject({ verdict: "human", needsHuman });
  expect(await library.lead("close", "--decision", "N1, X4: fixed by hand")).toMatchObject({ verdict: "pass" });
});
