import { readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callGatewright, gatewright } from "../support/cli.js";
import { commitAll, git, readFile } from "../support/project.js";
import { CONFIG, FEATURE, FOLDER, must, PROVING, planLibrary, RUN_TESTS } from "./seed-library.js";

const fieldsOf = (rows) => rows.map(({ field }) => field);
const OLD_TEST = 'import { test } from "node:test";\ntest("labels fit", () => { throw new Error("no"); });\n';
const withoutJunit = (command) => ({
  "gatewright.yaml": CONFIG.replace(RUN_TESTS, JSON.stringify(command)).replace("  junit: junit.xml\n", ""),
});

const passes = (title) => `<testcase classname="seeds" name="${title}"/>`;
const fails = (title) =>
  `<testcase classname="seeds" name="${title}"><failure message="no">at src/shelf.js:3:1</failure></testcase>`;
const PLANNED = ["POST /packets 201, AC-1, C1", "POST /packets 409 variety_taken", "GET /packets 200"];

/** The test command plays back what `record` gave it, from outside the code. */
async function planRecorded(files = {}) {
  const library = await planLibrary({
    "gatewright.yaml": CONFIG.replace(RUN_TESTS, "sh .kairos/play.sh"),
    ...files,
  });
  const record = (cases = "", exitCode = 0, output = "") =>
    library.write({
      ".kairos/cases.xml": `<testsuite>${PLANNED.map(passes).join("")}${cases}</testsuite>`,
      ".kairos/output.txt": output,
      ".kairos/play.sh": `cp .kairos/cases.xml junit.xml; cat .kairos/output.txt; exit ${exitCode}`,
    });
  record();
  return { ...library, record };
}

test("a test from before the pass that is skipped or deleted goes to a person, and a moved one does not", async () => {
  const library = await planRecorded({ "test/old.test.js": OLD_TEST });
  library.replace("test/old.test.js", 'test("', 'test.skip("');
  expect((await library.lead("close")).needsHuman).toMatchObject([
    { id: "H1", file: "test/old.test.js", found: '"labels fit" is skipped' },
  ]);
  rmSync(join(library.root, "test/old.test.js"));
  expect((await library.lead("close")).needsHuman).toMatchObject([{ id: "H1", found: '"labels fit" is gone' }]);
  library.write({ "test/labels.test.js": OLD_TEST.replace("labels fit", "a label fits") });
  expect((await library.lead("close")).verdict).toBe("pass");
});

test("a test that can no longer fail goes to a person, whether it is old or has failed since", async () => {
  const library = await planRecorded({ "test/old.test.js": OLD_TEST });
  library.replace("test/old.test.js", '"no"', '"never"');
  library.write({ "test/new.test.js": 'test("labels stick", () => assert(sticks()));\n' });
  library.record(passes("labels fit") + fails("labels stick"), 1);
  const { notices, needsHuman } = await library.lead("verify");
  expect([notices.join(), needsHuman]).toEqual([expect.stringContaining('edited: "labels fit"'), []]);
  library.replace("test/old.test.js", "throw", "return; throw");
  library.replace("test/new.test.js", "sticks()", "true");
  library.record(passes("labels fit") + passes("labels stick"));
  expect((await library.lead("close")).needsHuman.map(({ found }) => found).sort()).toEqual([
    '"labels fit" is unable to fail',
    '"labels stick" is unable to fail',
  ]);
});

test.each([
  ["", "left out"],
  ["test -d .git || { echo connect ECONNREFUSED; exit 1; }; ", "test/attic/old.test.js were not seen to run"],
])(
  "a test that is moved out of the runner's sight goes to a person, also if older code cannot run",
  async (needs, found) => {
    const source = 'import { test } from "node:test";\ntest("labels fit", () => {});\n';
    const command = `${needs}${RUN_TESTS} test/*.test.js`;
    const library = await planLibrary({
      "test/old.test.js": source,
      "gatewright.yaml": PROVING.replace(RUN_TESTS, command),
    });
    rmSync(join(library.root, "test/old.test.js"));
    library.write({ "test/attic/old.test.js": source });
    expect((await library.lead("verify")).needsHuman).toMatchObject([{ found: expect.stringContaining(found) }]);
  },
);

