import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readStatus } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { commitAll, git, readFile, writeFiles } from "../support/project.js";
import { createExample, createProject, DOCS, listLabels, next, RUN, run } from "./support/project.js";
import { approve, describeRepository, FIXED, fix, implement, report, VERIFIED, work } from "./support/roles.js";

/** What the controller would do with the result that is there. */
async function readVerdict(root) {
  return (await readStatus({ root })).summary;
}

test("an implementer's result is held against git", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  const start = git(root, "rev-parse", "HEAD");
  const claim = (overrides) => {
    report(dispatch, "DONE", [describeRepository(root, overrides)], VERIFIED);
    return readVerdict(root);
  };
  expect(await claim({})).toContain("is on main, not on kiko/");
  work(root, { "a.js": "1;\n" });
  const middle = git(root, "rev-parse", "HEAD");
  work(root, { "b.js": "2;\n" });

  expect(await claim({ Head: start })).toContain("not at the reported Head");
  expect(await claim({ Head: middle.slice(0, 7) })).toContain("expected a full commit id");
  expect(await claim({ Base: "f".repeat(40) })).toContain("among the ancestors of its Head");
  expect(await claim({ Base: middle })).toContain("so its Base cannot be");
  expect(await claim({ Path: join(root, "elsewhere") })).toMatch(/is not listed.*is not a repository of this project/);
  writeFiles(root, { "forgotten.js": "3;\n" });
  expect(await claim({})).toContain("has uncommitted content (forgotten.js)");
  rmSync(join(root, "forgotten.js"));
  expect(await claim({})).toMatch(/^Adopt/);
  work(root, { [`${DOCS}/spec.md`]: "# Anything goes\n" });
  expect(await claim({})).toContain("spec.md changed");
  expect(await next(root)).toMatchObject({ id: "spec-changed" });
  expect(await next(root, "spec-changed=stop")).toMatchObject({ kind: "incomplete" });
  expect(await next(root, "spec-changed=keep")).toMatchObject({ role: "implementer" });
});

test("a result that ends after any of its lines but the last is not adopted", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  implement(root, dispatch);
  const lines = readFileSync(dispatch.output, "utf8").trimEnd().split("\n");
  for (let count = 0; count < lines.length; count += 1) {
    writeFileSync(dispatch.output, lines.slice(0, count).join("\n"));
    expect(await readVerdict(root), `${count} lines`).toMatch(/^Give up on dispatch/);
  }
});

test("a repository that moved must be listed", async () => {
  const root = await createProject({ ".gitignore": "api/\n" });
  const api = join(root, "api");
  writeFiles(api, { "server.js": "0;\n" });
  git(api, "init", "--quiet", "--initial-branch=main");
  commitAll(api, "Start");
  const dispatch = await next(root);
  commitAll(api, "Slip one in");
  implement(root, dispatch);
  expect(await readVerdict(root)).toContain("Repository api has new commits, but is not listed");
});

test("a reviewer cannot change code and say clean, move Base, or rewrite history", async () => {
  const root = await createProject();
  implement(root, await next(root));
  const implemented = git(root, "rev-parse", "HEAD");
  const dispatch = await next(root);
  work(root, { "app.js": "export const answer = 1;\n" });
  approve(root, dispatch);
  expect(await readVerdict(root)).toContain("changed in a review that says clean: app.js");

  const sections = { Findings: "- F1 | minor | Off by one.", Fix: FIXED };
  report(dispatch, "issues", [describeRepository(root, { Base: implemented })], sections);
  expect(await readVerdict(root)).toContain("has the Base");
  git(root, "reset", "--quiet", "--soft", "main");
  commitAll(root, "Squash");
  report(dispatch, "issues", [describeRepository(root)], sections);
  expect(await readVerdict(root)).toContain("its history was rewritten");
});

test("a rejected result gets one fresh dispatch, which is told why, and then the user is asked", async () => {
  const root = await createProject();
  const lie = (dispatch) => {
    work(root, {});
    report(dispatch, "DONE", [describeRepository(root, { Head: "a".repeat(40) })], VERIFIED);
  };
  lie(await next(root));
  const second = await next(root);
  expect(second.prompt).toContain("not at the reported Head");
  lie(second);
  expect(await next(root)).toMatchObject({ id: "limit", text: expect.stringContaining("not at the reported Head") });
  implement(root, await next(root, "limit=continue"));
  await next(root);
  expect(listLabels(root)).toEqual(["Implement", "Implement", "Implement", "Implementation result", "Review"]);
});

test("an agent that only says RESULT and exits with 0 is not believed, and its leavings are asked about", async () => {
  const agent = 'import { writeFileSync } from "node:fs"; writeFileSync("half.js", "1;"); console.log("RESULT: done");';
  const root = await createExample({ "scripted-agent/agent.js": agent });
  expect(await run(root)).toMatchObject({ id: "dirty-tree", text: expect.stringContaining("half.js") });
  expect(await run(root, "dirty-tree=commit")).toMatchObject({
    id: "limit",
    text: expect.stringContaining("wrote no result"),
  });
  expect(await run(root, "limit=stop")).toMatchObject({ kind: "incomplete" });
  expect(listLabels(root)).toEqual(["Implement", "Implement"]);
});

