// Runs the commands that agents call most on copies of the examples, and keeps the bytecode that V8 made for them.
// A later start then skips compiling, which is about two fifths of its time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PLAIN_GIT } from "../scripts/commit-folder.js";
import { copyDurations } from "../scripts/copy-durations.js";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { ROOT } from "./entries.js";

warmUp(copyToolshed, [
  ["artifacts", "validate", ".kairos"],
  ["derive", FEATURE, "--issue", "issue.md"],
  ["ledger", "add", FEATURE, "question", "Who may extend a loan?"],
  ["lead", "plan", FEATURE],
]);
warmUp(copyDurations, [
  ["kiko", "setup"],
  ["kiko", "next"],
  // The second call finds the dispatch still out, which is another path.
  ["kiko", "next"],
]);

function warmUp(copyExample, commands) {
  const cwd = mkdtempSync(join(tmpdir(), "gatewright-build-"));
  try {
    copyExample(cwd);
    for (const args of commands) {
      const program = ["--require", `${ROOT}tools/save-bytecode.cjs`, `${ROOT}bin/gatewright.js`];
      const { status, stderr } = spawnSync(process.execPath, [...program, ...args], { cwd, env: PLAIN_GIT });
      // The cache only saves time, so a command that fails here must not fail an install.
      if (status !== 0) console.warn(`gatewright ${args.join(" ")} exited with ${status}: ${stderr}`);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