test("a failing test that the runner no longer reports goes to a person, who may accept that", async () => {
  const library = await planRecorded();
  library.record(fails("weighs seeds"), 1);
  await library.lead("verify");
  library.record();
  expect((await library.lead("close")).needsHuman).toMatchObject([{ found: '"seeds > weighs seeds" is gone' }]);
  expect((await library.lead("close", "--decision", "accept")).verdict).toBe("pass");
});

test("a retried test has passed, with a notice, and 3,000 failures end in a verdict", async () => {
  const library = await planRecorded();
  library.record(fails("dries") + passes("dries"));
  expect(await library.lead("verify")).toMatchObject({
    verdict: "pass",
    notices: expect.arrayContaining(['Passed only on a retry: "seeds > dries".']),
  });
  library.record(Array.from({ length: 3000 }, (_, index) => fails(`counts ${index}`)).join(""), 1);
  const { verdict, mismatches, tests } = await library.lead("verify");
  expect([verdict, tests.failed, mismatches.length, mismatches.at(-1).found]).toEqual([
    "fix",
    3000,
    26,
    "2975 more failures",
  ]);
  await library.expectValidFiles();
});

test("a file that jest-junit omits is a failure, and no related run forgets it", async () => {
  const library = await planRecorded({
    "test/old.test.js": OLD_TEST,
    ".kairos-cfg/config": "test-changed: sh .kairos/play.sh {files}\n",
  });
  const output =
    "FAIL test/old.test.js\n  ● Test suite failed to run\n\n    Cannot find module\n      at x (src/app.js:1:1)\n\nTest Suites: 2 failed";
  library.record(fails("dries"), 1, output);
  expect(fieldsOf((await library.lead("verify")).mismatches)).toEqual([
    "test: seeds > dries",
    "test: test/old.test.js",
  ]);

  library.record(fails("dries"), 1);
  await library.lead("verify");
  library.touch("src/shelf.js");
  library.record(passes("dries"));
  expect((await library.lead("verify")).tests.rung).toBe("full");
});

test("a secret in a test's title or message reaches no file of the feature", async () => {
  const library = await planRecorded();
  const secret = "made&up0987654321";
  library.record(
    fails(`sends ${secret.replace("&", "&amp;")}`).replace('"no"', '"postgres://app:madeupWord@db/app"'),
    1,
  );
  const { stdout } = await gatewright(library.root, ["lead", "verify", FEATURE], { env: { SEEDS_API_KEY: secret } });
  const entries = readdirSync(join(library.root, FOLDER), { recursive: true, withFileTypes: true });
  const texts = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => readFile(parentPath, name));
  expect(stdout).toContain("test: seeds > sends");
  expect([stdout, ...texts].join()).not.toMatch(/0987654321|madeupWord/);
});

test("without a report, a bare exit code 0 goes to a person, who can accept it for that tree only", async () => {
  const library = await planLibrary(withoutJunit("sh .kairos/play.sh"));
  library.write({ ".kairos/play.sh": "echo '# pass 2'; echo '# fail 1'" });
  expect((await library.lead("verify")).needsHuman).toMatchObject([{ found: expect.stringContaining("failed tests") }]);
  library.write({ ".kairos/play.sh": "true" });
  expect((await library.lead("close")).needsHuman).toMatchObject([{ found: expect.stringContaining("no sign") }]);
  expect((await library.lead("verify", "--decision", "accept")).verdict).toBe("pass");
  library.touch("src/shelf.js");
  expect((await library.lead("close")).verdict).toBe("human");
});

test("namesakes are no retry when the runner's summary counts a failure", async () => {
  const library = await planRecorded();
  library.record(fails("dries") + passes("dries"), 0, "Tests: 1 failed, 4 passed, 5 total");
  expect(fieldsOf((await library.lead("verify")).mismatches)).toEqual(["test: seeds > dries"]);
});

