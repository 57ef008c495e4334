// The commands that an agent calls most, beside a bare Node and beside OpenSpec's validator.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyDurations } from "../scripts/copy-durations.js";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, reportTarget } from "./measure.js";
import { installPeer, NO_TELEMETRY } from "./peers.js";
import { createArchitecture, createOpenSpecFiles, readExample } from "./startup/inputs.js";

const ROUNDS = 11;
const [BARE, PEER, VERSION] = ["node -e 0", "openspec validate --all", "--version"];

export function run() {
  const commands = { ...createKairosJobs(), ...createKikoJobs() };
  const specs = createFolder(createOpenSpecFiles());
  const env = { ...NO_TELEMETRY, XDG_CONFIG_HOME: createFolder({}) };
  const jobs = {
    [BARE]: { args: ["-e", "0"] },
    [PEER]: { args: [installPeer("openspec"), "validate", "--all"], cwd: specs, env },
    [VERSION]: { args: [CLI, "--version"] },
    ...commands,
  };
  const samples = measureInterleaved(jobs, ROUNDS);
  for (const [name, runs] of Object.entries(samples)) {
    const times = `${medianMs(runs).toFixed(0)} ms, ${medianMs(runs, "cpuMs").toFixed(0)} ms of CPU`;
    console.log(`       ${name}: ${times}, ${medianRatio(runs, samples[BARE]).toFixed(1)}x a bare Node`);
  }
  reportTarget(`${VERSION} against ${BARE}`, medianRatio(samples[VERSION], samples[BARE]), 1.5, "x");
  for (const name of Object.keys(commands)) {
    reportTarget(`${name} against ${PEER}`, medianRatio(samples[name], samples[PEER]), 0.33, "x");
  }
}

function createKairosJobs() {
  const cwd = join(createFolder({}), "toolshed");
  copyToolshed(cwd);
  const inFeature = (file) => join(cwd, ".kairos", FEATURE, file);
  writeFileSync(inFeature("02-architecture.md"), createArchitecture());
  return {
    "artifacts validate": { args: [CLI, "artifacts", "validate", inFeature("02-architecture.md")], cwd },
    derive: { args: [CLI, "derive", FEATURE, "--issue", "issue.md"], cwd },
    "ledger add": {
      args: [CLI, "ledger", "add", FEATURE, "question", "Who may extend a loan?"],
      cwd,
      // Each round makes the same change to the same file.
      before: () => writeFileSync(inFeature("ledger/open-questions.md"), readExample("ledger/open-questions.md")),
    },
  };
}

/** One call starts a run and writes the first dispatch. The other finds that dispatch still out. */
function createKikoJobs() {
  const [ready, cwd] = [createFolder({}), createFolder({})];
  copyDurations(ready);
  execFileSync(process.execPath, [CLI, "kiko", "setup"], { cwd: ready, stdio: "pipe" });
  const reset = () => {
    rmSync(cwd, { recursive: true });
    cpSync(ready, cwd, { recursive: true });
  };
  const args = [CLI, "kiko", "next"];
  return { "kiko next, starting a run": { args, cwd, before: reset }, "kiko next, again": { args, cwd } };
}
