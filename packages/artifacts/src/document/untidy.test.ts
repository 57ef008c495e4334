import { describe, expect, it } from "vitest";
import { updateArtifact } from "../index.js";
import { alter, read } from "../test-support/samples.js";
import { editDispositions } from "./dispositions.js";

const [NEEDS, DESIGN, REVIEW] = ["01-requirements.md", "02-architecture.md", "04-review.md"];
const LEDGER = "ledger/constraints.md";

describe("what could be misread in silence", () => {
  it.each([
    ["a fence around the file", LEDGER, /.*/s, "```markdown\n$&```\n", "invalid-entry", 1],
    ["a table in a quote", LEDGER, /^\|/gm, "> |", "invalid-entry", 7],
    ["a table in HTML", LEDGER, /\| ID.*launch \|/s, "<table><tr><td>C1</td></tr></table>", "invalid-entry", 5],
    ["a row cut off, without outer pipes", LEDGER, /\| C2(.*)\|/, "\nC2$1", "invalid-entry", 9],
    ["a row as a bullet", LEDGER, "Rows are", "- C3: rows are", "unread-content", 10],
    ["a row over two lines", LEDGER, "after launch", "after\nlaunch", "malformed-table", 8],
    ["a column twice", LEDGER, "| Note |", "| Status |", "conflicting-values", 5],
    ["two statuses", LEDGER, "🔴 open", "🔴 open → ✓ resolved", "invalid-value", 7],
    ["a status that is struck through", LEDGER, "🔴 open", "~~🔴 open~~", "invalid-value", 7],
    ["a range of impacts", REVIEW, "| low |", "| low–medium |", "invalid-value", 22],
    ["a range of numbers", DESIGN, "threat_rows: 1", "threat_rows: 1–2", "invalid-value", 12],
    ["counts without spaces", REVIEW, "critical: 0,", "critical:0,", "invalid-value", 4],
    ["an update without its label", REVIEW, "**constraints**", "", "invalid-entry", 28],
    ["an update of another table's row", REVIEW, "| C1 |", "| Q1 |", "invalid-value", 30],
    ["no convergence signal", REVIEW, /convergence.*\n/, "", "missing-value", 1],
    ["a heading without its space", DESIGN, "## Data Model", "##Data Model", "invalid-entry", 27],
    ["tables under another heading", DESIGN, "## Data Model", "## Storage", "unread-content", 31],
    ["endpoints under another heading", DESIGN, "## API Contracts", "## HTTP", "unread-content", 43],
    ["criteria under another heading", NEEDS, "## Success Criteria", "## Done when", "unread-content", 41],
    ["a Summary without a label", NEEDS, /^\*\*(.*):\*\*/gm, "$1 —", "missing-value", 17],
    ["a criterion without an id", NEEDS, "AC-2: ", "", "unread-content", 42],
    ["contracts that hold only a title", "03-contracts.md", /.*/s, "# Contracts\n", "missing-section", 1],
    [
      "a pass beside a mismatch",
      "03-verify.md",
      /verdict: fix(.*)\[backend\](.*)- X1[^\n]*/s,
      "verdict: pass$1[]$2",
      "contradiction",
      6,
    ],
  ])("is reported: %s", (_, file, from, to, rule, line) => {
    expect(read(file, alter(file, from, to)).diagnostics).toContainEqual(expect.objectContaining({ rule, line }));
  });
});

