// Runs the commands that the manual shows, in copies of the examples. Needs bash, and jq, which .ci/run installs.
import { chmodSync, cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { copyDurations } from "../../scripts/copy-durations.js";
import { copyToolshed, FEATURE } from "../../scripts/copy-toolshed.js";
import { listBlocks, PAGES } from "../docs/pages.js";
import { CLI, GIT_ENV, REPO_ROOT } from "../support/cli.js";
import { createFolder, git, readFile, writeFiles } from "../support/project.js";

const PROGRAMS = {
  // 1 and 4 are answers. Any other exit code means that the page is wrong.
  gatewright: `node "${CLI}" "$@"; code=$?; [ $code = 1 ] || [ $code = 4 ] || exit $code`,
  npx: '[ "$1" = --no ] && shift; exec "$@"',
  // The machine's own clients must never be reached.
  ...Object.fromEntries(["claude", "codex", "gh", "glab", "jira"].map((name) => [name, "exit 127"])),
};
const SILENT_AGENT = `printf 'agent: { use: command, command: [node, -e, "0"] }\\n' >> gatewright.yaml; git commit -qam Agent`;
const PULL_REQUEST = `mkdir docs feature-reports; cp .kairos/${FEATURE}/02-architecture.md docs/contracts.md
git add docs; git commit -qm Contracts; git update-ref refs/remotes/origin/main HEAD; gatewright lead plan issue-12`;
/** What the CI hosts set, and the variable of the job's loop. */
const JOB_ENV = {
  GITHUB_BASE_REF: "main",
  GITHUB_STEP_SUMMARY: "/dev/null",
  CI_MERGE_REQUEST_DIFF_BASE_SHA: "origin/main",
  feature: FEATURE,
};

/** What a page takes for granted: the example to copy, and the shell lines to run first. */
const SCENES = {
  "docs/tutorial.md": [(root) => symlinkSync(`${REPO_ROOT}examples/toolshed/node_modules`, `${root}/node_modules`), ""],
  "docs/agents.md": [copyDurations, "gatewright kiko setup"],
  "docs/kiko.md": [copyDurations, ""],
  "examples/durations/README.md": [
    (root) => cpSync(`${REPO_ROOT}examples/durations`, `${root}/examples/durations`, { recursive: true }),
    "",
  ],
  "docs/ci.md": [copyToolshed, PULL_REQUEST],
  "docs/derive.md": [copyToolshed, "git remote add origin https://gitlab.invalid/team/tools"],
  "docs/kairos.md": [copyToolshed, SILENT_AGENT],
  "docs/report.md": [copyToolshed, "gatewright lead plan issue-12"],
  "packages/kiko/README.md": [copyDurations, ""],
  "packages/orchestrator/README.md": [copyToolshed, SILENT_AGENT],
};

function runScript(cwd, script, options) {
  const bin = createFolder(
    Object.fromEntries(Object.entries(PROGRAMS).map(([name, line]) => [name, `#!/bin/sh\n${line}\n`])),
  );
  for (const name of Object.keys(PROGRAMS)) chmodSync(join(bin, name), 0o755);
  const PATH = [bin, `${REPO_ROOT}.tools/trackers/bin`, process.env.PATH].join(":");
  const env = { ...GIT_ENV, ...JOB_ENV, PATH, HOME: createFolder(), TMPDIR: createFolder() };
  return execa("bash", ["-eo", "pipefail", "-c", script], { cwd, env, extendEnv: false, input: "", ...options });
}

/** Installing, building and testing have tests of their own. */
function listScripts(text) {
  const inJobs = listBlocks(text, "yaml").map((job) => job.match(/npx --no gatewright .*/g)?.join("\n") ?? "");
  const scripts = [...listBlocks(text, "sh"), ...inJobs].map((code) => code.replaceAll(/^(npm|node scripts).*/gm, ""));
  return scripts.some((code) => code.includes("gatewright")) ? scripts.filter((code) => code.trim() !== "") : [];
}

describe("the commands of", () => {
  it.each(Object.keys(PAGES).filter((page) => listScripts(PAGES[page]).length > 0))("%s run", async (page) => {
    const [copyExample, before] = SCENES[page] ?? [copyToolshed, ""];
    const root = createFolder();
    copyExample(root);
    await runScript(root, before);
    for (const script of listScripts(PAGES[page])) {
      const { stdout } = await runScript(root, script.replaceAll(" SPEC", " 2026-03-02-parse-duration"));
      const promised = [...script.matchAll(/^# → (.*)/gm)].map(([, line]) => line);
      expect(stdout.split("\n"), script).toEqual(expect.arrayContaining(promised));
    }
  });
});

it("npm start prints the README's transcript, and leaves the checkout as it was", async () => {
  const before = git(REPO_ROOT, "status", "--porcelain");
  const { stdout } = await execa("npm", ["start"], { cwd: REPO_ROOT });
  const [transcript] = listBlocks(PAGES["README.md"], "console");
  for (const piece of transcript.split(/…|\n/)) expect(stdout).toContain(piece.trim());
  expect(stdout).toContain("Verdict: pass (close");
  expect(git(REPO_ROOT, "status", "--porcelain")).toBe(before);
});

it("the hook exits 2 with the diagnostics for a broken artifact, and 0 for any other file", async () => {
  const { hooks } = JSON.parse(readFile(REPO_ROOT, "packages/cli/templates/hook.json"));
  const script = `npx() { node "${CLI}" "\${@:3}"; }; ${hooks.PostToolUse[0].hooks[0].command}`;
  const root = createFolder();
  copyToolshed(root);
  const afterWriting = (path) =>
    runScript(root, script, { input: JSON.stringify({ tool_input: { file_path: join(root, path) } }), reject: false });
  const impact = `.kairos/${FEATURE}/00b-impact.md`;

  expect(await afterWriting(impact)).toMatchObject({ exitCode: 0 });
  writeFiles(root, { [impact]: readFile(root, impact).replace(/^size: .*/m, "size: huge") });
  expect(await afterWriting(impact)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("huge") });
  writeFiles(root, { [`.kairos/${FEATURE}/_tracking.md`]: "# Tracking\n" });
  expect(await afterWriting(`.kairos/${FEATURE}/_tracking.md`)).toMatchObject({ exitCode: 0 });
  expect(await afterWriting("src/server.js")).toMatchObject({ exitCode: 0 });
});
