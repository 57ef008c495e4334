import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdtempSync, readFileSync, readlinkSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git, tryGit } from "../git/git.js";

/** What git last said of each changed file. A run takes many snapshots, and most find the same bytes again. */
const lastIds = new Map<string, string>();
const MAX_READ_BYTES = 2 ** 20;
const SUBMODULE_MODE = "160000";
/** A project without a repository seldom has a `.gitignore` to name these. */
const INSTALLED_FOLDERS = ["node_modules", ".venv", "__pycache__"];

/** Git's blob id for each file that it does not ignore. Files that match the index are not read. */
export function hashWorkTree(root: string): Promise<Map<string, string>> {
  return withRepository(root, hashFiles);
}

/** The paths alone. No file is read, so no filter of git's runs. */
export function listWorkTree(root: string): Promise<string[]> {
  return withRepository(root, async (_, env, untracked) => {
    const listed = await git(root, ["ls-files", "-z", "--cached", ...untracked], { env });
    return listed.split("\0").filter((path) => path !== "");
  });
}

/** `untracked` are the flags that list untracked files. */
type Reader<Value> = (root: string, env: Record<string, string>, untracked: string[]) => Promise<Value>;

async function withRepository<Value>(root: string, read: Reader<Value>): Promise<Value> {
  const untracked = ["--others", "--exclude-standard"];
  if (await isUnderGit(root)) return read(root, {}, untracked);
  // An empty repository elsewhere lets git walk the folder, by the same ignore rules and to the same ids.
  const scratch = mkdtempSync(join(tmpdir(), "gatewright-snapshot-"));
  try {
    await git(scratch, ["init", "--quiet", "--bare", "--template="]);
    const skipped = INSTALLED_FOLDERS.map((folder) => `--exclude=${folder}/`);
    return await read(root, { GIT_DIR: scratch, GIT_WORK_TREE: root }, [...untracked, ...skipped]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** 0 means that an outer repository ignores the whole project, and 128 that there is no repository. */
async function isUnderGit(root: string): Promise<boolean> {
  return existsSync(join(root, ".git")) || (await tryGit(root, ["check-ignore", "--quiet", root])).exitCode === 1;
}

async function hashFiles(root: string, env: Record<string, string>, untracked: string[]): Promise<Map<string, string>> {
  // One process for all three lists. `-v` marks a file as untracked with `?`, and as modified with `C`.
  const entries = (await git(root, ["ls-files", "-z", "-v", "--stage", "--modified", ...untracked], { env }))
    .split("\0")
    .filter((entry) => entry !== "");
  const staged = entries.filter((entry) => !/^[?Cc]/.test(entry));
  const dirty = entries.flatMap((entry) => /^(?:\? |C [^\t]*\t)(.*)/s.exec(entry)?.[1] ?? []);

  const hashes = new Map<string, string>();
  const unknown = new Set(dirty.map((path) => path.replace(/\/$/, "")));
  for (const entry of staged) {
    const [mark = "", mode, hash = ""] = entry.split(" ");
    const path = entry.slice(entry.indexOf("\t") + 1);
    // Git was told not to look at these, so it would miss a change. A sparse checkout leaves them out.
    const isUnwatched = /[Sa-z]/.test(mark) && (mark === "h" || existsSync(join(root, path)));
    if (mode === SUBMODULE_MODE || isUnwatched) unknown.add(path);
    else if (!unknown.has(path)) hashes.set(path, hash);
  }

  const plainFiles: string[] = [];
  for (const path of unknown) {
    const file = join(root, path);
    const kind = classify(file);
    if (kind === "file") plainFiles.push(path);
    if (kind === "link")
      hashes.set(path, await git(root, ["hash-object", "--stdin"], { input: readlinkSync(file), env }));
    if (kind !== "repository") continue;
    for (const [inner, hash] of await hashWorkTree(file)) hashes.set(`${path}/${inner}`, hash);
  }
  const fresh: string[] = [];
  for (const path of plainFiles) {
    const id = lastIds.get(join(root, path));
    if (id !== undefined && id === hashBytes(join(root, path))) hashes.set(path, id);
    else fresh.push(path);
  }
  if (fresh.length === 0) return hashes;

  const input = fresh.map((path) => `${quoteForGit(join(root, path))}\n`).join("");
  const ids = (await git(root, ["hash-object", "--stdin-paths"], { input, env })).split("\n");
  for (const [index, path] of fresh.entries()) {
    hashes.set(path, ids[index] ?? "");
    lastIds.set(join(root, path), ids[index] ?? "");
  }
  return hashes;
}

/** The blob id that the file has if git converts nothing in it. Null for a large one. */
function hashBytes(file: string): string | null {
  if (statSync(file).size > MAX_READ_BYTES) return null;
  const content = readFileSync(file);
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

function classify(file: string): "file" | "link" | "repository" | "nothing" {
  try {
    const stats = lstatSync(file);
    if (stats.isFile()) return "file";
    if (stats.isSymbolicLink()) return "link";
    return existsSync(join(file, ".git")) ? "repository" : "nothing";
  } catch (error) {
    // Deleted, or its folder has become a file.
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return "nothing";
    throw error;
  }
}

function quoteForGit(path: string): string {
  return `"${path.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
