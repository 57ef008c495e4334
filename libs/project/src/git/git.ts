import { AsyncLocalStorage } from "node:async_hooks";
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { GatewrightError } from "@gatewright/artifacts";
import { findCancelSignal, identifyProcess, throwIfCancelled } from "@gatewright/artifacts/internal";
import { maskSecrets } from "@gatewright/secrets";
import { listTree, stopTree } from "../process/process-tree.js";

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** A file monitor only saves time, and is a program that an agent may have named. */
const SETTINGS = ["-c", "core.quotePath=false", "-c", "core.fsmonitor="];

/** Without these, a large file that was only touched would count as changed. */
const LFS_SETTING = /^filter\.lfs\.(clean\ngit-lfs clean -- %f|process\ngit-lfs filter-process( --skip)?)$/;

const overrides = new AsyncLocalStorage<Record<string, string>>();

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
}

export interface GitResult {
  exitCode: number;
  /** Without its final line break. */
  stdout: string;
  stderr: string;
}

/** Runs git and returns its output. Any exit code but 0 is an error that carries git's own words. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const { exitCode, stdout, stderr } = await tryGit(cwd, args, options);
  if (exitCode !== 0) throw new GatewrightError("git-failed", `git ${args[0]} failed in ${cwd}: ${stderr || stdout}`);
  return stdout;
}

/** For calls whose exit code is the answer. Not through execa, whose start would be a sixth of `kiko next`. */
export async function tryGit(cwd: string, args: string[], { input = "", env }: GitOptions = {}): Promise<GitResult> {
  throwIfCancelled();
  // A read must not take the index lock: a kill would leave it behind.
  const settings = { GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...overrides.getStore(), ...env };
  const options = { cwd, env: { ...process.env, ...settings }, maxBuffer: MAX_OUTPUT_BYTES };
  const signal = findCancelSignal();
  return new Promise((resolve, reject) => {
    const onCancel = (): void => void stopHooks(child.pid);
    signal?.addEventListener("abort", onCancel);
    const child = execFile("git", [...SETTINGS, ...args], options, (error, stdout, stderr) => {
      signal?.removeEventListener("abort", onCancel);
      const exitCode = error === null ? 0 : error.code;
      if (typeof exitCode === "number") {
        resolve({ exitCode, stdout: trimBreak(stdout), stderr: stderr && maskSecrets(trimBreak(stderr)) });
      } else {
        const message = `Could not run git in ${cwd}: ${error?.signal ?? error?.message}`;
        reject(new GatewrightError("git-failed", message, { hint: "Is git on the PATH?" }));
      }
    });
    // git is free to exit without reading.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Git itself is left to end, as after a hook's refusal: a signal could leave half a merge behind. */
async function stopHooks(pid: number | undefined): Promise<void> {
  const root = pid === undefined ? null : identifyProcess(pid);
  if (root !== null) await stopTree(listTree([root]).filter((each) => each.pid !== pid));
}

/** Within `action`, a git that only reads runs no hook or transport of these repositories, and no filter but LFS. */
export async function withoutGitPrograms<Value>(repositories: string[], action: () => Promise<Value>): Promise<Value> {
  const settings = new Map([["core.hooksPath", devNull]]);
  for (const path of repositories) {
    const { stdout } = await tryGit(path, ["config", "-z", "--get-regexp", "^(filter|lfs\\.extension)\\."]);
    const found = stdout.split("\0").filter(Boolean);
    // An extension is a program that LFS runs in turn.
    const isLfsPlain = !found.some((setting) => setting.startsWith("lfs."));
    for (const setting of found)
      if (!(isLfsPlain && LFS_SETTING.test(setting))) settings.set(setting.split("\n")[0] ?? "", "");
  }
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env: Record<string, string> = {
    GIT_ALLOW_PROTOCOL: "",
    GIT_LFS_SKIP_SMUDGE: "1",
    GIT_CONFIG_COUNT: String(first + settings.size),
  };
  for (const [index, [key, value]] of [...settings].entries()) {
    env[`GIT_CONFIG_KEY_${first + index}`] = key;
    env[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return overrides.run(env, action);
}

function trimBreak(text: string): string {
  return text.replace(/\r?\n$/, "");
}
