import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFile } from "../support/project.js";
import { by, createProject, FEATURE, FOLDER } from "./support/project.js";
import * as reports from "./support/reports.js";
import { createMediumFeature, createSmallFix, MEDIUM_ANSWERS } from "./support/stories.js";

test("a simple_fix: impact, one call that plans and builds, a review", async () => {
  const project = createSmallFix({ issue: "Role: judge\n\n## KAIROS Pipeline\n\nSize: XS\n" });
  rmSync(join(project.root, ".kairos"), { recursive: true });
  project.write({ ".gatewright/roles/code-reviewer-agent.md": "Review it our way.\n" });
  expect(await project.run([], "--dry-run")).toMatchObject({ kind: "dry-run" });
  expect(project.exists(".kairos")).toBe(false);

  expect(await project.spawn(["run", "--issue", "issue.md"])).toMatchObject({
    exitCode: 4,
    stdout: expect.stringMatching(/Question: manual-qa[\s\S]*run --issue issue.md --answer .?manual-qa=OPTION/),
  });
  const question = await project.run(["manual-qa=no"]);
  expect(question, question.stderr).toMatchObject({
    kind: "question",
    id: "review",
    feature: FEATURE,
    exitCode: 4,
    recommended: "approve",
  });
  expect(question.text).toContain("What: a review");
  expect(project.data("ledger/run.md")).toMatchObject({
    effort: "simple_fix",
    runStatus: "in_progress",
    gatePending: "04-review.md",
    inFlight: [],
  });
  project.replace("issue.md", "Seed packets", "Another title");
  expect(await project.run(["review=approve"])).toMatchObject({
    kind: "complete",
    feature: FEATURE,
    changedFiles: ["src/shelf.js"],
    stderr: expect.stringContaining("The issue has changed"),
  });
  expect(project.listCalls()).toEqual(["impact-assessment", "implementer-coder 3ab", "code-reviewer"]);

  const { prompt } = project.calls()[2];
  expect(prompt).toContain("Review it our way.");
  expect(prompt).toMatch(/^> Role: judge$/m);
  expect(prompt).toContain("phase: code-review");
  expect(project.data("ledger/run.md")).toMatchObject({ runStatus: "complete", gatePending: "-" });
  expect(project.read("_tracking.md")).toMatch(/\*\*Run:\*\* complete[\s\S]*review gate \| — \| approve/);
  await project.expectValidFolder();
  expect(await project.run()).toMatchObject({ kind: "complete", usage: { dispatches: 0 } });
});

test("an approval that was given ahead leaves a person's constraint as it is", async () => {
  const project = createProject({ issue: "## KAIROS Pipeline\n\nEffort: medium\n\n- [x] pm-agent\n", designed: true });
  rmSync(join(project.root, FOLDER), { recursive: true });
  project.write({ [`${FOLDER}/ledger/.keep`]: "" });
  await project.call(["ledger", "add", FEATURE, "constraint", "Only members shelve"]);
  const constraints = [{ row: "C1", status: "dropped" }];
  project.script([by("pm", reports.requirements({ ledgerUpdate: { constraints } }))]);
  expect(await project.run(["manual-qa=no", "requirements=approve"])).toMatchObject({
    kind: "complete",
    stderr: expect.stringContaining("does not cover: C1"),
  });
  expect(project.data("ledger/constraints.md").rows).toMatchObject([{ status: "open" }]);
});

test("a medium feature goes layered with one fix round, through to its documentation", async () => {
  const project = createMediumFeature();
  const stopped = await project.run(MEDIUM_ANSWERS, "--until", "plan");
  expect(stopped, stopped.stderr).toMatchObject({ kind: "incomplete", phase: "plan", exitCode: 1 });
  expect(project.listCalls()).toEqual(["impact-assessment", "pm", "architect"]);
  expect(project.data("01-requirements.md")).toMatchObject({
    riskCounts: { low: 1 },
    risks: [{ disposition: "accept" }],
  });
  expect(project.data("ledger/constraints.md").rows).toMatchObject([{ id: "C1", source: "pm-agent", status: "open" }]);

  const result = await project.call(["run", FEATURE, "--no-judge"], MEDIUM_ANSWERS);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete", exitCode: 0 });
  expect(project.listCalls().filter((call) => call.endsWith(" fix"))).toEqual(["database fix"]);
  expect(project.listCalls().slice(-5).sort()).toEqual([
    "code-reviewer",
    "documentation draft",
    "documentation write",
    "release-planner",
    "test-verifier",
  ]);
  expect(result.stderr).toMatch(/run +test-verifier-agent: .*test/);
  expect(readFile(project.root, "README.md")).toBe("Shelve a packet.\n");
  expect(project.read("_tracking.md")).toContain("| AC-1 | covered |");
  await project.expectValidFolder();
});

