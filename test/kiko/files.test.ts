import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { validatePaths } from "@gatewright/artifacts/node";
import { checkWorkspace, setUpWorkspace, takeNextStep } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { createFolder, createRepo, git, readFile, writeFiles } from "../support/project.js";
import { createProject, DOCS, next, RUN, SLUG } from "./support/project.js";
import { implement } from "./support/roles.js";

test("setup keeps what is there, puts its ignore rules last, and is safe to repeat", async () => {
  const root = createRepo();
  writeFiles(root, {
    ".kiko/.gitignore": "/TODO.md\r\nmine\r\n# kiko: local run state, never committed\r\n/notes/\r\n",
    ".kiko/TODO.md": "- [ ] Mine\n",
  });
  expect(() => checkWorkspace({ root })).toThrow(expect.objectContaining({ exitCode: 3 }));
  await setUpWorkspace({ root });
  expect(readFile(root, ".kiko/.gitignore")).toMatch(
    /^mine\r\n# kiko: managed local state; keep this block last\r\n\/TODO.md\r\n\/.implement\/\r\n\/.gitignore\r\n$/,
  );
  expect(readFile(root, ".kiko/TODO.md")).toBe("- [ ] Mine\n");
  expect(git(root, "status", "--porcelain")).toBe("");
  expect(checkWorkspace({ root }).path).toBe(join(root, ".kiko"));
  expect(await setUpWorkspace({ root })).toMatchObject({ written: [], warnings: [] });
});

test("a managed path of the wrong type is a failure, not missing setup", async () => {
  const root = createFolder({ ".kiko/docs": "a file" });
  expect(() => checkWorkspace({ root })).toThrow(expect.objectContaining({ code: "invalid-workspace", exitCode: 2 }));
  await expect(setUpWorkspace({ root })).rejects.toMatchObject({ code: "invalid-workspace" });
});

test("a spec is found by name or path, and only directly under docs", async () => {
  const root = await createProject({ ".kiko/docs/topic/spec.md": "# Topic\n", "other/2026-01-01-a/spec.md": "# A\n" });
  const plan = (spec, cwd = root) => takeNextStep({ cwd, spec, controls: { dryRun: true } });
  for (const spec of [SLUG, `${DOCS}/`, `${DOCS}/spec.md`]) expect(await plan(spec)).toMatchObject({ spec: SLUG });
  expect(await plan(join(root, DOCS), createFolder())).toMatchObject({ spec: SLUG });
  await expect(plan(undefined)).rejects.toMatchObject({ hint: `Specs: ${SLUG}, topic` });
  await expect(plan("topic")).rejects.toMatchObject({ code: "invalid-spec-folder" });
  await expect(plan("other/2026-01-01-a")).rejects.toThrow("is not a folder directly under");
});

test("a run's files are valid, and are checked against each other", async () => {
  const root = await createProject();
  implement(root, await next(root));
  const { manifest } = await next(root);
  const { files, diagnostics } = await validatePaths([join(root, ".kiko")]);
  expect(diagnostics).toEqual([]);
  expect(new Set(files.map(({ artifactKind }) => artifactKind))).toEqual(
    new Set(["spec", "facts", "kiko-decisions", "progress", "manifest", "implementation-result"]),
  );

  rmSync(manifest);
  writeFiles(root, {
    [`${DOCS}/facts.md`]: "- FACT1 [user] So. — bears on: DECISION9, R9\n",
    [`${RUN}/progress.md`]: `${readFile(root, `${RUN}/progress.md`)}Spec amendment — DECISION8\n`,
  });
  const found = (await validatePaths([join(root, ".kiko")])).diagnostics;
  expect(found.map(({ severity, found }) => `${severity} ${found}`).sort()).toEqual([
    "error DECISION8",
    "error DECISION9",
    `error dispatch/${basename(manifest)}`,
    "warning R9",
  ]);
});
