import { expect, test } from "vitest";
import { readFile } from "../support/project.js";
import { by, createProject, FEATURE, FOLDER } from "./support/project.js";
import * as reports from "./support/reports.js";
import { createSlicedFeature, SLICE_ANSWERS } from "./support/stories.js";

test("two slices go through two runs, and the clean-up deletes only the working files", async () => {
  const project = createSlicedFeature();
  const question = await project.run(SLICE_ANSWERS);
  expect(question, JSON.stringify(question)).toMatchObject({ id: "cleanup", recommended: "keep" });
  expect(question.text).toContain("A later run would need them, for: S2.");
  expect(project.read("_tracking.md")).toMatch(
    /\*\*Run:\*\* complete[\s\S]*\| AC-2 \| later \| S2 \|[\s\S]*## Files Changed/,
  );
  expect(project.data("05-test-verification.md")).toMatchObject({ status: "READY", convergenceSignal: { acGaps: 0 } });
  expect(await project.run(["cleanup=keep"])).toMatchObject({
    kind: "complete",
    usage: { dispatches: 6 },
    checks: [expect.any(String), expect.stringContaining("0 mismatched")],
  });
  const first = project.files();
  expect((await project.run()).reason).toContain(
    "Slices that are left: S2. For another run, give a new --prompt, or --answer new-run=2",
  );
  expect(project.files()).toEqual(first);

  const answers = ["new-run=2", ...SLICE_ANSWERS, "cleanup=delete"];
  const second = await project.run(answers);
  expect(second, JSON.stringify(second)).toMatchObject({ kind: "complete", usage: { dispatches: 5 } });
  expect(project.read("runs/run-1/03-implementation.md")).toBe(first["03-implementation.md"]);
  expect(project.data("ledger/run.md")).toMatchObject({ run: 2, scope: "S2 — listing", earlierRuns: ["run-1"] });
  expect(project.read("_tracking.md")).toMatch(/AC-1 \| covered \| S1, in an earlier run \|\n\| AC-2 \| covered/);
  expect(Object.keys(project.files()).filter((name) => !name.includes("/"))).toEqual(["_tracking.md", "_usage.md"]);
  expect(readFile(project.root, `docs/qa-plans/${FEATURE}.md`).match(/^## .*/gm)).toEqual([
    `## ${FEATURE}`,
    `## ${FEATURE}, run 2`,
  ]);
  await project.expectValidFolder();

  const last = project.files();
  project.replace("src/app.js", "app.get", "app.put");
  expect(await project.run(answers)).toMatchObject({
    reason: expect.stringContaining("nothing ran. The code has changed"),
  });
  expect(project.files()).toEqual(last);
});

test("a new prompt starts a second run, which keeps the ledger and the criteria's ids", async () => {
  const project = createProject({ designed: true, issue: "## KAIROS Pipeline\n\n- [x] pm-agent\n" });
  project.write({ [`${FOLDER}/ledger/run.md`]: "---\nrun_status: complete\nareas: all\n---\n\n# Run Settings\n" });
  const ledger = project.read("ledger/constraints.md");
  const asCriterion = (id) => reports.requirements({ criteria: [{ id, text: "Labels show the variety" }] });
  project.script([
    by("pm", asCriterion("AC-2"), { says: "AC-1 meant something else in an earlier run" }),
    by("pm", asCriterion("AC-1"), { first_new_criterion: "AC-2", says: "runs/run-1/01-requirements.md" }),
  ]);
  expect(await project.run([], "--prompt", "Print labels too")).toMatchObject({ id: "requirements" });
  expect(await project.run(["requirements=approve"], "--prompt", "Print them")).toMatchObject({ kind: "complete" });
  expect(project.data("01-requirements.md").criteria).toMatchObject([{ id: "AC-2" }]);
  expect([project.read("ledger/constraints.md"), project.has("02-architecture.md")]).toEqual([ledger, false]);
  for (const prompt of ["Print labels too", "Print them"])
    expect(await project.run([], "--prompt", prompt)).toMatchObject({ id: "remaining-areas" });
  expect(project.has("runs/run-2")).toBe(false);
});