test("without a summary, a retry is unchecked, and goes to a person if the source has two tests of that title", async () => {
  const library = await planRecorded();
  library.record(fails("dries") + passes("dries"));
  expect(fieldsOf((await library.lead("verify")).unchecked)).toContain("tests that failed and then passed");
  library.write({ "test/twins.test.js": 'test("dries", () => a());\ntest("dries", () => b());\n' });
  expect((await library.lead("verify")).needsHuman).toMatchObject([{ field: "tests that failed and then passed" }]);
});

test("without a report, a run of no tests is no pass, and an accepted exit code is for that tree only", async () => {
  const library = await planLibrary(withoutJunit("sh .kairos/play.sh"));
  library.write({ ".kairos/play.sh": "echo '# pass 0'" });
  expect((await library.lead("close")).mismatches).toMatchObject([{ found: "no tests ran" }]);
  library.write({ ".kairos/play.sh": "exit 1" });
  await library.lead("verify");
  expect((await library.lead("verify", "--decision", "accept")).verdict).toBe("pass");
  library.touch("src/shelf.js");
  expect((await library.lead("close")).needsHuman).toMatchObject([{ found: "exit code 1" }]);
});

test("a judged mismatch stands until it is judged again or accepted", async () => {
  const library = await planRecorded();
  const judged = (field) => ({ layer: "backend", field, expected: "no names", found: "a name" });
  await library.judge("verify", { mismatches: [judged("logging"), judged("errors")] });
  library.touch("src/shelf.js");
  expect((await library.lead("close")).needsHuman).toMatchObject([{ id: "X1" }, { id: "X2" }]);
  const findings = [{ id: "X1", verdict: "passed" }];
  expect((await library.judge("verify", findings, "--decision", "X2: accept")).verdict).toBe("pass");
  library.touch("src/shelf.js");
  expect((await library.lead("close")).verdict).toBe("pass");
});

test("a column or a criterion added after the plan stops the close, even of a pass that was closed", async () => {
  const library = await planRecorded();
  expect((await library.lead("close")).verdict).toBe("pass");
  library.replace(`${FOLDER}/02-architecture.md`, /^\| variety .*\n/m, "$&| grams | integer | — | — |\n");
  library.replace(`${FOLDER}/01-requirements.md`, /$/, "- AC-2 — A packet can be weighed\n");
  expect(fieldsOf((await library.lead("close")).needsHuman)).toEqual(["divergence in packets.grams", "criterion AC-2"]);
});

test("a design that changes after the close is neither reported as passed nor published", async () => {
  const library = await planRecorded();
  await library.lead("close");
  const report = async () => (await gatewright(library.root, ["report", FEATURE])).stdout;
  library.replace(`${FOLDER}/02-architecture.md`, /$/, "\n## Thanks\n\nTo the gardeners.\n");
  expect(await report()).toContain("✓ Pass");
  library.replace(`${FOLDER}/03-contracts.md`, /^\| variety .*\n/m, "$&| grams | integer | — | — |\n");
  expect(await report()).toMatch(/Out of date.*The design has changed/s);
  expect(await library.lead("publish")).toMatchObject({ code: "design-changed" });
});

test("a criterion that is reworded after the plan stops the close, and one that is only laid out anew does not", async () => {
  const library = await planRecorded();
  library.replace(`${FOLDER}/01-requirements.md`, /(AC-1\W+)(\w+) /, "$1**$2**  ");
  expect((await library.lead("verify")).verdict).toBe("pass");
  library.replace(`${FOLDER}/01-requirements.md`, /AC-1.*/, "$& twice a day");
  expect(fieldsOf((await library.lead("close")).needsHuman)).toEqual(["criterion AC-1"]);
  expect((await library.lead("close", "--decision", "accept")).verdict).toBe("pass");
});

