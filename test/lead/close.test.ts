import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFile } from "../support/project.js";
import { createLibrary, FOLDER, MIGRATION, must, planLibrary, QUICK, rowOf, TESTS } from "./seed-library.js";

async function closeLibrary() {
  const library = await planLibrary();
  for (const path of ["src/app.js", "src/shelf.js", MIGRATION]) library.touch(path);
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  return library;
}

test("a close that fails changes 03-verify.md and nothing else", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  const before = library.files();
  expect(await library.lead("close")).toMatchObject({ exitCode: 1, verdict: "fix" });
  expect(library.files()).toEqual({ ...before, "03-verify.md": expect.stringContaining("stage: close") });
  library.mendColumn();
  expect(await library.lead("close")).toMatchObject({ verdict: "pass", round: 1, tests: { rung: "full" } });
});

test("close resolves a constraint only on evidence, and reports only what was seen", async () => {
  const library = await closeLibrary();
  const constraints = library.read("ledger/constraints.md");
  expect(rowOf(constraints, "C1")).toMatch(/✓ resolved.*test "POST \/packets 201, AC-1, C1"/);
  expect(rowOf(constraints, "C2")).toMatch(/PERFORMANCE.*🔴 open.*asked for by the club; at close: no passed check/);
  expect([rowOf(constraints, "C3"), rowOf(constraints, "C4")]).toEqual([
    expect.stringContaining("⚠ deferred | pm | — |"),
    expect.stringContaining("❌ dropped | pm | — |"),
  ]);
  expect(library.read("03-implementation.md")).toMatch(
    /status: COMPLETE.*red: "?not observed.*refactor: "?not observed.*\| P1 +\| initial/s,
  );
  await library.expectValidFiles();

  const files = library.files();
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  expect(library.files()).toEqual(files);
  await library.lead("verify");
  await library.lead("close");
  expect(library.files()).toEqual(files);

  await library.judge("close", { constraints: [{ id: "C2", status: "resolved", evidence: "timed at 3 ms" }] });
  expect(rowOf(library.read("ledger/constraints.md"), "C2")).toMatch(
    /✓ resolved.*club; at close: judged: timed at 3 ms/,
  );
  expect(rowOf(library.read("03-implementation.md"), "P2")).toBeUndefined();
});

test("a live loop is the whole backlog, and the ownerless go to a person", async () => {
  const library = await closeLibrary();
  library.addConstraint(must("C5", "Not now: src/app.js"));
  const items = [
    "I1: src/shelf.js:2 trusts its input",
    `I2: ${TESTS} asserts little`,
    "AC-1 has no test",
    "I3: web/page.js flickers",
    "I4: package.json is bare",
    "I5: vague unease",
  ];
  const loop = `# Loops\n\n## Loop State — Review ↔ Implementer\nstatus: in_progress\niteration: 2 of 3\nblocking_curr: 6\ncumulative_issues:\n${items.map((item) => `- ${item}\n`).join("")}`;
  library.write({ [`${FOLDER}/ledger/loops.md`]: loop });
  const scoped = await library.lead("scope");
  expect(scoped).toMatchObject({
    exitCode: 4,
    layersToFix: [],
    fixTasks: [{ layer: "backend" }, { layer: "tests" }, { layer: "tests" }],
  });
  expect(scoped.needsHuman.map(({ why }) => why)).toEqual([
    expect.stringContaining("out of scope"),
    "No layer owns package.json.",
    expect.stringContaining("no file"),
  ]);

  const decisions = ["H1: accept", "H2: database: add the driver", "H3: fixed by hand"].flatMap((text) => [
    "--decision",
    text,
  ]);
  expect(await library.lead("scope", ...decisions)).toMatchObject({
    verdict: "fix",
    layersToFix: ["tests", "backend", "database"],
  });
  library.touch("src/shelf.js");
  expect(await library.lead("close")).toMatchObject({ verdict: "pass" });
  expect(rowOf(library.read("03-implementation.md"), "P2")).toContain("loop iteration 2");
  expect(library.read("ledger/loops.md")).toBe(loop);
});

