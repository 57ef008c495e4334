import { cpSync } from "node:fs";
import { join } from "node:path";
import { runSpec, setUpWorkspace, takeNextStep } from "@gatewright/kiko";
import { vi } from "vitest";
import { GIT_ENV, REPO_ROOT } from "../../support/cli.js";
import { commitAll, createFolder, EMPTY_REPOSITORY, readFile, writeFiles } from "../../support/project.js";

export const SLUG = "2026-03-02-parse-duration";
export const BRANCH = `kiko/${SLUG}`;
export const DOCS = `.kiko/docs/${SLUG}`;
export const RUN = `.kiko/.implement/${SLUG}`;

/** A committed copy of examples/durations, set up for kiko. `files` are written over it. */
export async function createExample(files = {}) {
  for (const [name, value] of Object.entries(GIT_ENV)) vi.stubEnv(name, value);
  const root = createFolder(EMPTY_REPOSITORY);
  cpSync(join(REPO_ROOT, "examples/durations"), root, { recursive: true });
  writeFiles(root, files);
  commitAll(root, "Start");
  await setUpWorkspace({ root });
  return root;
}

/** The same with no tests and no agent, for a test that is the host. */
export function createProject(files = {}) {
  return createExample({ "gatewright.yaml": "", ...files });
}

export function next(root, ...answers) {
  return takeNextStep({ root, controls: { answers } });
}

export function run(root, ...answers) {
  return runSpec({ root, controls: { answers } });
}

/** The labels of progress.md. */
export function listLabels(root) {
  const lines = readFile(root, `${RUN}/progress.md`).split(/\r?\n/).filter(Boolean);
  return lines.map((line) => line.split(" — ")[0]);
}
