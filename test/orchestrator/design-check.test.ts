import { expect, test } from "vitest";
import { by, createProject, FEATURE, FOLDER, planProject } from "./support/project.js";
import * as reports from "./support/reports.js";

const ANSWERS = ["requirements=approve", "architecture=approve", "plan=approve"];

/** The implementer writes PUT where the design says POST. `mended` is what it writes when that goes back to it. */
function createDrift(mends, more = {}) {
  const checklist = ["pm", "architect", "implementer-coder", "code-reviewer"].map((name) => `- [x] ${name}-agent`);
  const project = createProject({
    designed: true,
    issue: `## KAIROS Pipeline\n\nAuto-fix: 2\n\n${checklist.join("\n")}\n`,
  });
  const right = { ...project.code.tests, ...project.code.backend, ...project.code.database, ...more };
  const wrong = { ...right, "src/app.js": right["src/app.js"].replace("app.post", "app.put") };
  const report = (kind) => reports.implementation(Object.keys(right), { kind });
  project.script([
    by("implementer-coder", reports.soloPlan(Object.keys(right)), { step: "3a" }),
    by("implementer-coder", report("design fix 1"), { says: "The backlog" }, { files: mends ? right : wrong }),
    by("implementer-coder", report("initial"), {}, { files: wrong }),
    by("code-reviewer", reports.codeReview()),
  ]);
  return project;
}

test("a mismatch goes back to a single implementer, and the reviewer, the gate and `status` get the result", async () => {
  const project = createDrift(true);
  const question = await project.run(ANSWERS);
  expect(question, JSON.stringify(question)).toMatchObject({ id: "review", recommended: "approve" });
  expect(question.stderr).toMatch(/goes back to the implementer:\n {2}- POST \/packets/);
  expect(question.text).toMatch(
    /Changes against HEAD: 6 files[\s\S]*src\/shelf.js \+4 -0[\s\S]*Tests: 3 passed, 0 failed/,
  );
  const [, proven, unchecked] = /Design check: (\d+) proven, 0 mismatched, (\d+) unchecked/
    .exec(question.text)
    .map(Number);
  expect(project.calls()[2].prompt).toContain("> - POST /packets");
  expect(project.calls()[3].prompt).toContain(`> Design check: ${proven} proven`);

  const readStatus = async () => (await project.call(["status", FEATURE])).features[0];
  const offer = await project.run(["review=approve"]);
  expect(offer).toMatchObject({ id: "publish", text: expect.stringContaining("- added POST /packets") });
  expect(project.exists("docs/contracts.md")).toBe(false);
  const result = await project.run(["publish=yes"]);
  expect(await project.call(["lead", "check"])).toMatchObject({ result: "pass", contracts: "docs/contracts.md" });
  const { verdict, sections } = await project.call(["report", FEATURE]);
  expect([verdict, sections[0].rows[0].cells[2]]).toEqual(["Pass", expect.stringContaining("AC-1, C1")]);
  expect(result).toMatchObject({ kind: "complete", tree: expect.stringMatching(/^[\da-f]{20}$/) });
  expect(await readStatus()).toMatchObject({ check: { proven, unchecked, mismatches: 0 }, codeChanged: false });
  project.replace(`${FOLDER}/02-architecture.md`, "GET /packets", "GET /parcels");
  expect(await project.lead("publish")).toMatchObject({ code: "design-changed" });
  project.replace("src/app.js", "app.get", "app.put");
  expect(await readStatus()).toMatchObject({ state: "complete", codeChanged: true });
});

test("the design check goes by the traffic of the tests that have just run", async () => {
  const project = createDrift(true);
  project.write({
    "src/server.js": `import http from "node:http";
      export const server = http.createServer((_, response) => response.end('{"packets":7}'));`,
    "test/server.test.js": `import { once } from "node:events";
      import { test } from "node:test";
      import { server } from "../src/server.js";
      test("lists", async () => {
        await once(server.listen(0, "127.0.0.1").unref(), "listening");
        await fetch("http://127.0.0.1:" + server.address().port + "/packets", { headers: { connection: "close" } });
      });`,
  });
  const { text } = await project.run(ANSWERS);
  expect(text).toContain('GET /packets 200 body.packets: expected array, found integer, for the test "lists"');
});

test("a mismatch that stays stops the gate, once", async () => {
  const project = createDrift(false);
  const question = await project.run(ANSWERS);
  expect(question).toMatchObject({ id: "implementation", recommended: "request-changes" });
  expect(question.text).toMatch(/- POST \/packets: expected[\s\S]*the code differs from the design/);
  expect(project.listCalls().filter((call) => call.endsWith("3b"))).toHaveLength(2);
  expect(await project.run(["implementation=approve"])).toMatchObject({ id: "review", recommended: "approve" });
});

test("`status` counts the points of the lead's last step too, and does not send changed code on to its close", async () => {
  const project = await planProject({ built: true });
  const { verdict, passed, unchecked } = await project.lead("verify");
  const readStatus = async () => (await project.call(["status", FEATURE])).features[0];
  const check = { proven: passed.length, unchecked: unchecked.length, mismatches: 0 };
  expect([verdict, await readStatus()]).toMatchObject([
    "pass",
    { check, codeChanged: false, next: `lead close ${FEATURE}` },
  ]);
  project.replace("src/app.js", "app.get", "app.put");
  expect(await readStatus()).toMatchObject({ check, codeChanged: true, next: `lead verify ${FEATURE}` });
});

test("the implementer's own migration is checked against a database that is in use", async () => {
  const project = createDrift(true, {
    "migrations/002_origin.up.sql": "ALTER TABLE growers DROP COLUMN phone;",
    "migrations/later/003_more.sql": "SELECT 1;",
    "migrations/002_origin.down.sql": "ALTER TABLE growers ADD COLUMN phone text;",
  });
  project.write({ "migrations/000_growers.up.sql": "CREATE TABLE growers (id integer PRIMARY KEY, phone text);" });
  const question = await project.run(ANSWERS);
  expect(question).toMatchObject({ id: "implementation", text: expect.stringContaining("drops growers.phone") });
  expect(question.text).toMatch(/Notice: .*003_more.sql/);
});
