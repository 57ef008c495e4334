import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { newArtifact } from "@gatewright/artifacts";
import { readStatus, runSpec, takeNextStep } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { commitAll, createFolder, git, writeFiles } from "../support/project.js";
import { createProject, DOCS, listLabels, next, RUN, run } from "./support/project.js";
import { approve, implement } from "./support/roles.js";

test.each([
  ["an empty spec", "\n"],
  ["an unfilled skeleton", newArtifact("spec")],
])("no agent is sent to build %s", async (_, spec) => {
  const root = await createProject({ [`${DOCS}/spec.md`]: spec });
  expect(await next(root)).toMatchObject({ kind: "incomplete", cause: expect.stringContaining("what to build") });
  expect(existsSync(join(root, RUN))).toBe(false);
});

test("a dispatch that found no program is still to be sent", async () => {
  const root = await createProject({ "gatewright.yaml": "agent: { use: command, command: [no-such-agent] }\n" });
  await expect(run(root)).rejects.toMatchObject({ code: "agent-not-found" });
  expect(await readStatus({ root })).toMatchObject({ summary: "Dispatch the implementer" });
  expect(await next(root)).toMatchObject({ role: "implementer" });
  expect(listLabels(root)).toEqual(["Implement"]);
});

test("after Ctrl-C the user may choose another branch to start from, and is shown it", async () => {
  const agent = 'agent: { use: command, command: [node, -e, "console.log(1); setInterval(() => {}, 1000)"] }\n';
  const root = await createProject({ "gatewright.yaml": agent });
  const startAndInterrupt = async () => {
    const [stopper, notes] = [new AbortController(), []];
    const controls = {
      signal: stopper.signal,
      onProgress: (note) => notes.push(note),
      onActivity: () => stopper.abort(),
    };
    await expect(runSpec({ root, controls })).rejects.toMatchObject({ code: "interrupted" });
    return notes.join("\n");
  };
  expect(await startAndInterrupt()).toContain("Repository .: main at");
  git(root, "switch", "--quiet", "--create", "release");
  expect(await startAndInterrupt()).toContain("Repository .: release at");
  expect((await next(root)).prompt).not.toContain("Created from: main");
});

test("a copy of a project does not go on with the original's repositories", async () => {
  const [root, copy] = [await createProject(), createFolder()];
  implement(root, await next(root));
  approve(root, await next(root));
  await next(root);
  cpSync(root, copy, { recursive: true });
  expect(await next(copy, "land=merge")).toMatchObject({
    kind: "incomplete",
    cause: expect.stringContaining(`lists ${root}, which is not a repository of the project at ${copy}`),
  });
});

test("in one folder of a larger repository, a role may report that repository by the project's path", async () => {
  const repository = await createProject();
  const root = join(repository, "app");
  mkdirSync(root);
  renameSync(join(repository, ".kiko"), join(root, ".kiko"));
  commitAll(repository, "Move");
  implement(root, await next(root));
  approve(root, await next(root));
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete", repositories: [{ path: repository }] });
});

test("`commit` takes in only the files that the question named, and it names them all", async () => {
  const root = await createProject({ ".env": "KEY=changeme\n" });
  const notes = Array.from({ length: 30 }, (_, index) => `notes/${index}.txt`);
  writeFiles(root, {
    ...Object.fromEntries(notes.map((file) => [file, ""])),
    ".gitignore": ".env\n",
    ".env": "KEY=mine",
  });
  git(root, "rm", "--quiet", "--cached", ".env");
  const { text } = await next(root);
  for (const file of notes) expect(text).toContain(file);

  writeFiles(root, { "server.key": "Made after the question." });
  expect(await next(root, "dirty-tree=commit")).toMatchObject({ text: expect.stringContaining("server.key") });
  rmSync(join(root, "server.key"));
  expect(await next(root, "dirty-tree=commit")).toMatchObject({ kind: "dispatch" });
  expect(git(root, "ls-files", ".env", "server.key", "notes/29.txt")).toBe("notes/29.txt");
});

test("a file that appears while the question is on the terminal gets a question of its own", async () => {
  const root = await createProject();
  writeFiles(root, { "notes.txt": "" });
  const ask = async ({ text }) => {
    writeFiles(root, { "server.key": "" });
    return text.includes("server.key") ? undefined : { option: "commit" };
  };
  expect(await takeNextStep({ root, controls: { ask } })).toMatchObject({ id: "dirty-tree" });
  expect(git(root, "log", "--format=%s")).toBe("Start");
});

test("the user is shown how far the starting branch is from its upstream", async () => {
  const root = await createProject();
  git(root, "branch", "theirs");
  git(root, "branch", "--set-upstream-to=theirs");
  commitAll(root, "Mine");
  const notes = [];
  await takeNextStep({ root, controls: { onProgress: (note) => notes.push(note) } });
  expect(notes).toContainEqual(expect.stringMatching(/^Repository \.: main at \w+, 1 ahead, 0 behind theirs$/));
});

test("a role that answers ERROR gets one successor, and the user hears its words", async () => {
  const root = await createProject({
    "gatewright.yaml": "agent: { use: command, command: [echo, 'ERROR: no Facts'] }",
  });
  expect(await run(root)).toMatchObject({ id: "limit", text: expect.stringContaining("ERROR: no Facts") });
  expect(listLabels(root)).toEqual(["Implement", "Implement"]);
});
