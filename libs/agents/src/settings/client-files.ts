// What an agent's client runs as it starts, and so would run for the next role.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { AgentName } from "../adapters/adapters.js";
import { hashFiles, hashText, isWithin } from "./read-settings.js";
import { readTestScripts } from "./test-scripts.js";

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
/** The same in JSON and in TOML. */
const COMMAND = /\b(command|args)"?\s*[:=]\s*("(?:\\.|[^"\\])*"|'[^']*'|\[[^\]]*\])/g;

/** A program that a hook or a server runs is named like `.mcp.json#tools/serve.js`. */
export function hashClientFiles(root: string, client?: AgentName): Map<string, string> {
  const hashes = hashFiles(root, listClientPaths(root, client));
  for (const file of [...hashes.keys()].filter((name) => /\.(jsonc?|toml)$/.test(name))) {
    const lines = listCommands(readFileSync(join(root, file), "utf8"));
    for (const [name, text] of readTestScripts(root, lines, () => true))
      if (text !== null) hashes.set(`${file}#${name}`, hashText(text));
  }
  return hashes;
}

/** Tells the names that `hashClientFiles` can give. */
export function matchClientFiles(root: string, client: AgentName): (name: string) => boolean {
  const paths = listClientPaths(root, client);
  return (name) => isWithin(paths, name.split("#", 1)[0] ?? "");
}

function listCommands(text: string): string[] {
  const parts = [...text.matchAll(COMMAND)].map(([, key, value = ""]) => {
    const words = value
      .replaceAll("\\n", ";")
      .replaceAll(/\\?"|^'|'$/g, "")
      .replaceAll(/^\[|\]$|,|\s+/g, " ");
    return key === "command" ? `\n${words}` : words;
  });
  return parts.join(" ").split("\n");
}

/** The files and folders from which a client takes hooks, servers and permissions as it starts in a project. */
function listClientPaths(root: string, name?: AgentName): string[] {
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
