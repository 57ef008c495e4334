import { findProgram } from "../process/find-program.js";
import { runProcess } from "../process/run-process.js";
import { git, tryGit } from "./git.js";

export interface RemoteAddress {
  host: string;
  /** Such as `owner/name`. */
  repository: string;
}

/** Only the host and the path: the address of a remote may hold a token. */
export async function readRemote(root: string, name = "origin"): Promise<RemoteAddress | undefined> {
  const { stdout } = await tryGit(root, ["remote", "get-url", "--", name]);
  const [, host, path] = /^(?:\w+:\/\/)?(?:[^/]*@)?([^:/]+)(?::\d+(?=\/))?[:/]([\w./-]+)$/.exec(stdout) ?? [];
  if (host === undefined || path === undefined) return undefined;
  const repository = path.replace(/(\.git)?\/?$/, "");
  return { host: /^https?:/.test(stdout) ? host : await resolveSshHost(host, root), repository };
}

/** Where a branch made from `base` is pushed. Undefined when no remote is clearly the one. */
export async function findPushRemote(root: string, base: string | null): Promise<string | undefined> {
  const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
  if (remotes.length <= 1) return remotes[0];
  const readSetting = async (key: string): Promise<string> => (await tryGit(root, ["config", "--get", key])).stdout;
  const preferred = [await readSetting("remote.pushDefault"), await readSetting(`branch.${base}.remote`), "origin"];
  return preferred.find((remote) => remotes.includes(remote));
}

/** Never forced. Returns what stood in the way, or null. */
export async function pushBranch(root: string, remote: string, branch: string): Promise<string | null> {
  const args = ["push", "--quiet", "--set-upstream", "--", remote, `refs/heads/${branch}:refs/heads/${branch}`];
  const { exitCode, stderr } = await tryGit(root, args);
  return exitCode === 0 ? null : `${root}: pushing ${branch} to ${remote} failed: ${stderr}`;
}

/** An SSH remote may name an alias, or a host that serves only SSH. `ssh -G` reads the settings, and does not connect. */
async function resolveSshHost(alias: string, cwd: string): Promise<string> {
  const command = ["ssh", "-G", "--", alias];
  const settings =
    findProgram("ssh", cwd) === null ? "" : (await runProcess({ command, cwd, timeoutMs: 10_000 })).stdout;
  const host = /^hostname (\S+)$/m.exec(settings)?.[1] ?? alias;
  return host.replace(/^(?:alt)?ssh\.(?=(github|gitlab)\.com$)/, "");
}
