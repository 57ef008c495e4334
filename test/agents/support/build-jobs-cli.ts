import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll } from "vitest";
import { configureShellAgent } from "../../../libs/agents/src/test-support/jobs.js";
import { REPO_ROOT } from "../../support/cli.js";
import { createFolder } from "../../support/project.js";

/** Bundles jobs-cli.ts for the tests of one file, and gives the script's path. */
export async function buildJobsCli() {
  const folder = mkdtempSync(join(tmpdir(), "gatewright-jobs-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "version": "0.0.0" }');
  await createRequire(`${REPO_ROOT}tools/`)("esbuild").build({
    entryPoints: [fileURLToPath(new URL("jobs-cli.ts", import.meta.url))],
    outdir: join(folder, "bin"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    conditions: ["@gatewright/source"],
    external: ["typescript"],
    banner: { js: 'import { createRequire as _cr } from "node:module"; const require = _cr(import.meta.url);' },
  });
  return join(folder, "bin/jobs-cli.js");
}

export function createJobs(jobs, settings?) {
  return createFolder({ ...configureShellAgent(settings), "jobs.json": JSON.stringify(jobs) });
}

export function startJobsCli(cli, cwd, args, env?) {
  return execa(process.execPath, [cli, ...args], {
    cwd,
    input: "",
    reject: false,
    env: { NODE_EXTRA_CA_CERTS: undefined, ...env },
  });
}
