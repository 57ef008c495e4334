import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { callCli, canCallCli } from "./call-cli.js";

export const REPO_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = `${REPO_ROOT}bin/gatewright.js`;

/** Tests must not depend on the developer's git settings. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

// Loading extra certificates triples Node's start, and no test needs them.
const ENV = { ...GIT_ENV, NODE_EXTRA_CA_CERTS: undefined };

/** Starts the bundled CLI. Await it for `exitCode`, `stdout` and `stderr`; it never rejects. Options are execa's. */
export function gatewright(cwd, args, { env, ...options } = {}) {
  return execa(process.execPath, [CLI, ...args], {
    cwd,
    input: "",
    reject: false,
    stripFinalNewline: false,
    env: { ...ENV, ...env },
    ...options,
  });
}

/** The same without a cold start: in this process, unless an option other than `input` needs one of its own. */
export function callGatewright(cwd, args, options = {}) {
  const { input = "", ...others } = options;
  const isPlain = canCallCli() && Object.values(others).every((value) => value === undefined);
  return isPlain ? callCli(cwd, args, { input, env: ENV }) : gatewright(cwd, args, options);
}

/** `callGatewright` with `--json`. The parsed document is `json`. */
export async function gatewrightJson(cwd, args, options) {
  const { exitCode, stdout, stderr } = await callGatewright(cwd, [...args, "--json"], options);
  if (stdout === "") throw new Error(`gatewright ${args.join(" ")} printed nothing (exit ${exitCode}): ${stderr}`);
  return { exitCode, stdout, stderr, json: JSON.parse(stdout) };
}