test.each([
  ["our plan", "criterion AC-1"],
  ["git", "criterion AC-1"],
  ["the files' times", "criteria"],
])("without a journal, %s shows that a criterion was reworded", async (witness, field) => {
  const library = await planRecorded();
  const plan = `${FOLDER}/03-implementation-plan.md`;
  if (witness !== "our plan") library.replace(plan, /generator: .*\n/, "");
  if (witness === "git") {
    git(library.root, "add", "--force", plan, `${FOLDER}/01-requirements.md`);
    commitAll(library.root, "Plan");
  }
  library.forgetJournal();
  utimesSync(join(library.root, plan), 1, 1);
  library.replace(`${FOLDER}/01-requirements.md`, /AC-1.*/, "$& twice a day");
  for (const step of ["verify", "close"]) expect(fieldsOf((await library.lead(step)).needsHuman)).toEqual([field]);
  expect((await library.lead("close", "--decision", "accept")).verdict).toBe("pass");
});

test.each([
  ["is added after the plan's commit", ["commit", "add"], "criterion AC-2"],
  ["is reworded, and committed with the plan's approval", ["commit", "reword", "approve", "commit"], "criterion AC-1"],
  ["is reworded, and committed with the plan", ["age", "reword", "commit"], "criteria"],
  ["is reworded before the plan's approval", ["age", "reword", "approve"], "criteria"],
  ["is added in a folder that was then copied", ["add", "copy"], "criterion AC-2"],
  ["may have been reworded in a folder that was then copied", ["copy"], null],
])("under a plan of someone else's, a criterion that %s is not passed over", async (_, events, field) => {
  const library = await planRecorded();
  const [requirements, ...planned] = ["01-requirements", "03-implementation-plan", "03-contracts"].map(
    (name) => `${FOLDER}/${name}.md`,
  );
  const age = (files) => {
    for (const file of files) utimesSync(join(library.root, file), 1, 1);
  };
  const actions = {
    age: () => age(planned),
    copy: () => age([requirements, ...planned]),
    add: () => library.replace(requirements, /$/, "- AC-2 — A packet can be weighed\n"),
    reword: () => library.replace(requirements, /AC-1.*/, "$& twice a day"),
    approve: () => library.replace(planned[0], /$/, "\nApproved.\n"),
    commit() {
      git(library.root, "add", "--force", requirements, ...planned);
      commitAll(library.root, "Plan");
    },
  };
  library.replace(planned[0], /generator: .*\n/, "");
  for (const event of events) actions[event]();
  library.forgetJournal();
  const { needsHuman, unchecked } = await library.lead("verify");
  expect(fieldsOf(needsHuman)).toEqual(field ? [field] : []);
  expect(fieldsOf(unchecked).includes("the criteria against the plan")).toBe(events.includes("copy"));
});

test("under a plan of someone else's, what only the architecture has stops the close, unless the plan names it", async () => {
  const library = await planRecorded();
  const addColumn = (file, name) =>
    library.replace(`${FOLDER}/${file}`, /^\| variety .*\n/m, `$&| ${name} | integer | — | — |\n`);
  const plan = `${FOLDER}/03-implementation-plan.md`;
  library.replace(plan, /generator: .*\n/, "");
  library.replace(plan, /$/, "$&| R9 | Contract divergence: `packets` has no `year` | low | Later | Accept |\n");
  for (const name of ["grams", "year"]) addColumn("02-architecture.md", name);
  library.replace(`${FOLDER}/01-requirements.md`, /$/, "- AC-2 — A packet can be weighed\n");
  utimesSync(join(library.root, FOLDER, "01-requirements.md"), 1, 1);
  library.forgetJournal();
  const { needsHuman, unchecked } = await library.lead("verify");
  expect(fieldsOf(needsHuman)).toEqual(["divergence in packets.grams"]);
  expect(unchecked).toContainEqual(expect.objectContaining({ reason: "the plan names no test for AC-2" }));
  expect((await library.lead("verify", "--decision", "accept")).verdict).toBe("pass");
  addColumn("02-architecture.md", "depth");
  expect(fieldsOf((await library.lead("close")).needsHuman)).toEqual(["divergence in packets.depth"]);
});

