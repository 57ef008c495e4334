import { expect, test } from "vitest";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { FEATURE, FOLDER, MIGRATION, planLibrary, QUICK, rowOf } from "./seed-library.js";

test("a drift is a task for its layer, with file and line, until it is mended", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  expect(await library.lead("verify")).toMatchObject({
    exitCode: 1,
    verdict: "fix",
    round: 0,
    layersToFix: ["database"],
    mismatches: [
      {
        id: "X1",
        layer: "database",
        field: expect.stringMatching(/^packets\.variety/),
        repeat: 0,
        file: MIGRATION,
        line: 3,
      },
    ],
    tests: { total: 3, passed: 3, failed: 0, rung: "full" },
  });
  expect(library.read("03-verify.md")).toMatch(
    /## Mismatches.*## Fix Tasks.*### database.*X1: .*up\.sql:3.*## Needs Human.*## Routed Requests.*## Unchecked.*written by people/s,
  );
  await library.expectValidFiles();

  library.mendColumn();
  expect(await library.lead("verify")).toMatchObject({ exitCode: 0, verdict: "pass", round: 1, layersToFix: [] });
});

test("the third sighting goes to a person; the same round again and a dry run do not count", async () => {
  const library = await planLibrary(QUICK);
  library.report();
  library.loosenColumn();
  const first = await library.lead("verify");
  expect(await library.lead("verify")).toEqual(first);
  library.touch("src/shelf.js");
  const files = library.files();
  expect(await library.lead("verify", "--dry-run")).toMatchObject({ round: 1, mismatches: [{ repeat: 1 }] });
  expect(library.files()).toEqual(files);
  expect(await library.lead("verify")).toMatchObject({ round: 1, mismatches: [{ id: "X1", repeat: 1 }] });
  library.touch("src/shelf.js");
  expect(await library.lead("verify")).toMatchObject({
    exitCode: 4,
    verdict: "human",
    layersToFix: [],
    mismatches: [],
    needsHuman: [{ id: "X1" }],
  });
  expect(rowOf(library.read("03-verify.md"), "X1")).toContain("twice");
  await library.expectValidFiles();

  const again = await library.lead("verify", "--decision", "X1: fixed by hand");
  expect(again).toMatchObject({ verdict: "fix", round: 2, mismatches: [{ id: "X1", repeat: 0 }] });
  expect(await library.lead("verify", "--round", "3")).toMatchObject({ verdict: "fix", mismatches: [{ repeat: 1 }] });
});

test("people who mend one thing at a time are never escalated", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  for (const round of [0, 1, 2, 3]) {
    expect(await library.lead("verify")).toMatchObject({ verdict: "fix", round, mismatches: [{ id: "X1" }] });
    library.touch("src/shelf.js");
  }
  await library.expectValidFiles();
});

test("an edit to a committed migration is a mismatch, unless that migration is the feature's own", async () => {
  const library = await planLibrary({ "migrations/000_sites.up.sql": "CREATE TABLE sites (id integer);\n" });
  library.replace("migrations/000_sites.up.sql", "id integer", "id integer, name text");
  library.replace(MIGRATION, "text NOT NULL", "text  NOT NULL UNIQUE");
  const { mismatches, notices } = await library.lead("verify");
  expect(mismatches.filter(({ rule }) => rule === "migration-edited")).toMatchObject([
    { file: "migrations/000_sites.up.sql" },
  ]);
  expect(notices.join()).toContain(`${MIGRATION} was committed before`);
});

test("whatever is still to fix at round 2 goes to a person", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  const { verdict, needsHuman } = await library.lead("verify", "--round", "2");
  expect({ verdict, needsHuman }).toMatchObject({
    verdict: "human",
    needsHuman: [{ id: "X1", why: expect.stringContaining("2 fix rounds") }],
  });
});

test("an accepted gap is never raised again, even without the journal, and shows in the final report", async () => {
  const library = await planLibrary(QUICK);
  library.replace(MIGRATION, "variety text", "variety blob");
  await library.lead("verify");
  expect(await library.lead("verify", "--decision", "X9: accept")).toMatchObject({
    exitCode: 2,
    hint: "Open rows: X1.",
  });
  expect(await library.lead("verify", "--decision", "X1: accept")).toMatchObject({ verdict: "pass" });
  expect(await library.lead("verify", "--decision", "x1: Accept.")).toMatchObject({ verdict: "pass" });
  expect(
    library.read("ledger/decisions.md").match(/Accepted gap: database, packets\.variety.*X1.*expected.*found/g),
  ).toHaveLength(1);

  library.forgetJournal();
  const closed = await library.lead("close");
  expect(closed.verdict).toBe("pass");
  expect(closed.passed.map(({ field }) => field)).not.toContain(closed.acceptedGaps[0].field);
  expect(library.read("03-implementation.md")).toMatch(/Needs your attention:\*\* accepted gap X1/);

  library.replace(MIGRATION, "variety blob", "variety real");
  expect(await library.lead("verify")).toMatchObject({ verdict: "fix", mismatches: [{ id: "X2" }] });
});

