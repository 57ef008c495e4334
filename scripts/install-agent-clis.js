// Installs the agent CLIs that test/external drives into .tools/agent-clis. They take about 1.3 GB.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PINS = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@google/gemini-cli@0.72.0",
  "opencode-ai@1.19.5",
];

const folder = fileURLToPath(new URL("../.tools/agent-clis", import.meta.url));
const stamp = join(folder, "installed.txt");

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== PINS.join("\n")) {
  execFileSync("npm", ["install", "--prefix", folder, "--no-save", "--ignore-scripts", ...PINS], { stdio: "inherit" });
  writeFileSync(stamp, PINS.join("\n"));
}
