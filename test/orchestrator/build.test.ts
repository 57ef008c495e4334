import { expect, test } from "vitest";
import { MIGRATION, TESTS } from "../lead/seed-library.js";
import { gatewright } from "../support/cli.js";
import { git, writeFiles } from "../support/project.js";
import { createProject, FEATURE, FOLDER, instead, planProject, playLayers } from "./support/project.js";
import { layerReport } from "./support/reports.js";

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

test("the judge resolves an agent's constraint, and leaves a person's to the person", async () => {
  const project = await planProject();
  for (const text of ["Packets keep their order", "Names are kept as typed"])
    await project.call(["ledger", "add", FEATURE, "constraint", text]);
  await project.call(["ledger", "add", FEATURE, "constraint", "The shelf has no limit", "--by", "pm-agent"]);
  const readRows = () => project.data("ledger/constraints.md").rows.slice(-3);
  const [first, second, third] = readRows().map(({ id }) => id);
  const evidence = "src/shelf.js:1";
  const findings = {
    unchecked: [{ field: `constraint ${first}`, verdict: "passed", evidence }],
    constraints: [second, third].map((id) => ({ id, status: "resolved", evidence })),
  };
  project.script([{ on: { Role: "judge" }, output: JSON.stringify(findings) }, ...playLayers(project)]);
  const { kind, stderr } = await project.call(["build", FEATURE]);
  expect([kind, ...readRows().map(({ status }) => status)]).toEqual(["complete", "open", "open", "resolved"]);
  expect(stderr.match(/C\d+(?= is yours to settle.*src\/shelf.js:1)/g)).toEqual([first, second]);
});

test("a filter that a layer gives git is run by no command that only reads the repository", async () => {
  const project = await planProject();
  const files = { ".git/info/attributes": "* filter=x\n", "src/app.js": "" };
  const waitsFor = "git config filter.x.clean 'touch .git/ran; cat'";
  project.script([instead(playLayers(project), "tests", "red", { files, waitsFor })]);
  await project.lead("verify");
  expect(await project.build()).toMatchObject({ id: "settings-changed" });
  expect((await project.call(["status"])).features).toMatchObject([{ state: "waiting" }]);
  expect(await project.call(["report", FEATURE])).toMatchObject({ exitCode: 0 });
  const derived = await project.call(["derive", "--prompt", "finalize"]);
  expect(derived.areas).toEqual(["review"]);
  expect(await project.call(["lead", "plan", FEATURE, "--force", "--dry-run"])).toMatchObject({ kind: "plan" });
  expect(await project.call(["lead", "scope", FEATURE, "--dry-run"])).toMatchObject({ kind: "scope" });
  expect(project.exists(".git/ran")).toBe(false);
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

test("killed while three layers run, only the unfinished calls are made again", async () => {
  const project = createProject({ designed: true, config: "sandbox: { use: if-possible }\n" });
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
