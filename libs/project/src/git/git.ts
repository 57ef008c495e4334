import { GatewrightError } from "@gatewright/artifacts";
import { throwIfCancelled } from "@gatewright/artifacts/internal";
import { maskSecrets } from "@gatewright/secrets";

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

/** For calls whose exit code is the answer. */
export async function tryGit(cwd: string, args: string[], { input = "", env }: GitOptions = {}): Promise<GitResult> {
  const { execa } = await import("execa");
  throwIfCancelled();
  const { exitCode, stdout, stderr, shortMessage } = await execa("git", ["-c", "core.quotePath=false", ...args], {
    cwd,
    input,
    // A read must not take the index lock: a kill would leave it behind.
    env: { GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...env },
    reject: false,
  });
  if (exitCode === undefined) {
    throw new GatewrightError("git-failed", `Could not run git: ${shortMessage}`, { hint: "Is git on the PATH?" });
  }
  return { exitCode, stdout, stderr: maskSecrets(stderr) };
}
