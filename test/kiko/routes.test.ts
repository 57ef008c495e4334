import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listSpecStandings, readStatus, takeNextStep } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { commitAll, git, readFile, writeFiles } from "../support/project.js";
import { BRANCH, createProject, DOCS, listLabels, next, RUN, run, SLUG } from "./support/project.js";
import {
  approve,
  block,
  describeRepository,
  FIXED,
  fix,
  implement,
  readManifest,
  renderResult,
  report,
  VERIFIED,
  work,
} from "./support/roles.js";

test("a host takes a spec through a fix and a clean review, in kiko's formats", async () => {
  const root = await createProject();
  const first = await next(root);
  expect(readFileSync(first.manifest, "utf8")).toBe(
    `Role: implementer\nBranch: ${BRANCH}\nSpec: ${root}/${DOCS}/spec.md\nFacts: ${root}/${DOCS}/facts.md\nOutput: ${first.output}\n`,
  );
  expect(first.prompt.split("\n")).toContain(first.manifest);
  expect(await next(root)).toEqual(first);

  implement(root, first);
  const second = await next(root);
  expect(readManifest(second)).toMatchObject({
    Role: "reviewer",
    "Prior result": first.output,
    "First finding ID": "F1",
  });
  fix(root, second);
  const third = await next(root);
  expect(readManifest(third)).toMatchObject({ "Prior result": second.output, "First finding ID": "F2" });
  approve(root, third);

  expect(await next(root)).toMatchObject({ kind: "question", id: "land", options: ["merge", "push", "pr", "keep"] });
  expect(await next(root, "land=keep")).toMatchObject({ kind: "complete", landing: "keep", findings: 1 });
  const [a, b, c] = [first, second, third].map(({ output }) => output.split("/").at(-1));
  expect(readFile(root, `${RUN}/progress.md`).split("\n")).toEqual([
    ...[`Implement — dispatch/${a}`, `Implementation result — results/${a}`],
    ...[`Review — dispatch/${b}`, `Review+fix result — results/${b}`],
    ...[`Review — dispatch/${c}`, `Review result — results/${c}`, "Complete", ""],
  ]);
  expect(readdirSync(join(root, RUN)).sort()).toEqual(["dispatch", "progress.md", "results"]);
  expect(await run(root)).toMatchObject({ kind: "complete" });
});

test("a fix to a comment needs no second review", async () => {
  const root = await createProject();
  implement(root, await next(root));
  fix(root, await next(root), { "app.js": "// The answer.\nexport const answer = 0;\n" });
  expect(await next(root)).toMatchObject({ id: "land" });
});

test("a fix in a repository that the prior result does not list is measured from its Base", async () => {
  const root = await createProject({ ".gitignore": "api/\n" });
  const api = join(root, "api");
  writeFiles(api, { "server.js": "0;\n" });
  git(api, "init", "--quiet", "--initial-branch=main");
  commitAll(api, "Start");
  implement(root, await next(root));
  const dispatch = await next(root);
  work(root, { "guide.md": "Harmless.\n" });
  work(api, { "server.js": "1;\n" });
  const blocks = [root, api].map((path) => describeRepository(path));
  report(dispatch, "issues", blocks, { Findings: "- F1 | minor | Off by one.", Fix: FIXED });
  expect(readManifest(await next(root))).toMatchObject({ Role: "reviewer", "Prior result": dispatch.output });
});

test("the third fix reaches the gate, and an accepted risk is a committed decision", async () => {
  const root = await createProject();
  implement(root, await next(root));
  for (let round = 0; round < 3; round += 1) fix(root, await next(root));
  expect(await next(root, "finding-gate=incomplete")).toMatchObject({ kind: "incomplete" });
  fix(root, await next(root, "finding-gate=fix-again"));
  expect(await next(root)).toMatchObject({ id: "finding-gate", text: expect.stringContaining("F4 (minor)") });

  const done = await next(root, "finding-gate=accept-risk: it ships today", "land=merge");
  expect(done).toMatchObject({ kind: "complete", acceptedRisks: ["DECISION4"] });
  expect(listLabels(root).slice(-2)).toEqual(["Risk acceptance", "Complete"]);
  expect(git(root, "show", `main:${DOCS}/decisions.md`)).toMatch(
    /^- DECISION4 \[user\] .*F4 \(minor\): It is off by one\.\n {2}.*unverified\.\n {2}.*it ships today$/m,
  );
  expect(git(root, "show", "--name-only", "--format=")).toBe(`${DOCS}/decisions.md`);
});

test("a blocked attempt gets one fresh successor, and then the user is asked", async () => {
  const root = await createProject();
  const first = await next(root);
  block(root, first);
  const second = await next(root);
  expect(second).toMatchObject({ role: "implementer", resume: null });
  expect(readManifest(second)["Prior result"]).toBe(first.output);
  block(root, second);
  expect(await next(root, "blocked-attempt=not-now")).toMatchObject({ kind: "incomplete" });
  expect(await readStatus({ root })).toMatchObject({ state: "waiting", question: { id: "blocked-attempt" } });
  const third = await next(root, "blocked-attempt=continue: try a regular expression");
  expect(third).toMatchObject({ resume: null, prompt: expect.stringContaining("try a regular expression") });
});

