// What git runs on our behalf: hooks, and the programs that its configuration names. Read without starting git.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readTextIfExists } from "@gatewright/project";
import { hashFiles, hashText } from "./read-settings.js";

/** By section and key. */
const RUNS_A_PROGRAM =
  /^(core\.(hookspath|fsmonitor|sshcommand|askpass|gitproxy|editor|alternaterefscommand)|(filter|gpg|credential|hook|protocol|include|includeif)\..*|diff\.(external|command|textconv)|merge\.driver|remote\.(receivepack|uploadpack|vcs))$/;
/** A hook that one of these tools has installed only reads its file. */
const HOOK_MANAGERS = [".pre-commit-config.yaml", "lefthook.yml", ".lefthook.yml", "lefthook.yaml"];
const MAX_INCLUDE_DEPTH = 10;

interface GitSetting {
  file: string;
  /** Without the subsection, which may be an address with a token in it. */
  key: string;
  line: string;
  value: string;
}

/** A hash for each hook and setting of the repository that holds `folder`, by a name that begins with its path. */
export function hashGitPrograms(root: string, folder: string): Map<string, string> {
  const top = findTop(folder);
  if (top === null) return new Map();
  const common = findCommonFolder(top);
  const files = [...listGlobalFiles(), join(common.shared, "config"), join(common.own, "config.worktree")];
  const settings = files.flatMap((file) => readConfig(file));
  const hashes = new Map<string, string>();
  for (const { file, key, line } of settings) {
    const name = `${nameFile(root, file)}#${key}`;
    hashes.set(name, hashText(`${hashes.get(name) ?? ""}${line}`));
  }

  const chosen = settings.filter(({ key }) => key === "core.hookspath").map(({ value }) => locate(top, value));
  // husky's hooks run the scripts of the folder above them.
  const folders = [
    join(common.shared, "hooks"),
    ...chosen.map((path) => (basename(path) === "_" ? dirname(path) : path)),
  ];
  const hooks = [...hashFiles("/", folders)];
  const managed = hashFiles("/", hooks.length > 0 ? HOOK_MANAGERS.map((name) => join(top, name)) : []);
  for (const [path, hash] of [...hooks, ...managed]) hashes.set(nameFile(root, path), hash);
  return hashes;
}

function findTop(folder: string): string | null {
  if (existsSync(join(folder, ".git"))) return folder;
  return folder === dirname(folder) ? null : findTop(dirname(folder));
}

/** A linked work tree has a folder of its own, and shares the hooks and the configuration. */
function findCommonFolder(top: string): { own: string; shared: string } {
  const dotGit = join(top, ".git");
  if (statSync(dotGit).isDirectory()) return { own: dotGit, shared: dotGit };
  const own = resolve(top, readTextIfExists(dotGit)?.replace("gitdir:", "").trim() ?? "");
  return { own, shared: resolve(own, readTextIfExists(join(own, "commondir"))?.trim() ?? "") };
}

function listGlobalFiles(): string[] {
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME = join(homedir(), ".config") } = process.env;
  return GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : [join(XDG_CONFIG_HOME, "git/config"), join(homedir(), ".gitconfig")];
}

function readConfig(file: string, depth = 0): GitSetting[] {
  const isRead = depth <= MAX_INCLUDE_DEPTH && statSync(file, { throwIfNoEntry: false })?.isFile();
  const text = isRead ? (readTextIfExists(file) ?? "") : "";
  let header = "";
  return text.split(/(?<!\\\r?)\n/).flatMap((line) => {
    const [, opened, name, value = ""] =
      /^\s*(?:(\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\])\s*)*([\w-]+)?\s*=?(.*)/s.exec(line) ?? [];
    header = opened ?? header;
    const key = `${/\w+/.exec(header)?.[0]}.${name}`.toLowerCase();
    if (name === undefined || !RUNS_A_PROGRAM.test(key)) return [];
    const setting = { file, key, line: `${header} ${value.trim()}`, value: value.replaceAll(/\s[#;].*|"/g, "").trim() };
    return [setting, ...(key.startsWith("include") ? readConfig(locate(dirname(file), setting.value), depth + 1) : [])];
  });
}

function locate(folder: string, path: string): string {
  return resolve(folder, path.replace(/^~(?=\/)/, homedir()));
}

function nameFile(root: string, path: string): string {
  const fromRoot = relative(root, path);
  return fromRoot.startsWith("..") && dirname(path) === homedir() ? `~/${basename(path)}` : fromRoot;
}
