// Long stories of Layered Mode. They need only Node, and are here for what they cost.

import { expect, test } from "vitest";
import { MIGRATION, must, TESTS } from "../../lead/seed-library.js";
import {
  by,
  createProject,
  FEATURE,
  FOLDER,
  instead,
  planProject,
  playLayers,
} from "../../orchestrator/support/project.js";
import { codeReview, layerReport, row } from "../../orchestrator/support/reports.js";
import { createMediumFeature, MEDIUM_ANSWERS } from "../../orchestrator/support/stories.js";
import { readFile, writeFiles } from "../../support/project.js";

test("a divergence is settled before any layer runs, and each wave goes from RED to close", async () => {
  const project = createProject({ designed: true });
  await project.lead("plan", "--waves", "2");
  project.replace(`${FOLDER}/03-contracts.md`, "NOT NULL", "UNIQUE");
  await project.lead("plan", "--waves", "2");
  project.script(playLayers(project));
  const question = await project.build();
  expect(question).toMatchObject({
    id: expect.stringMatching(/^plan\/R/),
    text: expect.stringContaining("divergence"),
  });
  expect([question.options.includes("escalate"), project.calls()]).toEqual([false, []]);

  const result = await project.build([`${question.id}=mitigate`]);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete" });
  expect(project.calls().flatMap(({ step, wave }) => (step === "red" ? wave : []))).toEqual(["1 of 2", "2 of 2"]);
  expect(project.data("03-implementation.md").passLog.map(({ kind }) => kind)).toEqual(["wave 1 of 2", "wave 2 of 2"]);
});

test("the review loop sends back only the owning layer, and a second run builds in layers again", async () => {
  const fault = codeReview([row("I1", "high", "Work: src/shelf.js:1 has no limit")]);
  const turns = [by("code-reviewer", codeReview(), { iteration: 1 }), by("code-reviewer", fault)];
  const project = createMediumFeature({ turns });
  expect(await project.run(MEDIUM_ANSWERS)).toMatchObject({ kind: "complete" });
  const calls = project.listCalls();
  expect(calls.slice(calls.indexOf("code-reviewer")).filter((call) => / (red|fix|refactor)$/.test(call))).toEqual([
    "backend fix",
  ]);

  const answers = [...MEDIUM_ANSWERS, "documentation=approve"];
  const second = await project.run(answers, "--prompt", "Build it once more");
  expect(second, JSON.stringify(second)).toMatchObject({ kind: "complete" });
  expect(project.has("runs/run-1/03-contracts.md") && project.has("03-contracts.md")).toBe(true);
  await project.expectValidFolder();
});

test("a mismatch that two fix rounds leave becomes a question, and its answer a decision", async () => {
  const project = await planProject();
  const turns = playLayers(project, { drift: true });
  const stubborn = (round) =>
    instead(turns, "database", "fix", {
      on: { round },
      files: { [MIGRATION]: `${turns[2].files[MIGRATION]}-- try ${round}\n` },
    });
  project.script([stubborn(1), stubborn(2), ...turns]);
  expect(await project.build()).toMatchObject({
    kind: "question",
    id: "X1",
    options: ["accept", "fixed", "instruct", "stop"],
    exitCode: 4,
  });
  expect(project.listCalls().filter((call) => call.endsWith("fix"))).toHaveLength(2);
  expect(await project.build(["X1=stop"])).toMatchObject({ kind: "incomplete", exitCode: 1 });
  expect(await project.build(["X1=accept"])).toMatchObject({ kind: "complete" });
  expect(project.read("ledger/decisions.md")).toContain("Accepted gap: database, packets.variety");
});

test("a missing report and an invalid one each go back once; a blocked layer asks", async () => {
  const project = await planProject();
  const turns = playLayers(project);
  const blocked = layerReport("database", "green", Object.keys(project.code.database), {
    status: "blocked",
    notes: "No engine.",
  });
  const script = [
    instead(turns, "tests", "red", { on: { says: "It did not write 03-layer-tests.md" } }),
    instead(turns, "tests", "red", { output: "" }),
    instead(turns, "backend", "green", { on: { says: '03-layer-backend.md:4:9 error status is "finished"' } }),
    instead(turns, "backend", "green", { output: layerReport("backend", "green").replace("complete", "finished") }),
  ];
  project.script([...script, instead(turns, "database", "green", { output: blocked }), ...turns]);
  expect(await project.build()).toMatchObject({
    id: "layer-blocked",
    text: "The database layer is blocked: No engine.",
  });
  project.script([...script, ...turns]);
  expect(await project.build(["layer-blocked=retry"])).toMatchObject({ kind: "complete", usage: { dispatches: 8 } });
});