describe("an untidy file", () => {
  it.each([
    [DESIGN, "## Data Model", "## 4.1 Data Model"],
    [REVIEW, "**constraints**", "**`ledger/constraints.md`**"],
    [LEDGER, "🔴 open", "🔴 open <!-- ask Friday -->"],
    [REVIEW, "✗ FAIL |", "✗ FAIL | <!-- PASS|FAIL -->"],
    ["03-implementation.md", /^status:/m, "coverage_summary: not measured\ntdd_verification: N/A\n$&"],
    [NEEDS, "| Accept |", "| Accept. Known since March. |"],
    [NEEDS, "| Accept |", "| Accepted → see D2 |"],
  ])("reads like the clean %s with %s as %s", (file, from, to) => {
    expect(read(file, alter(file, from, to))).toEqual(read(file));
  });

  it.each([
    [DESIGN, /(?<=Indexes:).*/],
    [DESIGN, "(existing, no changes)"],
    ["03-contracts.md", /place \(integer.*/],
    ["03-contracts.md", "error: site"],
    ["ledger/loops.md", "1 of 3"],
  ])("reads like the clean %s with double or no-break spaces in %s", (file, piece) => {
    for (const space of ["  ", "\u00a0"]) {
      expect(
        read(
          file,
          alter(file, piece, (text) => text.replaceAll(" ", space)),
        ),
      ).toEqual(read(file));
    }
  });

  it("has double spaces read in a spec's heading and in a fact", () => {
    const spec = read(".kiko/docs/a/spec.md", "## Observable Acceptance\n\n###  A1  (R1,  D1)  —  Kept\n");
    expect(spec.data.acceptance).toMatchObject([{ cites: ["R1", "D1"], name: "Kept" }]);
    const facts = read(".kiko/docs/a/facts.md", "- FACT1  [user]  Open  —  bears  on:  R1\n");
    expect(facts.data.facts).toMatchObject([{ text: "Open", bearsOn: ["R1"] }]);
  });

  it("may have its title above the frontmatter", () => {
    expect(read(REVIEW, alter(REVIEW, /(.*)(# Code Review\n\n)/s, "$2$1"))).toEqual(read(REVIEW));
  });

  it("has a no-break space after a bullet or a heading's marks read as a space", () => {
    expect(read(NEEDS, alter(NEEDS, /^(##?|-) /gm, "$1\u00a0"))).toEqual(read(NEEDS));
    const facts = read(".kiko/docs/a/facts.md", "-\u00a0FACT1 [user] Open — bears on: R1\n");
    expect(facts).toMatchObject({ diagnostics: [], data: { facts: [{ id: "FACT1", text: "Open" }] } });
  });

  it("may list a loop's issues in a table", () => {
    const table = "\n| ID | Where | What |\n|-|-|-|\n| I1 | `a.ts:3` | a \\| b |\n| AC-2 | — | no test |\n";
    const text = alter("ledger/loops.md", /(?<=cumulative_issues:\n)(?:\s*- .*\n)+/, table);
    const { data, diagnostics } = read("ledger/loops.md", text);
    expect([data.state.issues, diagnostics]).toEqual([["I1 — `a.ts:3` — a | b", "AC-2 — no test"], []]);
    data.state.issues = ["I2 is new"];
    expect(updateArtifact(text, "loops", data)).toBe(text.replace(table, "\n- I2 is new\n"));
  });

  it("keeps a comment in a cell that is filled", () => {
    const text = alter(REVIEW, "Count in SQL | |", "Count in SQL | <!-- ask --> |");
    const edited = editDispositions(text, ({ id }) => (id === "I1" ? { disposition: "defer" } : undefined));
    expect(edited).toMatch(/Count in SQL \| +Defer<!-- ask --> \|/);
    expect(read(REVIEW, edited).data.issues[0].disposition).toBe("defer");
  });

  it("has the histories of both older loops read", () => {
    const file = "ledger/loops.md";
    const text = alter(file, /$/, "\n## Loop History — Implementer ↔ Test Verifier\n\n- outcome: thrash\n");
    expect(read(file, text)).toMatchObject({
      diagnostics: [],
      data: { history: [expect.any(String), "outcome: thrash"] },
    });
  });

  it("may have a bare dash for none in its frontmatter", () => {
    const text = "---\ngate_pending: - # none\nin_flight: [{ agent: pm-agent, step: -, dispatched: now }]\n---\n";
    expect(read("ledger/run.md", text)).toMatchObject({
      diagnostics: [],
      data: { gatePending: "-", inFlight: [{ step: "-" }] },
    });
    expect(updateArtifact(text, "run", (data) => ({ ...data, gatePending: "review-wave" }))).toBe(
      text.replace("- #", "review-wave #"),
    );
  });
});