test("one test that a script leaves out goes to a person, and one that never ran does not", async () => {
  const report = (titles) =>
    `echo '<testsuite>${[...PLANNED, ...titles].map(passes).join("")}</testsuite>' > junit.xml`;
  const library = await planLibrary({
    "gatewright.yaml": PROVING.replace(RUN_TESTS, "sh test/run.sh"),
    "test/old.test.js": `${OLD_TEST}test("labels dry", () => {});\n`,
    "test/browser.test.js": 'test("in a browser", () => {});\n',
    "test/run.sh": report(["labels fit", "labels dry"]),
  });
  library.write({ "test/run.sh": report(["labels fit"]) });
  const row = { file: "test/old.test.js", found: '"seeds > labels dry" is left out' };
  expect((await library.lead("verify")).needsHuman).toMatchObject([row]);
  library.write({ "test/run.sh": report(["labels dry", "labels fit"]) });
  expect((await library.lead("verify")).verdict).toBe("pass");
});

test("a change to an ignored file that the tests may read is checked again, and one to what they write is not", async () => {
  const library = await planRecorded({
    ".gitignore": "junit.xml\n.kairos\nlocal/\n.env\n*.log\n",
    "local/seeds.json": "1",
  });
  const isCurrent = async () =>
    !(await callGatewright(library.root, ["report", FEATURE])).stdout.includes("Out of date");
  await library.lead("close");
  library.write({ "junit.xml": "", "server.log": "", "local/seeds.json": "1" });
  expect(await isCurrent()).toBe(true);
  library.write({ ".env": "A=1" });
  expect(await isCurrent()).toBe(false);
  rmSync(join(library.root, ".env"));
  library.write({ "local/seeds.json": "2" });
  expect((await callGatewright(library.root, ["report", FEATURE])).stdout).toContain("includes local/seeds.json");
  library.record(fails("dries"), 1);
  expect((await library.lead("close")).verdict).toBe("fix");
});

test("a test that a changed configuration of the runner leaves out goes to a person", async () => {
  const library = await planRecorded({ "test/old.test.js": OLD_TEST });
  library.write({ "test/.mocharc.json": '{ "ignore": "test/old.test.js" }' });
  expect((await library.lead("verify")).needsHuman).toMatchObject([
    { found: expect.stringContaining("test/old.test.js") },
  ]);
  library.record(passes("labels fit"));
  expect((await library.lead("close")).verdict).toBe("pass");
});

test("a fix pass checks a layer that changed without a task", async () => {
  const library = await planRecorded();
  await library.lead("close");
  library.loosenColumn();
  library.addConstraint(must("C5", "Trim src/shelf.js"));
  await library.lead("scope");
  library.touch("src/shelf.js");
  expect(await library.lead("close")).toMatchObject({ verdict: "fix", layersToFix: ["database"] });
});

test("a file that a layer lists must exist, unless it says that it deleted it", async () => {
  const library = await planRecorded();
  library.report({ database: { files: ["migrations/002.sql", "migrations/003.sql"] } });
  library.replace(`${FOLDER}/03-layer-database.md`, "created", "deleted");
  expect((await library.lead("verify")).mismatches).toMatchObject([{ layer: "database", file: "migrations/003.sql" }]);
});

test("an endpoint that is not known to exist is no pass, for a step or for lead check", async () => {
  const library = await planRecorded();
  library.replace("src/app.js", 'app.get("/packets"', "app.get(process.env.LIST_PATH");
  expect((await library.lead("verify")).needsHuman).toMatchObject([{ field: "GET /packets", found: "unchecked" }]);
  const check = await gatewright(library.root, ["lead", "check", "all", "--contracts", `${FOLDER}/03-contracts.md`]);
  expect([check.exitCode, check.stdout]).toEqual([1, expect.stringContaining("the code has GET /packets.")]);
});
