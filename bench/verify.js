// `lead verify` of the example, with its tests and probes, beside the same command of the first release.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, reportTarget } from "./measure.js";

export function run() {
  const checkout = process.env.GATEWRIGHT_RELEASE;
  if (!checkout) {
    console.log("SKIPPED Set GATEWRIGHT_RELEASE to the folder of a built checkout of commit 09d9d97.");
    return;
  }
  if (!existsSync(resolve(checkout, "dist"))) throw new Error(`${checkout} is not built. Run npm run build there.`);
  const jobs = { now: createJob(CLI), release: createJob(resolve(checkout, "bin/gatewright.js")) };
  const samples = measureInterleaved(jobs, 7);
  for (const [name, runs] of Object.entries(samples)) console.log(`       ${name}: ${medianMs(runs).toFixed(0)} ms`);
  reportTarget("lead verify against the release", medianRatio(samples.now, samples.release), 0.6, "x");
}

/** Each version makes its own plan, and every round is the first verify after it. The example has drifted, so it exits 1. */
function createJob(cli) {
  const [cwd, planned] = [createFolder({}), createFolder({})];
  const state = join(cwd, ".kairos");
  copyToolshed(cwd);
  // The release knows no such section, and today's default is the sandbox too.
  const config = join(cwd, "gatewright.yaml");
  writeFileSync(config, readFileSync(config, "utf8").replace(/^sandbox:.*/ms, ""));
  execFileSync(process.execPath, [cli, "lead", "plan", FEATURE], { cwd, stdio: "pipe" });
  cpSync(state, planned, { recursive: true });
  const before = () => {
    rmSync(state, { recursive: true });
    cpSync(planned, state, { recursive: true });
  };
  return { args: [cli, "lead", "verify", FEATURE], cwd, exitCode: 1, before };
}