test("an edit to the tests, the contracts or the ledger is caught, and nothing is reverted", async () => {
  const project = await planProject();
  const turns = playLayers(project);
  const originals = { [TESTS]: project.code.tests[TESTS] };
  for (const file of ["03-contracts.md", "ledger/constraints.md"]) originals[`${FOLDER}/${file}`] = project.read(file);
  const edits = Object.fromEntries(Object.entries(originals).map(([path, text]) => [path, `${text}\n~~~\n`]));
  project.script([instead(turns, "backend", "green", { files: edits }), ...turns]);
  const question = await project.build();
  expect(question).toMatchObject({ id: "forbidden-edit", exitCode: 4 });
  for (const path of Object.keys(edits).slice(1)) expect(question.text).toContain(`${path} was modified`);
  expect(question.text).toContain("not checked yet");
  expect(readFile(project.root, TESTS)).toBe(edits[TESTS]);
  for (const file of ["03-contracts.md", "ledger/constraints.md"])
    project.write({ [`${FOLDER}/${file}`]: project.read(`.gatewright/before-stage/${file}`) });
  expect((await project.build(["forbidden-edit=reverted"])).text).toContain(`${TESTS} was modified`);
  writeFiles(project.root, originals);
  expect(await project.build(["forbidden-edit=reverted"])).toMatchObject({ kind: "complete" });
});

test("the judge's verdicts go in as findings, also in a fix pass", async () => {
  const project = await planProject();
  const mismatches = [
    { layer: "backend", field: "GET /packets order", expected: "sorted", found: "as added", file: "src/shelf.js" },
  ];
  const judge = (findings) => ({ on: { Role: "judge" }, output: JSON.stringify(findings) });
  project.script([judge({ mismatches }), ...playLayers(project)]);
  expect(await project.call(["build", FEATURE, "--max-dispatches", "5"])).toMatchObject({ id: "limit" });
  expect(project.listCalls().slice(3)).toEqual(["judge judge", "backend fix"]);
  expect(project.calls()[3].prompt).toMatch(/^> U\d+ /m);
  const mended = { unchecked: [{ field: "GET /packets order", verdict: "passed", evidence: "src/shelf.js:1" }] };
  project.script([judge(mended), ...playLayers(project)]);
  expect(await project.call(["build", FEATURE], ["limit=continue"])).toMatchObject({ kind: "complete" });

  project.addConstraint(must("C5", "src/shelf.js needs no limit"));
  project.script([judge({}), instead(playLayers(project), "backend", "fix", { files: project.code.backend })]);
  const result = await project.call(["build", FEATURE, "--max-dispatches", "30"]);
  expect(result).toMatchObject({ kind: "complete", openConstraints: [{ id: "C2" }] });
  expect(project.listCalls().slice(-2)).toEqual(["backend fix", "judge judge"]);
});

test("a time-out and a cost limit each stop the run, which then goes on", async () => {
  const project = await planProject();
  const turns = playLayers(project);
  project.script([instead(turns, "tests", "red", { hangsUnless: "go" }), ...turns]);
  expect(await project.build(["limit=stop"], "--timeout", "0.01")).toMatchObject({ kind: "incomplete", exitCode: 1 });
  writeFiles(project.stage, { go: "" });
  const question = await project.build(["limit=continue"], "--timeout", "5", "--max-cost", "0.6");
  expect(question).toMatchObject({ id: "limit", text: expect.stringContaining("$") });
  expect(await project.build([], "--max-cost", "9")).toMatchObject({ kind: "complete" });
});

test("an analysis-only run, and then the remaining areas", async () => {
  const project = createMediumFeature({ issue: "" });
  const first = await project.run(
    ["start=start", "architecture=approve", "write-back=this-run"],
    "--reply",
    "only analysis",
  );
  expect(first, JSON.stringify(first)).toMatchObject({ kind: "complete" });
  expect(project.listCalls()).toEqual(["impact-assessment", "pm", "architect"]);

  const replies = ["--reply", "only analysis", "--reply", "add implementer-lead"];
  expect(await project.run([], ...replies)).toMatchObject({
    id: "remaining-areas",
    text: expect.stringContaining("development, review, delivery"),
  });
  const second = await project.run(["remaining-areas=run", "start=start", ...MEDIUM_ANSWERS], ...replies);
  expect(second, JSON.stringify(second)).toMatchObject({ kind: "complete" });
  expect(project.data("ledger/run.md").overrides.add).toEqual(["implementer-lead-agent"]);
  expect(project.listCalls().slice(3, 4)).toEqual(["tests red"]);
  expect(project.data("ledger/run.md")).toMatchObject({ run: 2, runStatus: "complete" });
  expect(await project.run()).toMatchObject({ kind: "complete", usage: { dispatches: 0 } });
});
