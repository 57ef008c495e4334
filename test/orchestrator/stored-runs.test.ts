// The fixtures are whole projects as version 0.1.0 left them. Never write them again with a later one.
import { expect, onTestFinished, test, vi } from "vitest";
import { createRepo, readFile, writeFiles } from "../support/project.js";
import { by, FEATURE, FOLDER, openProject } from "./support/project.js";
import * as reports from "./support/reports.js";

const JOURNAL = `${FOLDER}/.gatewright/journal.jsonl`;

function restore(name) {
  const project = openProject(createRepo(JSON.parse(readFile(import.meta.dirname, `fixtures/${name}.json`))));
  // Their agent is `$STAGE/agent.cjs`.
  writeFiles(project.stage, {
    "agent.cjs": 'require("child_process").execSync("sh $STAGE/agent.sh", { stdio: "inherit" });',
  });
  vi.stubEnv("STAGE", project.stage);
  onTestFinished(() => vi.unstubAllEnvs());
  return project;
}

const listEffects = ({ root }) => readFile(root, JOURNAL).match(/"type":"(begun|dispatched)".*/g);

test.each([
  ["solo-at-a-row", "run", "04/I1"],
  ["layered-at-review", "run", "review"],
  ["build-at-a-mismatch", "build", "X1"],
])("%s asks the same question again, and repeats nothing", async (name, command, id) => {
  const project = restore(name);
  const before = listEffects(project);
  expect((await project.call(["status"])).features).toMatchObject([{ state: "waiting" }]);
  expect(await project.call([command, FEATURE, "--no-judge"])).toMatchObject({ kind: "question", id });
  expect(listEffects(project)).toEqual(before);
});

test("a solo run goes on from its row to the end", async () => {
  const project = restore("solo-at-a-row");
  const mended = { files: { "src/shelf.js": `${readFile(project.root, "src/shelf.js")}// mended\n` } };
  project.script([
    by("implementer-coder", reports.implementation(["src/shelf.js"], { kind: "fix" }), {}, mended),
    by("code-reviewer", reports.codeReview()),
  ]);
  const result = await project.run(["04/I1=mitigate", "review=approve", "recheck=approve", "cleanup=keep"]);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete", changedFiles: ["src/shelf.js"] });
  expect(project.listCalls()).toEqual(["implementer-coder 3b", "code-reviewer"]);
  expect(project.data("03-implementation.md").passLog).toHaveLength(3);
});

test("a layered run goes on from its review gate", async () => {
  const project = restore("layered-at-review");
  project.script([by("release-planner", reports.deploymentPlan())]);
  const result = await project.run(["review=approve"]);
  expect(result, JSON.stringify(result)).toMatchObject({ id: "release" });
  expect(project.listCalls()).toEqual(["release-planner"]);
});

test("a build goes on from its mismatch", async () => {
  const project = restore("build-at-a-mismatch");
  project.script(
    ["backend", "database"].map((layer) => ({ on: { layer }, output: reports.layerReport(layer, "refactor") })),
  );
  const result = await project.build(["X1=accept"]);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete" });
  expect(project.listCalls().sort()).toEqual(["backend refactor", "database refactor"]);
});

test("a finished second run stays finished", async () => {
  const project = restore("second-run-complete");
  expect((await project.call(["status"])).features).toMatchObject([{ state: "complete", driver: "gatewright" }]);
  expect(await project.run()).toMatchObject({ kind: "complete", usage: { dispatches: 0 } });
});

test.each([
  [
    "a name that this version lacks",
    '"key":"implementation 1/tests"',
    '"key":"implementation 1/suite"',
    "does not know",
  ],
  ["a value of another shape", '"value":{"failed":false', '"value":{"failed":"no"', "unexpected value"],
])("a journal with %s is refused before anything runs", async (_, from, to, cause) => {
  const project = restore("solo-at-a-row");
  project.write({ [JOURNAL]: readFile(project.root, JOURNAL).replaceAll(from, to) });
  expect(await project.run()).toMatchObject({ code: "journal-damaged", message: expect.stringContaining(cause) });
  expect(project.calls()).toEqual([]);
});