test.each(["main", "feature"])("what an agent commits on %s stays inside Base..Head", async (branch) => {
  const root = await createProject();
  const start = git(root, "rev-parse", "HEAD");
  const first = await next(root);
  if (branch !== "main") git(root, "switch", "--quiet", "--create", branch);
  writeFiles(root, { "stray.js": "1;\n" });
  commitAll(root, "Work in the wrong place");
  const strayed = git(root, "rev-parse", "HEAD");
  report(first, "DONE", [describeRepository(root, { Base: start })], VERIFIED);

  const second = await next(root);
  expect(second.prompt).toContain(`"Created from: main" and "Base: ${start}"`);
  report(second, "BLOCKED", [], { Remaining: "All of it." });
  expect(await readVerdict(root)).toContain("has new commits, but is not listed");
  work(root, {});
  report(second, "DONE", [describeRepository(root, { Base: strayed })], VERIFIED);
  expect(await readVerdict(root)).toContain("so its Base cannot be");
  report(second, "DONE", [describeRepository(root, { Base: start })], VERIFIED);
  report(await next(root), "clean", [describeRepository(root, { Base: start })]);
  expect(await next(root)).toMatchObject({ id: "land", text: expect.stringContaining("created from main") });
});

test("what an agent writes to progress.md is taken back, and kept aside", async () => {
  const agent = `import { appendFileSync } from "node:fs"; appendFileSync("${RUN}/progress.md", "Complete\\n");`;
  const root = await createExample({ "scripted-agent/agent.js": agent });
  expect(await run(root)).toMatchObject({ id: "limit" });
  expect(listLabels(root)).toEqual(["Implement", "Implement"]);
  const [name] = /\w+(?=\.md)/.exec(readFile(root, `${RUN}/progress.md`));
  expect(readFile(root, `${RUN}.gatewright/logs/${name}.progress.md`)).toContain("Complete");
});

test("DONE with no change to show for it is not adopted, and a fix with none is verified", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  for (const files of [{}, { [`${DOCS}/facts.md`]: "# Facts\n" }]) {
    implement(root, dispatch, files);
    expect(await readVerdict(root)).toContain("no file outside .kiko differs");
  }
  implement(root, dispatch);
  fix(root, await next(root), {});
  expect(await next(root, "land=merge")).toMatchObject({ role: "reviewer" });
});

const append = (root, ...lines) => appendFileSync(join(root, RUN, "progress.md"), `${lines.join("\n")}\n`);

test.each([
  ["Complete"],
  ["Implementation result — results/NAME.md", "Complete"],
  ["Implementation result — results/NAME.md", "Risk acceptance — DECISION1"],
  ["Implementation result — results/NAME.md", "Review — dispatch/0a.md", "Review result — results/0a.md"],
  ["All done!"],
])("a host's implementer that adds to progress.md skips no review: %s, %s", async (...lines) => {
  const root = await createProject();
  const dispatch = await next(root);
  implement(root, dispatch);
  append(root, ...lines.map((line) => line.replace("NAME.md", basename(dispatch.output))));
  expect((await readStatus({ root })).state).not.toBe("complete");
  expect(await next(root, "land=merge")).toMatchObject({ role: "reviewer" });
  expect(listLabels(root)).toEqual(["Implement", "Implementation result", "Review"]);
});

test("a reviewer cannot adopt its own result, rewrite an earlier one, or skip the landing", async () => {
  const root = await createProject();
  const first = await next(root);
  implement(root, first);
  const original = readFileSync(first.output, "utf8");
  const second = await next(root);
  fix(root, second);
  // With this Head, the fix would seem to have changed nothing.
  report(first, "DONE", [describeRepository(root)], VERIFIED);
  const third = await next(root, "land=merge");
  expect([third.role, readFileSync(first.output, "utf8")]).toEqual(["reviewer", original]);

  approve(root, third);
  append(root, `Review result — results/${basename(third.output)}`, "Complete");
  expect(await next(root)).toMatchObject({ id: "land" });
});

test("where kiko's own prompts went on with a run, their records stand if the results and git bear them out", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  implement(root, dispatch);
  writeFiles(root, { [`${RUN}/dispatch/0a.md`]: "Role: reviewer\n" });
  approve(root, { output: join(root, RUN, "results/0a.md") });
  append(root, `Implementation result — results/${basename(dispatch.output)}`);
  append(root, "Review — dispatch/0a.md", "Review result — results/0a.md");
  expect(await next(root)).toMatchObject({ id: "land", text: expect.stringContaining("did not dispatch the last") });
  git(root, "branch", "--force", "main");
  append(root, "Complete");
  expect(await next(root)).toMatchObject({ kind: "complete", landing: null });
});
