import {
  constants,
  copyFileSync,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isEnvFile } from "@gatewright/secrets";
import { git, tryGit } from "../git/git.js";
import { listIgnoredPaths } from "../snapshot/ignored-files.js";
import { linkNodeModules } from "./link-node-modules.js";
import type { CopyOptions } from "./throwaway-copy.js";
import type { Installs } from "./watch-installs.js";

const NEVER_COPIED = /^(\.git|\.kairos|\.kiko)$/;
const CACHES = /^(__pycache__|\.(pytest|mypy|ruff)_cache|\.(tox|nox|turbo|cache|gradle|terraform|pnpm-store))$/;
const DATABASE_FILE = /\.(db3?|sqlite3?|duckdb|rdb|aof)(-(wal|shm|journal))?$/i;
/** By these, a folder is a database server's own. */
const DATABASE_MARKS = ["PG_VERSION", "ibdata1", "WiredTiger"];
/** For each ignored file or folder. Build output is needed to run, and a data dump is not. */
const MAX_IGNORED_MIB = 1024;

export interface CopiedProject extends Installs {
  leftOut: string[];
}

/** Copies `root` to the same path below `mirror`. */
export async function copyProject(root: string, mirror: string, options: CopyOptions): Promise<CopiedProject> {
  const { tree, keepsEnvAndDatabaseFiles } = options;
  const locate = (paths: string[]): Set<string> => new Set(paths.map((path) => resolve(root, path)));
  const [tracked, ignored] = await Promise.all([listTracked(root).then(locate), listIgnoredPaths(root).then(locate)]);
  const result: CopiedProject = { leftOut: [], packageFolders: [], virtualEnvs: [] };
  const leaveOut = (path: string, reason: string): void =>
    void result.leftOut.push(`${relative(root, path)} ${reason}`);
  const submodules = tree === undefined ? new Set<string>() : await checkOut(root, mirror, tree);

  function copyFolder(folder: string, isWanted: boolean): void {
    if (isWanted) mkdirSync(mirror + folder, { recursive: true });
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      try {
        copyEntry(entry, path, isWanted || ignored.has(path) || submodules.has(path));
      } catch (error) {
        const { code = "" } = error as NodeJS.ErrnoException;
        // A container's volume is often another user's, and a running tool's files come and go.
        if (code === "EACCES") leaveOut(path, "may not be read");
        else if (!["ENOENT", "EEXIST", "ENOTDIR"].includes(code)) throw error;
      }
    }
  }

  function copyEntry(entry: Dirent, path: string, isWanted: boolean): void {
    const kind = classify(entry, path);
    const isKept = tracked.has(path) || (keepsEnvAndDatabaseFiles && !entry.isDirectory());
    if (kind === "skipped" || (kind === "store" && !isKept)) return;
    if (kind === "virtual-env") result.virtualEnvs.push(path);
    if (kind === "node-modules" || kind === "gems") result.packageFolders.push(path);
    if (kind === "node-modules") linkNodeModules(path, root, mirror);
    else if (kind === "virtual-env" || kind === "gems") link(path, path);
    else if (ignored.has(path) && measure(path) > MAX_IGNORED_MIB * 2 ** 20) {
      leaveOut(path, `is ignored by git and larger than ${MAX_IGNORED_MIB} MiB`);
    } else if (entry.isDirectory()) copyFolder(path, isWanted);
    else if (isWanted && entry.isSymbolicLink()) copyLink(path);
    else if (isWanted && entry.isFile()) copyFile(path);
  }

  // A write through a link that leaves the project would land outside the copy.
  function copyLink(path: string): void {
    const target = existsSync(path) ? realpathSync(path) : resolve(dirname(path), readlinkSync(path));
    if (`${target}/`.startsWith(`${root}/`)) link(mirror + target, path);
    else if (statSync(path).isFile()) copyFile(path);
    else leaveOut(path, "is a link to a folder outside the project");
  }

  function copyFile(path: string): void {
    mkdirSync(dirname(mirror + path), { recursive: true });
    copyFileSync(path, mirror + path, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  }

  function link(target: string, path: string): void {
    mkdirSync(dirname(mirror + path), { recursive: true });
    symlinkSync(target, mirror + path);
  }

  copyFolder(root, tree === undefined);
  // A package of a larger workspace finds its dependencies above itself.
  for (let folder = dirname(root); folder !== dirname(folder); folder = dirname(folder)) {
    const above = join(folder, "node_modules");
    if (!existsSync(above)) continue;
    linkNodeModules(above, root, mirror);
    result.packageFolders.push(above);
  }
  return result;
}

function classify(
  entry: Dirent,
  path: string,
): "skipped" | "node-modules" | "virtual-env" | "gems" | "store" | "plain" {
  const { name } = entry;
  const has = (file: string): boolean => !entry.isFile() && existsSync(join(path, file));
  if (NEVER_COPIED.test(name) || CACHES.test(name)) return "skipped";
  if (name === "node_modules" && has(".")) return "node-modules";
  if (has("pyvenv.cfg") || has("conda-meta")) return "virtual-env";
  if (path.endsWith("/vendor/bundle")) return "gems";
  const isStore = entry.isDirectory() ? DATABASE_MARKS.some(has) : isEnvFile(name) || DATABASE_FILE.test(name);
  return isStore ? "store" : "plain";
}

/** Outside a repository there are none. */
async function listTracked(root: string): Promise<string[]> {
  const { stdout } = await tryGit(root, ["ls-files", "-z", "--cached", "--recurse-submodules"]);
  return stdout.split("\0").filter((path) => path !== "");
}

/** Through an index of its own, so the repository's is not touched. Gives the submodules, which it leaves empty. */
async function checkOut(root: string, mirror: string, tree: string): Promise<Set<string>> {
  const env = { GIT_INDEX_FILE: join(dirname(mirror), "index") };
  const top = await git(root, ["rev-parse", "--show-toplevel"]);
  await git(top, ["read-tree", "--end-of-options", tree], { env });
  await git(top, ["checkout-index", "--all", `--prefix=${mirror}${top}/`], { env });
  const staged = (await git(root, ["ls-files", "-z", "--stage"], { env })).split("\0");
  rmSync(env.GIT_INDEX_FILE);
  return new Set(staged.filter((row) => row.startsWith("160000")).map((row) => join(root, row.split("\t")[1] ?? "")));
}

function measure(path: string): number {
  const stats = lstatSync(path);
  if (!stats.isDirectory()) return stats.size;
  if (basename(path) === "node_modules" || existsSync(join(path, "pyvenv.cfg"))) return 0;
  return readdirSync(path).reduce((sum, name) => sum + measure(join(path, name)), 0);
}
