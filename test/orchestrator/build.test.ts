import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MIGRATION, must, TESTS } from "../lead/seed-library.js";
import { gatewright } from "../support/cli.js";
import { git, readFile, writeFiles } from "../support/project.js";
import { createProject, FEATURE, FOLDER, planProject, playLayers } from "./support/project.js";
import { layerReport } from "./support/reports.js";

const instead = (turns, layer, step, change) => {
  const usual = turns.find(({ on }) => on.layer === layer && on.step === step);
  return { ...usual, ...change, on: { ...usual.on, ...change.on }, files: { ...usual.files, ...change.files } };
};

test("RED, GREEN, one fix round for the layer at fault, REFACTOR and close", async () => {
  const project = await planProject();
  project.script(playLayers(project, { drift: true }));
  const before = project.files();
  expect(await project.build([], "--dry-run")).toMatchObject({ kind: "dry-run", exitCode: 0 });
  expect(project.files()).toEqual(before);

  const result = await project.build();
  expect(result, result.stderr).toMatchObject({
    kind: "complete",
    exitCode: 0,
    usage: { dispatches: 6, costUsd: 1.5 },
  });
  const calls = project.listCalls();
  expect([calls[0], calls.slice(1, 3).sort(), calls[3], calls.slice(4).sort()]).toEqual([
    "tests red",
    ["backend green", "database green"],
    "database fix",
    ["backend refactor", "database refactor"],
  ]);
  expect(project.calls()[3]).toMatchObject({ "Feature folder": FEATURE, layer: "database", round: "1" });
  expect(project.data("03-implementation.md")).toMatchObject({
    status: "complete",
    tddPhases: { red: expect.stringMatching(/fail/) },
  });
  expect(project.read("_tracking.md")).toContain("they failed, as they should");
  expect(project.read("_usage.md")).toMatch(/\*\*Total\*\* .* 600 \| 60 \| \$1\.50/);
  expect(git(project.root, "rev-list", "--count", "HEAD")).toBe("2");
  await project.expectValidFolder();

  const after = project.files();
  expect(await project.spawn(["build", FEATURE])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("Built and closed"),
  });
  expect([project.files(), project.calls().length]).toEqual([after, 6]);
  project.replace(MIGRATION, "text NOT NULL", "text");
  expect(await project.build()).toMatchObject({
    kind: "incomplete",
    reason: expect.stringMatching(/code has changed[\s\S]*packets.variety/),
  });
  project.write({ ...project.code.database, Makefile: "all:\n" });
  expect(await project.build()).toMatchObject({ kind: "complete", usage: { dispatches: 6 } });
  project.replace(`${FOLDER}/03-implementation-plan.md`, "GET /packets 200", "GET /packets 204");
  expect(await project.build()).toMatchObject({
    kind: "incomplete",
    reason: expect.stringContaining("plan has changed"),
  });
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

test("a layer cannot edit the file of one that runs beside it by leaving it out of its report", async () => {
  const project = await planProject();
  const turns = playLayers(project);
  const smuggled = "migrations/002_seed.up.sql";
  project.script([instead(turns, "backend", "green", { files: { [smuggled]: "SELECT 1;\n" } }), ...turns]);
  const question = await project.build(["forbidden-edit=reverted"]);
  expect(question).toMatchObject({ id: "forbidden-edit", text: expect.stringContaining(`${smuggled} changed`) });
  rmSync(join(project.root, smuggled));
  expect(await project.build(["forbidden-edit=reverted"], "--max-dispatches", "3")).toMatchObject({ id: "limit" });
});

test("when the tests go back with other layers, they go first and alone", async () => {
  const project = await planProject();
  const turns = playLayers(project, { drift: true });
  const few = { files: { "test/list.test.js": "" } };
  const weakens = { files: { [TESTS]: `${project.code.tests[TESTS]}// weakened\n` } };
  const mended = {
    on: { layer: "tests", step: "fix" },
    files: project.code.tests,
    output: layerReport("tests", "fix", Object.keys(project.code.tests)),
  };
  project.script([instead(turns, "tests", "red", few), mended, instead(turns, "database", "fix", weakens), ...turns]);
  expect(await project.build()).toMatchObject({
    id: "forbidden-edit",
    text: expect.stringContaining(`${TESTS} was modified`),
  });
  expect(project.listCalls().slice(3)).toEqual(["tests fix", "database fix"]);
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

test("killed while three layers run, only the unfinished calls are made again", async () => {
  const project = createProject({ designed: true });
  project.replace(`${FOLDER}/02-architecture.md`, "[backend, db]", "[backend, db, frontend]");
  await project.lead("plan");
  const turns = playLayers(project);
  const hanging = ["frontend", "database"].map((layer) => instead(turns, layer, "green", { hangsUnless: "go" }));
  project.script([...hanging, ...turns]);
  const child = gatewright(project.root, ["build", FEATURE, "--no-judge"]);
  const hasEnded = () => project.has("_usage.md") && /backend-agent \| — \| accepted/.test(project.read("_usage.md"));
  const haveReported = () => project.has("03-layer-database.md") && project.has("03-layer-frontend.md");
  await expect.poll(() => hasEnded() && haveReported(), { timeout: 300_000 }).toBe(true);
  child.kill("SIGKILL");
  await child;
  writeFiles(project.stage, { go: "" });
  const result = await project.build();
  expect(result, JSON.stringify(result)).toMatchObject({
    kind: "complete",
    stderr: expect.stringContaining("left behind"),
  });
  const repeats = project
    .calls()
    .slice(4)
    .filter(({ step }) => step === "green");
  expect(repeats.map(({ layer, recovery }) => `${layer} ${recovery}`).sort()).toEqual([
    "database true",
    "frontend true",
  ]);
});

test("without a plan, or without an agent, it says what is missing", async () => {
  const project = createProject({ designed: true });
  expect(await project.build()).toMatchObject({ code: "not-planned", exitCode: 2 });
  await project.lead("plan");
  project.replace("gatewright.yaml", /agent:.*/s, "");
  expect(await project.build()).toMatchObject({ code: "agent-not-configured", exitCode: 3 });
});
