import { describe, expect, it } from "vitest";
import { writeFiles } from "../../../test/support/project.js";
import { applyLedgerUpdates, changeLedger, disposeRow, loadLedger } from "./index.js";
import { readMustNote } from "./must-note.js";
import { alter, createFeature, readFile, SAMPLES } from "./test-support/feature.js";

const FILE = "02-architecture.md";
const dispose = (feature, choice, rest) => disposeRow({ artifact: `${feature}/${FILE}`, id: "r1", choice, ...rest });

function listNewRows(feature) {
  const { constraints, decisions, questions } = loadLedger(feature);
  return [...constraints.slice(2), ...decisions.slice(2), ...questions.slice(1)];
}

describe("disposeRow", () => {
  it.each([
    ["accept", "Accept", []],
    ["mitigate", "Mitigate now", [{ text: "Check the owner", status: "open", note: "MUST — from 02 R1" }]],
    ["defer", "Defer", [{ id: "Q2", status: "deferred", text: expect.stringContaining("deferred risk") }]],
    [
      "escalate",
      "Escalate",
      [{ note: "BLOCKING — see Q2" }, { status: "open", text: expect.stringContaining("(blocks C3)") }],
    ],
    [
      "refute",
      "Refute premise",
      [{ note: "BLOCKING — premise, see Q2" }, { text: expect.stringContaining("premise, blocks C3") }],
    ],
  ])("%s fills the cell and writes its rows, once", async (choice, label, rows) => {
    const feature = createFeature();
    await dispose(feature, choice, { dryRun: true });
    expect([readFile(feature, FILE), listNewRows(feature)]).toEqual([SAMPLES[FILE], []]);
    expect([(await dispose(feature, choice)).changed, (await dispose(feature, choice)).changed]).toEqual([true, false]);
    expect(readFile(feature, FILE)).toBe(alter(FILE, "the owner | |", `the owner | ${label} |`));
    expect(listNewRows(feature)).toMatchObject(rows);
  });

  it("closes an escalation with its answer", async () => {
    const feature = createFeature();
    await dispose(feature, "escalate");
    await dispose(feature, "escalate", { answer: "Sign the link" });
    expect(readFile(feature, FILE)).toContain("| Sign the link | Mitigate now |");
    const rows = listNewRows(feature);
    expect(rows).toMatchObject([
      { status: "resolved" },
      { note: "MUST — from 02 R1 (escalated, answered: Sign the link)" },
      { status: "answered", answer: "Sign the link" },
    ]);
    expect(readMustNote(rows[1].note)).toEqual({ phase: "02", rowId: "R1" });
  });

  it("leaves one open question when an escalated row is then refuted", async () => {
    const feature = createFeature();
    await dispose(feature, "escalate");
    await dispose(feature, "refute");
    expect(listNewRows(feature)).toMatchObject([
      { status: "open", note: "BLOCKING — premise, see Q3" },
      { id: "Q2", status: "answered", answer: "Refute premise" },
      { id: "Q3", status: "open" },
    ]);
  });

  it("closes the latest escalation of a finding that came back", async () => {
    const feature = createFeature();
    for (const _round of [1, 2]) {
      writeFiles(feature, { [FILE]: SAMPLES[FILE] });
      await dispose(feature, "escalate");
      await dispose(feature, "accept");
    }
    expect(listNewRows(feature).map(({ status }) => status)).toEqual(["resolved", "resolved", "answered", "answered"]);
  });

  it.each([
    ["contradicts D1, with D2", [{ supersedes: "" }, { supersedes: "D1" }]],
    ["contradicts D1", [{}, { supersedes: "" }, { supersedes: "D1", rationale: "accepted at the gate over D1" }]],
  ])("fills Supersedes for an accepted conflict that %s", async (words, decisions) => {
    const feature = createFeature({ [FILE]: alter(FILE, /Anyone[^|]*/, `Decision conflict: ${words} `) });
    await dispose(feature, "accept");
    expect(loadLedger(feature).decisions).toMatchObject(decisions);
  });

  it("refuses a second answer, an unknown row, and a category that nobody declared", async () => {
    const feature = createFeature();
    await expect(dispose(feature, "mitigate", { category: "PRIVACY" })).rejects.toMatchObject({
      code: "undeclared-category",
    });
    await expect(dispose(feature, "accept", { id: "R9" })).rejects.toMatchObject({ hint: "Its rows: R1, R2" });
    await dispose(feature, "accept");
    await expect(dispose(feature, "defer")).rejects.toMatchObject({ code: "already-disposed" });
    expect(listNewRows(feature)).toEqual([]);
  });

  it("leaves the cell empty when the ledger cannot be written", async () => {
    const feature = createFeature({ "ledger/open-questions.md": "```\n" });
    await expect(dispose(feature, "escalate")).rejects.toThrow("never closed");
    for (const file of [FILE, "ledger/constraints.md"]) expect(readFile(feature, file)).toBe(SAMPLES[file]);
  });
});

describe("applyLedgerUpdates", () => {
  it("leaves a MUST open, and tells a person how to resolve it", async () => {
    const feature = createFeature();
    await changeLedger(feature, [{ type: "set", id: "C1", status: "open", note: "MUST — from 02 R1" }]);
    const { notices } = await applyLedgerUpdates(feature, [`${feature}/04-review.md`]);
    expect(notices).toEqual([expect.stringMatching(/ledger set \S+ C1 --status resolved$/)]);
    expect(loadLedger(feature).constraints.map(({ status }) => status)).toEqual(["open", "deferred", "open"]);
  });

  it("merges a round's reviews, where open wins, and applies them once", async () => {
    const feature = createFeature();
    const files = ["05-test-verification.md", "04b-security-review.md", "04-review.md"].map(
      (file) => `${feature}/${file}`,
    );
    expect((await applyLedgerUpdates(feature, files)).notices).toEqual([
      "05-test-verification.md has no Ledger Update.",
    ]);
    expect(loadLedger(feature)).toMatchObject({
      constraints: [
        { status: "open", category: "PERFORMANCE", note: "measured at 40 ms; the list has no page size" },
        { status: "deferred" },
        { id: "C3", text: "Places are counted in SQL", source: "04 review" },
      ],
      questions: [{ status: "answered", answer: "Once for each site" }],
    });
    await changeLedger(
      feature,
      ["C1", "C3"].map((id) => ({ type: "set", id, status: "resolved" })),
    );
    const before = loadLedger(feature);
    await applyLedgerUpdates(feature, files);
    expect(loadLedger(feature)).toEqual(before);
  });
});