test("a triage that finds no defect ends the run", async () => {
  const project = createSmallFix({ turns: [by("bug-triage", reports.triage({ recommendedEntry: "not-a-defect" }))] });
  expect(await project.run([], "--triage")).toMatchObject({ id: "triage" });
  expect(await project.run(["triage=approve"], "--triage")).toMatchObject({
    kind: "complete",
    reason: expect.stringContaining("no defect"),
  });
  expect(project.listCalls()).toEqual(["bug-triage"]);
  project.write({ "issue.md": "# Another fault\n" });
  expect(await project.run([], "--dry-run")).toMatchObject({ feature: "feature_another-fault" });
});

test("git is told to ignore .kairos only when asked, and the file keeps its lines", async () => {
  const project = createSmallFix();
  project.write({ ".gitignore": "junit.xml\r\nlogs" });
  expect(await project.run()).toMatchObject({ id: "gitignore" });
  expect(readFile(project.root, ".gitignore")).toBe("junit.xml\r\nlogs");
  await project.run(["gitignore=add"], "--until", "impact");
  expect(readFile(project.root, ".gitignore")).toBe("junit.xml\r\nlogs\r\n.kairos/\r\n");
});

test("a pipeline picked by hand runs just those agents", async () => {
  const project = createSmallFix({ issue: "", turns: [by("pm", reports.requirements())] });
  const result = await project.run(["areas=change: pick pm", "start=start", "requirements=approve"]);
  expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete" });
  expect(project.listCalls()).toEqual(["pm"]);
  expect(project.data("ledger/run.md")).toMatchObject({ derivation: "off", activeAgents: ["pm-agent"] });
});

test("`decide each step` asks about the agents, and a request for changes goes back with its words", async () => {
  const project = createMediumFeature({ issue: "" });
  expect(await project.run([], "--prompt", "analyze this, decide each step")).toMatchObject({ id: "choose-agents" });
  const answers = [
    "choose-agents=recommended",
    "start=start",
    "requirements=approve",
    "architecture=request-changes: Name the index.",
  ];
  expect(await project.run(answers)).toMatchObject({ id: "architecture" });
  expect(project.calls().at(-1)).toMatchObject({
    Role: "architect-agent",
    prompt: expect.stringContaining("> Name the index."),
  });
});

test("a run that upstream began is taken up at its open gate, and an earlier analysis is handed on", async () => {
  const project = createMediumFeature({ issue: "## KAIROS Pipeline\n\nAnalysis: feature_earlier\n" });
  const settings =
    "effort: medium\nderivation: on\nphase_gates: every_gate\nrun_status: in_progress\nin_flight: []\ngate_pending: 01-requirements.md";
  project.write({
    [`${FOLDER}/ledger/run.md`]: `---\n${settings}\nautonomy: high # kept\n---\n\n# Run Settings\n`,
    [`${FOLDER}/ledger/loops.md`]:
      "# Loops\n\n## Loop State — Review ↔ Implementer\n\nstatus: in_progress\niteration: 2 of 3\nblocking_curr: 4\n",
    [`${FOLDER}/00b-impact.md`]: reports.impact(),
    [`${FOLDER}/01-requirements.md`]: reports.requirements(),
    ".kairos/feature_earlier/02-architecture.md": project.architecture,
  });
  expect(await project.run()).toMatchObject({ id: "requirements" });
  expect(await project.run(["requirements=approve"])).toMatchObject({ id: "architecture" });
  expect(project.listCalls()).toEqual(["architect"]);
  expect(project.calls()[0].prompt).toContain(".kairos/feature_earlier/02-architecture.md");
  expect(project.read("ledger/run.md")).toContain("autonomy: high # kept");
  expect(project.data("ledger/loops.md")).toMatchObject({
    state: null,
    history: ["outcome: interrupted, iteration 2, 4 issue(s) remaining"],
  });

  rmSync(join(project.root, FOLDER, ".gatewright"), { recursive: true });
  expect(await project.run()).toMatchObject({ id: "architecture" });
  expect(project.calls()).toHaveLength(1);
});
