// Changes the mended example in one way at a time, and counts what `lead check` finds.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { CLI, createFolder, reportTarget } from "./measure.js";
import { DRIFTS } from "./mutations/drifts.js";
import { REFACTORS } from "./mutations/refactors.js";

const CONTRACTS = `.kairos/${FEATURE}/02-architecture.md`;

export function run() {
  // Every edit is made before the first check, so that one which no longer fits the example fails at once.
  const prepare = (target) => (change) => ({ ...change, target, root: createExample(change) });
  const drifts = Object.entries(DRIFTS).flatMap(([target, changes]) => changes.map(prepare(target)));
  const refactors = REFACTORS.map(prepare("all"));

  const clean = check({ target: "all", root: createExample({ edits: [] }) });
  if (clean.result !== "pass") throw new Error(`The mended example does not pass: ${JSON.stringify(clean.mismatches)}`);

  const missed = drifts.filter((drift) => {
    const [first] = check(drift).mismatches;
    console.log(`       ${first ? "found " : "missed"} ${drift.target}: ${drift.name}${describe(first)}`);
    return first === undefined;
  });
  const alarms = refactors.filter((refactor) => {
    const { mismatches, passed } = check(refactor);
    const [first] = mismatches;
    const proven = `${passed.length} points pass, and ${clean.passed.length} did before`;
    console.log(`       ${first ? "alarm " : "quiet "} refactor: ${refactor.name} (${proven})${describe(first)}`);
    return first !== undefined;
  });
  reportTarget(`drifts missed, ${missed.length} of ${drifts.length}`, (100 * missed.length) / drifts.length, 5, "%");
  reportTarget(`false alarms in ${refactors.length} refactors`, alarms.length, 0);
}

function describe(mismatch) {
  return mismatch === undefined ? "" : ` -> ${mismatch.field}: ${mismatch.found}`;
}

function check({ target, root }) {
  const args = [CLI, "lead", "check", target, "--contracts", CONTRACTS, "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  const report = JSON.parse(stdout || "{}");
  if (report.kind !== "check") throw new Error(`lead check failed: ${stdout}${stderr}`);
  return report;
}

function createExample({ name, edits }) {
  const root = join(createFolder({}), "toolshed");
  copyToolshed(root);
  execFileSync("git", ["apply", "mend-drifts.patch"], { cwd: root });
  // With no feature to say which migrations are new, a rollback counts only if the contract asks for it.
  appendFileSync(join(root, CONTRACTS), "\n## Rollbacks\n\nEvery migration has a rollback.\n");
  for (const [file, from, to] of edits) {
    const path = join(root, file);
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    if (to === null) rmSync(path);
    else if (text.replace(from, to) === text) throw new Error(`"${name}" changes nothing in ${file}: ${from}`);
    else writeFileSync(path, text.replace(from, to));
  }
  return root;
}