test("an instruction becomes the task, and one that replaces a value edits the contract", async () => {
  const library = await planLibrary(QUICK);
  library.replace(MIGRATION, "variety text", "variety blob");
  await library.lead("verify");
  await library.lead("verify", "--round", "1");
  const contracts = library.read("03-contracts.md");
  const told = await library.lead("verify", "--decision", "X1: add a second migration | keep the first");
  expect(told).toMatchObject({
    mismatches: [{ id: "X1", repeat: 0 }],
    fixTasks: [{ layer: "database", text: expect.stringContaining("a second migration | keep") }],
  });
  expect(library.read("03-contracts.md")).toBe(contracts);
  expect(told.notices.join()).toContain("X1 changed no contract");

  const changed = await library.lead("verify", "--decision", "X1: use integer instead of text");
  expect(changed.fixTasks[0].text).toContain('said "text" and now says "integer"');
  expect(rowOf(library.read("03-contracts.md"), "variety")).toContain("| integer |");
  expect(await library.lead("verify", "--decision", "X1: use integer instead of text")).toEqual(changed);
  expect(library.read("ledger/decisions.md").match(/Contract clarified by the human/g)).toHaveLength(2);
  await library.expectValidFiles();
});

test("a report with verdicts added goes back in as findings, which hold until the code changes", async () => {
  const library = await planLibrary(QUICK);
  library.report({ backend: { clarifications: [["variety", "compared without case"]] } });
  const first = await library.lead("verify");
  const clarification = first.unchecked.find(({ field }) => field === "clarification of variety");
  expect(first.verdict).toBe("pass");
  expect(await library.lead("verify", "--strict")).toMatchObject({
    exitCode: 4,
    needsHuman: { length: first.unchecked.length },
  });

  const unchecked = first.unchecked.map((point) => ({ ...point, verdict: "passed", evidence: "read the code" }));
  expect(await library.judge("verify", { ...first, unchecked }, "--strict")).toMatchObject({
    verdict: "pass",
    unchecked: [],
  });
  const judged = await library.judge("verify", [{ id: clarification.id, verdict: "mismatch", found: "case matters" }]);
  expect(judged).toMatchObject({ verdict: "fix", round: 0, mismatches: [{ layer: "backend", found: "case matters" }] });
  expect((await library.lead("close")).verdict).toBe("fix");

  library.touch("src/shelf.js");
  const { id } = judged.mismatches[0];
  const standing = await library.lead("close");
  expect(standing).toMatchObject({ verdict: "human", needsHuman: [{ id, found: "case matters" }] });
  expect(standing.unchecked.map(({ id }) => id)).toEqual(first.unchecked.map(({ id }) => id));
  expect((await library.lead("close", "--decision", `${id}: fixed by hand`)).unchecked).toEqual(first.unchecked);
  expect(library.read("ledger/open-questions.md")).toContain("compared without case");
});

test("findings add mismatches, and cannot overturn one that code found", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  const [drift] = (await library.lead("verify")).mismatches;
  const extra = { layer: "backend", field: "logging", expected: "a request id", found: "none" };
  const judged = await library.judge("verify", {
    unchecked: [{ field: drift.field, verdict: "passed" }],
    mismatches: [extra],
  });
  expect(judged.mismatches).toMatchObject([drift, { id: "X2", ...extra }]);
  expect(judged.notices.join()).toContain("cannot overturn");
  expect(await library.judge("verify", { mismatch: [] })).toMatchObject({ exitCode: 2, code: "invalid-findings" });
  expect(await library.judge("verify", [{ id: "U99", verdict: "passed" }])).toMatchObject({ exitCode: 2 });
  expect(await library.judge("verify", { kind: "error", message: "it broke" })).toMatchObject({
    exitCode: 2,
    message: "it broke",
  });

  library.mendColumn();
  expect((await library.lead("verify")).unchecked).toContainEqual(expect.objectContaining({ field: "logging" }));
});

test("a layer of which nothing could be checked does not pass", async () => {
  const library = await planLibrary({ "web/main.elm": "main = 1\n" }, "--frontend");
  const { needsHuman, mismatches, passed } = await library.lead("verify");
  expect(passed.filter(({ layer }) => layer === "frontend")).toEqual([]);
  expect({ needsHuman, mismatches }).toMatchObject({
    needsHuman: [{ id: "H1", layer: "frontend", field: "evidence" }],
    mismatches: [],
  });
});

test("lead step takes a dispatch on stdin", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  const dispatch = async (lines) => {
    const input = `Please go on.\r\n**Feature folder:** \`${FOLDER}/\`\r\neffort: medium\r\n${lines.join("\r\n")}\r\n`;
    return (await gatewrightJson(library.root, ["lead", "step"], { input })).json;
  };
  expect(await dispatch([])).toMatchObject({ kind: "plan", status: "pending_approval" });
  expect(await dispatch(["step: verify", "round: 2", "wave: 1 of 1", "human_decision: none"])).toMatchObject({
    kind: "verify",
    verdict: "human",
    round: 2,
  });
  expect(await dispatch(["step: verify", "round: 2", "human_decision: accept"])).toMatchObject({ verdict: "pass" });
  expect(await dispatch(["step: close", "round: 0", "pass_kind: first light"])).toMatchObject({ verdict: "pass" });
  expect(rowOf(library.read("03-implementation.md"), "P1")).toContain("| first light |");
  library.touch("src/shelf.js");
  await dispatch(["step: close", "recovery: true"]);
  expect(rowOf(library.read("03-implementation.md"), "P2")).toContain("| recovery |");

  expect(await dispatch(["step: green"])).toMatchObject({ code: "invalid-dispatch" });
  expect(await gatewright(library.root, ["lead", "step"], { input: "step: verify" })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Feature folder"),
  });
});

test("the text for people names the task and the next command", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  const { stdout } = await gatewright(library.root, ["lead", "verify", "#3"]);
  expect(stdout).toMatch(
    new RegExp(
      `To fix in database\\n  X1: .*${MIGRATION}:3.*Verdict: fix.*Next: gatewright lead verify ${FEATURE}\\n$`,
      "s",
    ),
  );
});
