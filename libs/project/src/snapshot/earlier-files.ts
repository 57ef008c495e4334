// A snapshot holds only hashes. These bring back the files themselves.
import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createIgnoredFolder } from "@gatewright/artifacts/internal";
import { isEnvFile } from "@gatewright/secrets";
import { git, tryGit } from "../git/git.js";
import { inspectPath } from "../read-folders.js";
import { createScratchFolder } from "../throwaway/scratch-folder.js";
import type { Snapshot } from "./snapshot.js";

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "main", "origin/master", "master"];
const MAX_FILE_BYTES = 2 ** 20;
const MAX_KEPT_BYTES = 32 * 2 ** 20;

/** The files where this branch left the default branch. Null on the default branch itself, or where there is none. */
export async function snapshotBranchPoint(root: string): Promise<Snapshot | null> {
  const name = async (ref: string): Promise<string | null> => {
    const { exitCode, stdout } = await tryGit(root, ["rev-parse", "--verify", "--quiet", "--abbrev-ref", ref]);
    return exitCode === 0 ? stdout.replace(/^origin\//, "") : null;
  };
  const current = await name("HEAD");
  for (const branch of DEFAULT_BRANCHES) {
    const main = await name(branch);
    if (main === null) continue;
    if (current === main || current === "HEAD") return null;
    // The local branch may be ahead of the remote one, or behind it. The nearer of the two points is found.
    const others = (await name(main)) === null ? [] : [main];
    const base = await tryGit(root, ["merge-base", "HEAD", branch, ...others]);
    if (base.exitCode !== 0) return null;
    const rows = (await git(root, ["ls-tree", "-r", "-z", base.stdout])).matchAll(/ blob (\w+)\t([^\0]+)/g);
    return { head: base.stdout, files: new Map([...rows].map(([, hash = "", path = ""]) => [path, hash])) };
  }
  return null;
}

/** Copies beside a journal those files of a fresh snapshot that git could not bring back. */
export async function keepUncommittedFiles(root: string, journalFolder: string, { files }: Snapshot): Promise<void> {
  const inGit = await findInGit(root, [...files.values()]);
  let room = MAX_KEPT_BYTES;
  for (const [path, hash] of files) {
    const isWanted = !inGit.has(hash) && !path.startsWith(".kairos/") && !isEnvFile(basename(path));
    const stats = isWanted ? inspectPath(join(root, path)) : undefined;
    if (!stats?.isFile() || stats.size > Math.min(room, MAX_FILE_BYTES)) continue;
    room -= stats.size;
    createIgnoredFolder(journalFolder);
    mkdirSync(dirname(locate(journalFolder, hash)), { recursive: true });
    copyFileSync(join(root, path), locate(journalFolder, hash));
  }
}

/** Makes these paths of a copy as the snapshot has them. Gives those that nobody has any more, and then changes nothing. */
export async function restoreFiles(
  { root, journalFolder, copyRoot }: Record<"root" | "journalFolder" | "copyRoot", string>,
  { files }: Snapshot,
  paths: string[],
): Promise<string[]> {
  const wanted = paths.flatMap((path) => {
    const hash = files.get(path);
    const mode = inspectPath(join(copyRoot, path))?.mode ?? 0o644;
    return hash === undefined ? [] : [{ path, hash, mode }];
  });
  const inGit = await findInGit(
    root,
    wanted.map(({ hash }) => hash),
  );
  const kept = wanted.filter(({ hash }) => !inGit.has(hash));
  const lost = kept.filter(({ hash }) => !existsSync(locate(journalFolder, hash)));
  if (lost.length > 0) return lost.map(({ path }) => path);

  for (const path of paths) if (inspectPath(join(copyRoot, path))) rmSync(join(copyRoot, path), { recursive: true });
  for (const { path, hash, mode } of kept) {
    mkdirSync(dirname(join(copyRoot, path)), { recursive: true });
    copyFileSync(locate(journalFolder, hash), join(copyRoot, path));
    chmodSync(join(copyRoot, path), mode);
  }
  if (kept.length === wanted.length) return [];

  // Through an index of its own, so the repository's is not touched.
  const scratch = createScratchFolder("index");
  try {
    const GIT_DIR = await git(root, ["rev-parse", "--absolute-git-dir"]);
    const env = { GIT_DIR, GIT_WORK_TREE: copyRoot, GIT_INDEX_FILE: join(scratch.path, "index") };
    const input = wanted
      .filter(({ hash }) => inGit.has(hash))
      .map(({ path, hash, mode }) => `${mode & 0o100 ? "100755" : "100644"} ${hash}\t${path}\0`)
      .join("");
    await git(copyRoot, ["update-index", "-z", "--index-info"], { env, input });
    await git(copyRoot, ["checkout-index", "--all", "--force"], { env });
    return [];
  } finally {
    scratch.remove();
  }
}

async function findInGit(root: string, hashes: string[]): Promise<Set<string>> {
  const { stdout } = await tryGit(root, ["cat-file", "--batch-check"], {
    input: hashes.map((hash) => `${hash}\n`).join(""),
  });
  return new Set(stdout.match(/^\w+(?= blob )/gm));
}

function locate(journalFolder: string, hash: string): string {
  return join(journalFolder, "files", hash);
}