test("a row that names only its finding takes the file from the review", async () => {
  const library = await closeLibrary();
  library.addConstraint(must("C5", "Add the index"));
  const head =
    "---\nphase: code-review\nstatus: NEEDS_FIXES\nissues_summary: { critical: 0, high: 1, medium: 0, low: 0 }\nconvergence_signal: { issues_critical_high: 1, iteration: 0 }\n---\n";
  const issues = `## Issues\n\n| ID | Description | Impact | Mitigation/Fix | Disposition |\n|---|---|---|---|---|\n| I1 | \`${MIGRATION}:1\` scans | high | Add the index | Mitigate now |\n`;
  library.write({ [`${FOLDER}/04-review.md`]: `${head}\n${issues}` });
  expect((await library.lead("scope")).fixTasks).toMatchObject([{ layer: "database", file: MIGRATION }]);
});

test("scope re-derives missing contracts and says so, and an empty backlog goes to a person", async () => {
  const library = await closeLibrary();
  const contracts = library.read("03-contracts.md");
  const plan = library.read("03-implementation-plan.md");
  rmSync(join(library.root, FOLDER, "03-contracts.md"));
  rmSync(join(library.root, "junit.xml"));
  expect(await library.lead("scope")).toMatchObject({ verdict: "human", needsHuman: [{ field: "backlog" }] });
  expect(library.read("03-verify.md")).toContain("re-derived");
  expect([library.read("03-contracts.md"), library.read("03-implementation-plan.md")]).toEqual([contracts, plan]);
  expect(() => readFile(library.root, "junit.xml")).toThrow();
});

test("verify without a plan says what to run", async () => {
  expect(await createLibrary().lead("verify")).toMatchObject({
    exitCode: 2,
    hint: expect.stringContaining("lead plan"),
  });
});

test("close cannot step over a finding that waits for a person", async () => {
  const library = await closeLibrary();
  library.addConstraint(must("C5", "Be kinder"));
  library.addConstraint(must("C6", "Trim src/shelf.js, as req.body/req.query.id may hold spaces"));
  expect(await library.lead("scope")).toMatchObject({ needsHuman: [{ id: "H1" }] });
  library.touch("src/shelf.js");
  library.touch(MIGRATION);
  expect(await library.lead("close")).toMatchObject({ verdict: "human", needsHuman: [{ id: "H1" }] });
  expect(await library.lead("close", "--decision", "H1: accept, we expected that")).toMatchObject({
    verdict: "pass",
    acceptedGaps: [{ expected: "a layer in scope to fix it" }],
    passed: expect.arrayContaining([expect.objectContaining({ layer: "database", field: "packets" })]),
  });
  expect(library.read("ledger/decisions.md")).toContain("(we expected that)");
});

test("a scope before the first close does not narrow it", async () => {
  const library = await planLibrary(QUICK);
  library.loosenColumn();
  library.addConstraint(must("C5", "Trim src/shelf.js"));
  await library.lead("scope");
  library.touch("src/shelf.js");
  expect(await library.lead("close")).toMatchObject({ layersToFix: ["database"], tests: { rung: "full" } });
});

test("a fix pass also tests what changed between the last close and its scope", async () => {
  const library = await closeLibrary();
  library.replace("test/list.test.js", "{}", "{ throw new Error(); }");
  library.addConstraint(must("C5", "Trim src/shelf.js"));
  await library.lead("scope");
  library.touch("src/shelf.js");
  expect(await library.lead("close")).toMatchObject({ verdict: "fix", tests: { rung: "related", failed: 1 } });
});

test("a new run in the same folder is measured from its own plan", async () => {
  const library = await closeLibrary();
  for (const name of Object.keys(library.files()).filter((one) => one.startsWith("03-")))
    rmSync(join(library.root, FOLDER, name));
  library.touch("src/app.js");
  await library.lead("plan");
  library.touch("src/shelf.js");
  await library.lead("close");
  expect(rowOf(library.read("03-implementation.md"), "P1")).toContain("changed 1 file in backend");
});
