// What judges a run's work, and so may not be changed by it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, readTextIfExists } from "@gatewright/project";
import * as z from "zod";
import type { AgentName } from "../adapters/adapters.js";
import { parseLine } from "../adapters/parse-line.js";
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
export function listClientPaths(name: AgentName): string[] {
  if (name === "claude") return CLAUDE_FILES;
  return name === "codex" ? CODEX_FILES : ANY_CLIENTS_FILES;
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
export function hashClientFiles(root: string, paths: string[] = ANY_CLIENTS_FILES): Map<string, string> {
  const files = paths.flatMap((path) => listFiles(root, path));
  return new Map(files.map((file) => [file, hashText(readFileSync(join(root, file), "latin1"))]));
}

/** Each script of package.json, under a name such as `package.json#test`. */
export function readScripts(root: string): Map<string, string> {
  const text = readTextIfExists(join(root, "package.json"))?.replace(/^\uFEFF/, "") ?? "";
  const { scripts = {} } = parseLine(text, z.object({ scripts: z.record(z.string(), z.string()) })) ?? {};
  return new Map(Object.entries(scripts).map(([name, line]) => [nameScript(name), `${line}\n`]));
}

/** The scripts that these shell lines run through a package manager, and those that they run in turn. */
export function listReachedScripts(lines: string[], readScript: (name: string) => string | null): string[] {
  const reached = new Set<string>();
  const pending = [...lines];
  for (let line = pending.pop(); line !== undefined; line = pending.pop()) {
    const calls = line.match(/\b(npm|pnpm|yarn|bun|node --run|run-[sp]|npm-run-all)\s[^;&|\n]*/g) ?? [];
    const words = calls.flatMap((call) => call.match(/[\w:.-]+/g) ?? []).map((word) => (word === "t" ? "test" : word));
    for (const name of words.flatMap((word) => [`pre${word}`, word, `post${word}`]).map(nameScript)) {
      const script = reached.has(name) ? null : readScript(name);
      if (script === null) continue;
      reached.add(name);
      pending.push(script);
    }
  }
  return [...reached];
}

/** The same for two texts that differ only as git's line-end conversion makes them. */
export function hashText(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 24);
}

function nameScript(name: string): string {
  return `package.json#${name}`;
}

function listFiles(root: string, path: string): string[] {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  // Running a hook or a plugin leaves these behind.
  const names = readdirSync(join(root, path)).filter((name) => !/^(node_modules|__pycache__|\.git)$|\.log$/.test(name));
  return names.sort().flatMap((name) => listFiles(root, `${path}/${name}`));
}