test("a spec issue goes ahead of a blocker, and its rejection outlives a failed dispatch", async () => {
  const root = await createProject();
  const first = await next(root);
  block(root, first, { "Spec issue": "R1 and R2 clash.", "External blocker": "The registry is down." });
  expect(await next(root)).toMatchObject({ id: "spec-issue" });
  const second = await next(root, "spec-issue=reject");
  expect(second.resume).toBe(first.manifest);
  expect(await next(root)).toEqual(second);
  const third = await takeNextStep({ root, failed: true });
  expect(third.manifest).not.toBe(second.manifest);
  expect(readManifest(third)["Prior disposition"]).toBe("spec-issue-rejected");

  block(root, third, { "External blocker": "The registry is down." });
  expect(readManifest(await next(root, "external-blocker=cleared"))).not.toHaveProperty("Prior disposition");
});

test("uncommitted content in any repository is settled before the first dispatch", async () => {
  const root = await createProject({ ".gitignore": "vendor/\n" });
  const nested = join(root, "vendor/lib");
  writeFiles(root, { "notes.txt": "mine\n", "vendor/lib/a b.txt": "theirs\n" });
  git(nested, "init", "--quiet", "--initial-branch=main");
  const question = await next(root, "dirty-tree=retry");
  expect(question).toMatchObject({
    id: "dirty-tree",
    text: expect.stringMatching(/notes\.txt.*vendor\/lib.*a b\.txt/s),
  });
  expect(await next(root, "dirty-tree=stop")).toMatchObject({ kind: "incomplete" });
  expect(listLabels(root)).toEqual([]);

  const { repositories } = await next(root, "dirty-tree=commit");
  expect(repositories.map(({ path, branch }) => [path, branch])).toEqual([
    [root, "main"],
    [nested, "main"],
  ]);
  expect([root, nested].map((path) => git(path, "status", "--porcelain"))).toEqual(["", ""]);
});

test("the facts.md that a run creates is not held against the user", async () => {
  const root = await createProject();
  rmSync(join(root, DOCS, "facts.md"));
  commitAll(root, "Drop the facts");
  expect(await next(root)).toMatchObject({ kind: "dispatch" });
  expect(readFile(root, `${DOCS}/facts.md`)).toBe(`# Facts — ${SLUG}\n`);
});

test("a run that kiko's own prompts began is resumed, and its line ends are kept", async () => {
  const root = await createProject();
  work(root, { "app.js": "export {};\n" });
  const begun = "Implement — dispatch/0a.md\r\nImplement — dispatch/1b.md\r\n";
  const result = renderResult("Implementation", "DONE", [describeRepository(root)], VERIFIED);
  writeFiles(root, { [`${RUN}/progress.md`]: begun, [`${RUN}/results/1b.md`]: result.replaceAll("\n", "\r\n") });
  approve(root, await next(root));
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
  expect(readFile(root, `${RUN}/progress.md`)).toMatch(
    new RegExp(`^${begun}Implementation result — results/1b.md\r\n`),
  );
  expect(git(root, "branch", "--format=%(refname:short)")).toBe("main");
});

test("a line of progress.md that cannot be read stops that run, and hides no other spec", async () => {
  const root = await createProject({ ".kiko/docs/2026-04-01-other/spec.md": "# Other\n" });
  writeFiles(root, { [`${RUN}/progress.md`]: "Implement — dispatch/0a.md\nPhase P1: begun\n" });
  await expect(takeNextStep({ root, spec: SLUG })).rejects.toThrow(/progress\.md:2:/);
  expect(await listSpecStandings({ root })).toMatchObject([
    { spec: SLUG, state: "invalid" },
    { state: "not-started", next: "kiko run 2026-04-01-other" },
  ]);
});

test("a project replaces a role's contract, and keeps the result's form", async () => {
  const root = await createProject({ ".kiko/roles/implementer.md": "Write it in rhyme.\n" });
  const { prompt } = await next(root);
  expect(prompt).toMatch(/Write it in rhyme\..*# Implementation Result/s);
  expect(prompt).not.toContain("You are the implementer");
});

test("a dry run writes nothing, and running repairs nothing", async () => {
  const root = await createProject();
  expect(await takeNextStep({ root, controls: { dryRun: true } })).toMatchObject({ kind: "dry-run" });
  expect(readdirSync(join(root, ".kiko/.implement"))).toEqual([]);
  await expect(run(root)).rejects.toMatchObject({ code: "agent-not-configured", exitCode: 3 });
  rmSync(join(root, ".kiko/TODO.md"));
  await expect(next(root)).rejects.toMatchObject({ code: "kiko-not-set-up", exitCode: 3 });
  expect(existsSync(join(root, ".kiko/TODO.md"))).toBe(false);
});
