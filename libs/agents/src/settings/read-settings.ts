// What judges a run's work, and so may not be changed by it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { CONFIG_FILE, readTextIfExists } from "@gatewright/project";
import type { AgentName } from "../adapters/adapters.js";
import type { RunPlace } from "../loop/run.js";

/** Gatewright reads these itself, so a kept copy can stand in for each. */
const OWN_FILES = [CONFIG_FILE, ".kairos-cfg/config", ".kairos-cfg/models", ".kairos-cfg/manual-qa", ".kairos/.models"];

const within = (folder: string, names: string): string[] => names.split(" ").map((name) => `${folder}/${name}`);
const CLAUDE_FILES = [
  ".mcp.json",
  ...within(".claude", "settings.json settings.local.json hooks agents skills commands"),
];
const CODEX_FILES = within(".codex", "config.toml hooks.json hooks rules");
const ANY_CLIENTS_FILES = [
  ...CLAUDE_FILES,
  ...CODEX_FILES,
  ...within(".gemini", "settings.json .env hooks agents policies"),
  ...["opencode.json", "opencode.jsonc"],
  ...within(".opencode", "opencode.json opencode.jsonc plugin plugins tool tools agent agents"),
  ...within(".cursor", "mcp.json hooks.json hooks cli.json"),
  ...within(".github", "hooks mcp.json copilot"),
];

/** The files and folders from which a client takes hooks, servers and permissions as it starts in a project. */
export function listClientPaths(root: string, name?: AgentName): string[] {
  const files = name === "claude" ? CLAUDE_FILES : name === "codex" ? CODEX_FILES : ANY_CLIENTS_FILES;
  return listWaysUp(root).flatMap((way) => files.map((file) => way + file));
}

/** Clients also look above a project that is a folder of a larger repository. What the home folder holds is the user's. */
function listWaysUp(root: string): string[] {
  const ways = [""];
  for (let folder = root; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (dirname(folder) === folder || dirname(folder) === homedir()) return [""];
    ways.push("../".repeat(ways.length));
  }
  return ways;
}

export function isOwnFile({ roleFolder }: RunPlace, name: string): boolean {
  return OWN_FILES.includes(name) || (roleFolder !== undefined && isWithin([roleFolder], name));
}

export function isWithin(paths: string[], name: string): boolean {
  return paths.some((path) => name === path || name.startsWith(`${path}/`));
}

/** Each text by its path from the root. */
export function readOwnFiles({ root, roleFolder }: RunPlace): Map<string, string> {
  const roles = roleFolder === undefined ? [] : listFiles(root, roleFolder).filter((file) => file.endsWith(".md"));
  return new Map(
    [...OWN_FILES, ...roles].flatMap((file) => {
      const text = readTextIfExists(join(root, file));
      return text === null ? [] : [[file, text]];
    }),
  );
}

/** Only hashes: these files may hold keys, and may be of any size. */
export function hashFiles(root: string, paths: string[]): Map<string, string> {
  const files = paths.flatMap((path) => listFiles(root, path));
  return new Map(files.map((file) => [file, hashText(readFileSync(join(root, file), "latin1"))]));
}

/** The same for two texts that differ only as git's line-end conversion makes them. */
export function hashText(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 24);
}

function listFiles(root: string, path: string): string[] {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  // Running a hook or a plugin leaves these behind, and git runs no sample.
  const names = readdirSync(join(root, path)).filter(
    (name) => !/^(node_modules|__pycache__|\.git)$|\.(log|sample)$/.test(name),
  );
  return names.sort().flatMap((name) => listFiles(root, `${path}/${name}`));
}
