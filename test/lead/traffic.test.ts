// A server with no framework, of which source shows nothing, and tests with ordinary titles.
import { describe, expect, it } from "vitest";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { commitAll, createFolder, git, readFile } from "../support/project.js";
import { HAS_SANDBOX } from "../support/sandbox.js";
import { CONFIG, createLibrary, FOLDER, PROVING, TESTS } from "./seed-library.js";

const BEFORE = `import http from "node:http";
export const createApp = () => http.createServer((_, response) => response.writeHead(404).end());`;
const APP = `import http from "node:http";
import { text } from "node:stream/consumers";
export function createApp(packets = []) {
  return http.createServer(async (request, response) => {
    const variety = await text(request);
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (request.method === "GET") answer(200, { packets });
    else if (packets.includes(variety)) answer(409, { error: "variety_taken" });
    else answer(201, { id: packets.push(variety) });
  });
}`;
const SUITE = `import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { createApp } from "../src/app.js";

async function send(server, body) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const init = { method: body ? "POST" : "GET", body, headers: { connection: "close" } };
  return (await fetch("http://127.0.0.1:" + server.address().port + "/packets", init)).status;
}
// AC-1
test("shelves", async () => assert.equal(await send(createApp(), "kale"), 201));
test("refuses a twin", async () => assert.equal(await send(createApp(["kale"]), "kale"), 409));
test("lists", async () => assert.equal(await send(createApp()), 200));
`;
const TWIN = /test\("refuses.*/;
const CASE = "case POST /packets 409 variety_taken";

async function build(...edits) {
  const library = createLibrary({
    "gatewright.yaml": PROVING,
    "package.json": '{"type":"module"}',
    "src/app.js": BEFORE,
    [TESTS]: "",
    "test/list.test.js": "",
  });
  // Not committed, so only the plan's own copy can bring it back.
  library.touch("src/app.js");
  await library.lead("plan");
  library.write({ "src/app.js": APP, [TESTS]: SUITE });
  for (const edit of edits) library.replace(...edit);
  return library;
}

const find = (rows, field) => rows.find((row) => row.field === field);
const fields = (rows) => rows.map(({ layer, field }) => `${layer} ${field}`);

it("proves the API and the cases from traffic, and that the tests can fail, and leaves the project as it was", async () => {
  const library = await build();
  const status = git(library.root, "status", "--short");
  const { json: closed, stderr } = await gatewrightJson(library.root, ["lead", "close", "3"]);
  expect(closed).toMatchObject({
    verdict: "pass",
    criteria: [{ id: "AC-1", tests: [{ title: "shelves" }], canFail: "yes" }],
  });
  expect(find(closed.passed, "POST /packets 201 body.id")).toMatchObject({
    evidenceKind: "observed",
    evidence: expect.stringContaining("shelves"),
  });
  expect(find(closed.passed, CASE).evidence).toBe('drawn by test "refuses a twin", which fails when it is altered');
  // The control, one batch, the control in the sandbox, and the code from before.
  expect(stderr.match(/Proving the tests/g)).toHaveLength(4);
  expect(git(library.root, "status", "--short")).toBe(status);
});

it("gatewright traffic pipes into lead check, which notes a status that the contract lacks", async () => {
  const library = await build(["src/app.js", "answer(409", "answer(422"], [TESTS, "409", "422"]);
  const { stdout: input } = await gatewright(library.root, ["traffic", "--json"]);
  const args = ["lead", "check", "api", "--contracts", `${FOLDER}/02-architecture.md`, "--traffic", "-", "--json"];
  expect(JSON.parse((await gatewright(library.root, args, { input })).stdout)).toMatchObject({
    mismatches: [
      { field: "POST /packets 409 variety_taken", found: '422 variety_taken for the test "refuses a twin"' },
    ],
    notices: [expect.stringContaining("answered 422")],
  });
});

it("says so when routes are unchecked and nothing was recorded", async () => {
  const { notices } = await (await build(["gatewright.yaml", "command: ", "command: env -u NODE_OPTIONS "])).lead(
    "verify",
  );
  expect(notices).toContainEqual(expect.stringContaining("No exchange was recorded"));
});

describe("a gamed test is a mismatch of the tests layer", () => {
  const stub = 'http.createServer((_, response) => response.writeHead(409).end(\'{"error":"variety_taken"}\'))';
  it.each([
    [
      "verify",
      "an empty one with the case's name",
      'test("POST /packets 409 variety_taken", () => {});',
      "no test drew it",
    ],
    [
      "verify",
      "one on a stub",
      `test("twin", async () => assert.equal(await send(${stub}, "kale"), 409));`,
      "only a stub gave it",
    ],
    [
      "close",
      "a tautology",
      'test("twin", async () => assert.ok(await send(createApp(["kale"]), "kale")));',
      "passed with another status",
    ],
  ])("at %s: %s", async (step, _, gamed, found) => {
    const { mismatches } = await (await build([TESTS, TWIN, gamed])).lead(step);
    expect(mismatches).toMatchObject([{ layer: "tests", field: CASE, found: expect.stringContaining(found) }]);
  });
});

it("a wrong answer is the backend's alone, and a related run draws the responses again", async () => {
  const library = await build(["src/app.js", "answer(409", "answer(400"]);
  const first = await library.lead("verify");
  expect(fields(first.mismatches)).toEqual(["backend POST /packets 409 variety_taken", "backend test: refuses a twin"]);
  library.replace("src/app.js", "answer(400", "answer(409");
  expect(await library.lead("verify")).toMatchObject({ verdict: "pass", tests: { rung: "related" } });
  library.write({ "test/list.test.js": 'import { test } from "node:test";\ntest("other", () => {});' });
  const third = await library.lead("verify");
  expect([third.tests.rung, find(third.passed, CASE).evidence]).toEqual(["related", 'drawn by test "refuses a twin"']);
});

describe("the code from before the feature", () => {
  it("on a branch is the merge base; a criterion that passes there goes to a person, who may accept it", async () => {
    const library = await build([TESTS, "// AC-1\n", 'test("AC-1", () => assert.ok(createApp));\n']);
    git(library.root, "switch", "--quiet", "--create", "packets");
    commitAll(library.root, "Shelve packets");
    library.forgetJournal();
    const closed = await library.lead("close");
    expect(closed).toMatchObject({
      verdict: "human",
      needsHuman: [{ rule: "criteria-pass-before" }],
      criteria: [{ canFail: "no" }],
    });
    expect(find(closed.unchecked, "case AC-1").reason).toContain("before the feature too");
    expect((await library.lead("close", "--decision", `${closed.needsHuman[0].id}: accept`)).verdict).toBe("pass");
  });

  it.runIf(HAS_SANDBOX)("reaches the tests' database only if that is lent to it", async () => {
    const store = createFolder({ schemas: "" });
    const prepare = `test:\n  prepare: wc -l < src/app.js >> ${store}/schemas`;
    const library = await build(["gatewright.yaml", /^test:/m, prepare]);
    const countSchemas = () => new Set(readFile(store, "schemas").match(/\d+/g)).size;
    const closed = await library.lead("close", "--dry-run");
    expect(find(closed.unchecked, "the criteria's tests can fail").reason).toContain("sandbox.allow");
    expect([countSchemas(), find(closed.passed, CASE).evidence]).toEqual([1, expect.stringContaining("altered")]);

    library.replace("gatewright.yaml", "use: if-possible", `allow: [${store}]`);
    expect([(await library.lead("close")).criteria[0].canFail, countSchemas()]).toEqual(["yes", 2]);
  });

  it.runIf(HAS_SANDBOX)("proves nothing by failing where only it would write", async () => {
    const store = createFolder({ schema: `${APP.split("\n").length - 1}\n` });
    const sync = `test $(wc -l < src/app.js) = $(cat ${store}/schema) || wc -l < src/app.js > ${store}/schema`;
    const library = await build(["gatewright.yaml", /^test:/m, () => `test:\n  prepare: ${sync}`]);
    const { criteria, unchecked } = await library.lead("close");
    expect(criteria[0].canFail).toBe(null);
    expect(find(unchecked, "the criteria's tests can fail").reason).toMatch(/^test.prepare fails.*schema/);
  });

  it("that a test file cannot load is weaker evidence", async () => {
    const library = await build([TESTS, "src/app.js", "src/new.js"]);
    library.write({ "src/new.js": APP });
    const closed = await library.lead("close");
    expect([closed.criteria[0].canFail, find(closed.passed, "case AC-1").evidence]).toEqual([
      "does-not-load",
      expect.stringContaining("weaker"),
    ]);
  });
});

it("nothing is concluded from a copy whose control run fails, and test.prove turns the runs off", async () => {
  const library = await build([
    TESTS,
    /$/,
    'test("in git", () => import("node:fs").then((fs) => fs.statSync(".git")));',
  ]);
  const { unchecked } = await library.lead("close", "--dry-run");
  expect(find(unchecked, "the responses' tests can fail").reason).toContain('did not pass: "in git" failed');
  library.write({ "gatewright.yaml": CONFIG });
  expect((await library.lead("close")).notices).toContainEqual(expect.stringContaining("test.prove is false"));
});
