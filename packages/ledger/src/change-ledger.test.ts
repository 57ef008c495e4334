import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createFolder } from "../../../test/support/project.js";
import { changeLedger, listRows, loadLedger, migrateLedger } from "./index.js";
import { listOpenQuestions, loadTable } from "./ledger.js";
import { alter, createFeature, readFile, SAMPLES } from "./test-support/feature.js";

const FILE = "ledger/constraints.md";
const OLD =
  "| ID | Constraint | Source | Status | Updated by | Note |\r\n|-|-|-|-|-|-|\r\n| C4 | Old  | pm | open | pm | — |\r\n";
const WIDE =
  "| ID | Constraint | Category | Source | Status | Updated by | Note |\r\n|-|- | ---|-|-|-|-|\r\n| C4 | Old | OTHER  | pm | open | pm | — |\r\n";
const add = (text, rest) => ({ type: "add-constraint", text, ...rest });
const decide = (text) => ({ type: "add-decision", text });
const apply = async (feature, ...changes) =>
  (await changeLedger(feature, changes)).map(({ id, changed }) => (changed ? id : `same ${id}`));

describe("changeLedger", () => {
  it("starts a ledger, and writes nothing in a dry run", async () => {
    const feature = createFolder();
    const changes = [add("a"), decide("b"), { type: "add-question", text: "c" }];
    expect(await changeLedger(feature, changes, { dryRun: true })).toHaveLength(3);
    expect(readdirSync(feature)).toEqual([]);
    expect(await apply(feature, ...changes)).toEqual(["C1", "D1", "Q1"]);
    expect(loadTable(feature, "constraints")).toMatchObject([{ category: "OTHER", status: "open", source: "human" }]);
  });

  it("adds a row inside the table, and sets only Status, Updated by and Note", async () => {
    const feature = createFeature();
    await apply(feature, add("a | b\nc"), { type: "set", id: "c2", status: "dropped", note: "no", by: "lead" });
    expect(readFile(feature, FILE)).toBe(
      alter(FILE, /⚠.*\n/, "❌ dropped | lead | no |\n| C3 | a \\| b<br>c | OTHER | human | 🔴 open | human | — |\n"),
    );
  });

  it("skips an open twin and the latest decision, but not a finding that comes back", async () => {
    const feature = createFeature();
    const twin = add("a list loads  within 200 ms");
    expect(await apply(feature, twin, { type: "set", id: "C1", status: "resolved" }, twin)).toEqual([
      "same C1",
      "C1",
      "C3",
    ]);
    expect(await apply(feature, decide("Places are computed"), decide("Places are stored"))).toEqual(["same D2", "D3"]);
  });

  it("applies a key once, also after a person has changed the row", async () => {
    const feature = createFeature();
    const keyed = [add("a", { key: "one" }), { type: "set", id: "C1", status: "resolved", key: "two" }];
    await apply(feature, ...keyed);
    await apply(feature, { type: "set", id: "C3", status: "dropped" }, { type: "set", id: "C1", status: "open" });
    const before = readFile(feature, FILE);
    expect(await apply(feature, ...keyed)).toEqual(["same C3", "same C1"]);
    expect(readFile(feature, FILE)).toBe(before);
  });

  it("answers a question, which leaves the open ones", async () => {
    const feature = createFeature();
    await apply(feature, { type: "answer", id: "Q1", text: "No" }, { type: "add-question", text: "x (deferred risk)" });
    expect(listRows(feature, "questions", { status: "Answered" })).toMatchObject([
      { answer: "No", answeredBy: "human" },
    ]);
    expect(listOpenQuestions(loadTable(feature, "questions"))).toEqual([]);
  });

  it.each([
    ["invalid-change", { type: "set", id: "C1", status: "open", category: "TEAM" }],
    ["invalid-change", { type: "add-decision", text: "a", supersedes: "D1" }],
    ["invalid-change", add("a", { category: "SPEED" })],
    ["invalid-change", add(" ")],
    ["append-only", { type: "set", id: "D1", status: "dropped" }],
    ["row-not-found", { type: "answer", id: "Q9", text: "a" }],
    ["wrong-row", { type: "answer", id: "C1", text: "a" }],
    ["wrong-row", { type: "set", id: "Q1", status: "answered" }],
  ])("refuses with %s, and writes none of the batch (%#)", async (code, change) => {
    const feature = createFeature();
    const before = loadLedger(feature);
    await expect(apply(feature, add("first"), change)).rejects.toMatchObject({ code });
    expect(loadLedger(feature)).toEqual(before);
  });

  it("appends after a ragged row and an unknown Category, and leaves both", async () => {
    const text = alter(FILE, "after launch", "a | b").replace("PERFORMANCE", "SPEED");
    const feature = createFeature({ [FILE]: text });
    expect(await apply(feature, add("new"))).toEqual(["C3"]);
    expect(readFile(feature, FILE).replace(/\| C3.*\n/, "")).toBe(text);
  });

  it("widens an older table before an append, and not for a status", async () => {
    const feature = createFeature({ [FILE]: OLD });
    await apply(feature, { type: "set", id: "C4", status: "resolved" });
    expect(readFile(feature, FILE)).not.toContain("Category");
    await apply(feature, add("new", { category: "TEAM" }));
    expect(loadTable(feature, "constraints")).toMatchObject([{ category: "OTHER" }, { id: "C5", category: "TEAM" }]);
  });

  it("does not put OTHER over a Category that it cannot read", async () => {
    const feature = createFeature({ [FILE]: `${alter(FILE, "PERFORMANCE", "SPEED")}\n${OLD}` });
    await expect(apply(feature, add("new"))).rejects.toThrow('Category is "SPEED"');
  });
});

describe("migrateLedger", () => {
  it("widens tables and moves the loop out, once", async () => {
    const [questions, loops] = ["ledger/open-questions.md", "ledger/loops.md"];
    const feature = createFolder({
      [FILE]: OLD,
      [questions]: SAMPLES[questions] + SAMPLES[loops].replace("# Loops\n", ""),
    });
    expect(await migrateLedger(feature, { dryRun: true })).toHaveLength(3);
    expect(readFile(feature, FILE)).toBe(OLD);
    await migrateLedger(feature);
    expect([FILE, questions, loops].map((file) => readFile(feature, file))).toEqual([
      WIDE,
      SAMPLES[questions],
      SAMPLES[loops],
    ]);
    expect(await migrateLedger(feature)).toEqual([]);
  });
});
