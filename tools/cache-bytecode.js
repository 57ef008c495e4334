// Runs the commands that agents call most on copies of the examples, and keeps the bytecode that V8 made for them.
// A later start then skips compiling, which is about two fifths of its time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PLAIN_GIT } from "../scripts/commit-folder.js";
import { copyDurations } from "../scripts/copy-durations.js";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { ROOT } from "./entries.js";

/** The exit codes of a command that did its work. */
const ANSWERS = [0, 1, 4];

warmUp(copyToolshed, [
  ["artifacts", "validate", ".kairos"],
  ["derive", FEATURE, "--issue", "issue.md"],
  ["ledger", "add", FEATURE, "question", "Who may extend a loan?"],
  ["lead", "plan", FEATURE],
]);
warmUp(copyWithoutPrograms, [
  ["lead", "plan", FEATURE],
  ["lead", "verify", FEATURE],
]);
warmUp(copyDurations, [
  ["kiko", "setup"],
  ["kiko", "next"],
  // The second call finds the dispatch still out, which is another path.
  ["kiko", "next"],
]);

/** A build starts no app, no test runner and no database. */
function copyWithoutPrograms(cwd) {
  copyToolshed(cwd);
  rmSync(join(cwd, "migrations"), { recursive: true });
  writeFileSync(
    join(cwd, "gatewright.yaml"),
    "layers: { backend: src/**, frontend: web/** }\ntest: { command: exit 1 }\n",
  );
}

function warmUp(copyExample, commands) {
  const cwd = mkdtempSync(join(tmpdir(), "gatewright-build-"));
  try {
    copyExample(cwd);
    for (const args of commands) {
      const program = ["--require", `${ROOT}tools/save-bytecode.cjs`, `${ROOT}bin/gatewright.js`];
      const { status, stderr } = spawnSync(process.execPath, [...program, ...args], { cwd, env: PLAIN_GIT });
      // The cache only saves time, so a command that fails here must not fail an install.
      if (!ANSWERS.includes(status)) console.warn(`gatewright ${args.join(" ")} exited with ${status}: ${stderr}`);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
