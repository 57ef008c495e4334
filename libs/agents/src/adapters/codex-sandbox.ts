import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { tryGit } from "@gatewright/project";
import type { AgentRequest } from "./adapter.js";

/** Codex runs any command, inside a sandbox, so a role's access is a list of the places that it may write to. */
export async function listSandboxFlags(request: AgentRequest): Promise<string[]> {
  const { access, output, writable, repositories, network } = request;
  if (access === "read") return listReadOnlyFlags(request);
  const gitFolders = access === "commit" ? (await Promise.all(repositories.map(listGitFolders))).flat() : [];
  const folders = new Set([...writable, ...(output === undefined ? [] : [dirname(output)]), ...gitFolders]);
  return [
    ...["--sandbox", "workspace-write", "-c", `sandbox_workspace_write.network_access=${network}`],
    ...["-c", `shell_environment_policy.set.GIT_CONFIG_PARAMETERS=${JSON.stringify(await forbidPushes(repositories))}`],
    ...[...folders].flatMap((folder) => ["--add-dir", folder]),
  ];
}

/**
 * Settings under which git cannot push to the project's remotes, as an open network would let it. They go by the start
 * of the address, so tests still push to repositories of their own.
 */
async function forbidPushes(repositories: string[]): Promise<string> {
  const settings = [process.env.GIT_CONFIG_PARAMETERS ?? ""];
  for (const repository of repositories) {
    const { stdout } = await tryGit(repository, ["config", "-z", "--get-regexp", "^remote\\..*\\.(push)?url$"]);
    for (const [, key = "", url = ""] of stdout.matchAll(/([^\0\n]+)\n([^\0]+)/g)) {
      // Other users can read a command line, and an address may hold a token.
      const start = url.replace(/(:\/\/[^/@]{0,3})[^/]*@.*/, "$1");
      // An address that is only for pushing is exempt from `pushInsteadOf`.
      const setting = `url.no-role-may-push://.${key.endsWith(".pushurl") ? "insteadOf" : "pushInsteadOf"}=${start}`;
      settings.push(`'${setting.replaceAll("'", "'\\''")}'`);
    }
  }
  return settings.join(" ").trim();
}

// `--sandbox read-only` ignores `--add-dir`, so this takes a profile.
function listReadOnlyFlags({ output, writable }: AgentRequest): string[] {
  const grants = new Map([[":root", "read"]]);
  if (output !== undefined) {
    // A file that does not exist yet cannot be granted. So its folder is, without what it already holds.
    const folder = dirname(output);
    grants.set(folder, "write");
    // Codex would take these names for patterns, and refuse to start.
    const names = readdirSync(folder).filter((name) => !/[*?[\]]/.test(name));
    for (const name of names) grants.set(join(folder, name), "read");
    grants.delete(output);
  }
  for (const folder of writable) grants.set(folder, "write");
  const table = [...grants].map(([path, grant]) => `${JSON.stringify(path)}="${grant}"`).join(",");
  return ["-c", 'default_permissions="gatewright"', "-c", `permissions.gatewright.filesystem={${table}}`];
}

/** The sandbox keeps these read-only unless they are named. A linked work tree has two. */
async function listGitFolders(repository: string): Promise<string[]> {
  const { exitCode, stdout } = await tryGit(repository, [
    "rev-parse",
    "--path-format=absolute",
    "--git-dir",
    "--git-common-dir",
  ]);
  return exitCode === 0 ? stdout.split("\n") : [];
}
