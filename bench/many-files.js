// `artifacts validate` of 500 files of 5 KB, beside markdownlint-cli2 on the same files.
import { execFileSync } from "node:child_process";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, peakMb, reportTarget } from "./measure.js";
import { installPeer } from "./peers.js";
import { createArchitecture } from "./startup/inputs.js";

const FILES = 500;

export function run() {
  const text = createArchitecture();
  const files = Array.from({ length: FILES }, (_, number) => [
    `.kairos/issue-${number}_lend/02-architecture.md`,
    text.replaceAll("loans", `loans_${number}`),
  ]);
  // Only its rule on tables is on, which is the least work that it can be asked for.
  const rules = JSON.stringify({ default: false, MD056: true });
  const cwd = createFolder({ ...Object.fromEntries(files), ".markdownlint.json": rules });
  const ours = [CLI, "artifacts", "validate", ".kairos"];
  const report = JSON.parse(execFileSync(process.execPath, [...ours, "--json"], { cwd }));
  if (report.files.length !== FILES) throw new Error(`Only ${report.files.length} of ${FILES} files were validated.`);

  const peer = [installPeer("markdownlint"), ".kairos/**/*.md"];
  const samples = measureInterleaved({ gatewright: { args: ours, cwd }, "markdownlint-cli2": { args: peer, cwd } }, 5);
  for (const [name, runs] of Object.entries(samples)) {
    const times = `${medianMs(runs).toFixed(0)} ms, ${medianMs(runs, "cpuMs").toFixed(0)} ms of CPU`;
    console.log(`       ${name}: ${times}, ${peakMb(runs).toFixed(0)} MB`);
  }
  const cpuRatio = medianRatio(samples.gatewright, samples["markdownlint-cli2"], "cpuMs");
  console.log(`       in CPU time: ${cpuRatio.toFixed(2)}x`);
  const ratio = medianRatio(samples.gatewright, samples["markdownlint-cli2"]);
  reportTarget(`${FILES} files against markdownlint-cli2`, ratio, 0.6, "x");
  reportTarget(`peak memory for ${FILES} files`, peakMb(samples.gatewright), 250, " MB");
}
