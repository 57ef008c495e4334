// Tests also read what git ignores: env files, local settings, generated code. A change there calls for a new run.
import { createHash } from "node:crypto";
import { type BigIntStats, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isEnvFile } from "@gatewright/secrets";
import { tryGit } from "../git/git.js";
import { readIfReachable } from "../read-folders.js";
import { loadSnapshot, type Snapshot } from "./snapshot.js";

/** Installed packages, whose lockfile speaks for them, and what tools keep for themselves. */
const NO_INPUT = [
  /^(node_modules|vendor|\.?venv|\.bundle|target|obj|__pycache__|\.(tox|nox|gradle|terraform|pnpm-store|yarn|tools))$/,
  /^(\.[\w-]*cache|\.(next|nuxt|svelte-kit|turbo|nyc_output|hypothesis)|coverage|htmlcov|logs?|tmp|\.coverage.*)$/,
  /^\.(git|kairos|kiko|claude|codex|gemini|cursor|idea|vscode|DS_Store)$/,
  /(\.(log|pid|lock|sw[op]|bak|tsbuildinfo|gatewright|db3?|sqlite3?)(-\w+)?|~)$/,
];
/** A larger file, and those of a huge folder, are known by their size and time. */
const MAX_HASHED_FILES = 5_000;
const MAX_HASHED_BYTES = 2n ** 18n;

/** Call before a test run. The result gives the ignored files that the run may have read: those that it did not write. */
export async function watchIgnoredFiles(root: string): Promise<() => Snapshot> {
  const before = (await listIgnoredFiles(root)).map((path) => ({ path, ctime: inspect(root, path)?.ctimeNs }));
  return () => {
    const read = before.filter(
      ({ path, ctime }) => isEnvFile(basename(path)) || inspect(root, path)?.ctimeNs === ctime,
    );
    const entries = read.map(({ path }, index) => [path, identify(root, path, index < MAX_HASHED_FILES)] as const);
    return { head: null, files: new Map(entries) };
  };
}

/** Those of them that have changed or gone since they were saved under this id, and new env files. */
export async function listIgnoredChanges(root: string, journalFolder: string, id?: string | null): Promise<string[]> {
  const files = id ? loadSnapshot(journalFolder, id)?.files : undefined;
  if (files === undefined) return [];
  const added = (await listIgnoredFiles(root)).filter((path) => isEnvFile(basename(path)) && !files.has(path));
  const changed = [...files].filter(([path, was]) => identify(root, path, !was.includes(" ")) !== was);
  return [...changed.map(([path]) => path), ...added];
}

/** A folder that is ignored whole stands for its files, and ends in a slash. */
export async function listIgnoredPaths(root: string): Promise<string[]> {
  const { stdout } = await tryGit(root, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  ]);
  return stdout.split("\0").filter((path) => path !== "");
}

/** Those of them that a rule ignores, whether or not they exist. */
export async function keepIgnoredPaths(root: string, paths: string[]): Promise<Set<string>> {
  const input = paths.map((path) => `${path}\0`).join("");
  const { stdout } = await tryGit(root, ["check-ignore", "-z", "--stdin"], { input });
  return new Set(stdout.split("\0").filter((path) => path !== ""));
}

/** Those that may be an input, or lie under a name of `also`. The nearest first, so that settings files are hashed. */
export async function listIgnoredFiles(root: string, also?: RegExp): Promise<string[]> {
  const isInput = (name: string): boolean => also?.test(name) || !NO_INPUT.some((pattern) => pattern.test(name));
  const listed = (await listIgnoredPaths(root)).map((path) => path.replace(/\/$/, ""));
  const queue = new Set(listed.filter((path) => path.split("/").every(isInput)));
  const files: string[] = [];
  for (const path of queue) {
    if (inspect(root, path)?.isFile()) files.push(path);
    const names =
      readIfReachable(() => (lstatSync(join(root, path)).isDirectory() ? readdirSync(join(root, path)) : [])) ?? [];
    if (names.includes("pyvenv.cfg") || names.includes("PG_VERSION")) continue;
    for (const name of names.filter(isInput)) queue.add(`${path}/${name}`);
  }
  return files;
}

function identify(root: string, path: string, mayHash: boolean): string {
  const stats = inspect(root, path);
  if (!stats?.isFile()) return "";
  if (!mayHash || stats.size > MAX_HASHED_BYTES) return `${stats.size} ${stats.mtimeNs}`;
  return (
    readIfReachable(() =>
      createHash("sha256")
        .update(readFileSync(join(root, path)))
        .digest("hex"),
    ) ?? ""
  );
}

function inspect(root: string, path: string): BigIntStats | undefined {
  return readIfReachable(() => statSync(join(root, path), { bigint: true }));
}
