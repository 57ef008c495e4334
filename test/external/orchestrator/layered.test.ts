// Long stories of Layered Mode. They need only Node, and are here for what they cost.
import { expect, test } from "vitest";
import { by, createProject, FOLDER, playLayers } from "../../orchestrator/support/project.js";
import { codeReview, row } from "../../orchestrator/support/reports.js";
import { createMediumFeature, MEDIUM_ANSWERS } from "../../orchestrator/support/stories.js";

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
