import { resolve } from "node:path";
import { git } from "@gatewright/project";
import { findRepositories } from "./find-repositories.js";

export interface Repository {
  /** Absolute. */
  path: string;
  /** Null on a detached head. */
  branch: string | null;
  /** Null before the first commit. */
  head: string | null;
  upstream: string | null;
  ahead: number | null;
  behind: number | null;
  changes: Change[];
}

export interface Change {
  state: "changed" | "untracked" | "conflicted";
  /** Relative to the repository. */
  file: string;
  /** The index holds all of the change. */
  isStaged: boolean;
}

/** By the first letter of a `git status --porcelain=v2` entry: its meaning, and the fields before its path. */
const ENTRY_TYPES: Record<string, { state: Change["state"]; fields: number }> = {
  "1": { state: "changed", fields: 8 },
  u: { state: "conflicted", fields: 10 },
  "?": { state: "untracked", fields: 1 },
};

/** One git call for each repository. `reports` are absolute paths that do not count as changes while untracked. */
export async function readRepositories(root: string, reports: string[] = []): Promise<Repository[]> {
  const paths = findRepositories(root);
  // A nested repository answers for itself.
  const notChanges = new Set([...paths, ...reports]);
  const repositories: Repository[] = [];
  for (const path of paths) repositories.push(await readRepository(path, notChanges));
  return repositories;
}

export function isDirty({ changes }: Repository): boolean {
  return changes.length > 0;
}

/** As absolute paths. */
export function listChangedFiles(repositories: Repository[]): string[] {
  return repositories.flatMap(({ path, changes }) => changes.map(({ file }) => resolve(path, file)));
}

/** Whether `named` has every changed file. A commit in a submodule changes its parent too, so that needs no naming. */
export function isAllNamed(repositories: Repository[], named: string[]): boolean {
  const known = new Set([...named, ...repositories.map(({ path }) => path)]);
  return listChangedFiles(repositories).every((file) => known.has(file));
}

async function readRepository(path: string, notChanges: Set<string>): Promise<Repository> {
  const flags = ["--branch", "--ahead-behind", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const entries = (await git(path, ["status", "--porcelain=v2", "-z", ...flags])).split("\0");
  const readHeader = (name: string): string | null => {
    const prefix = `# branch.${name} `;
    return entries.find((entry) => entry.startsWith(prefix))?.slice(prefix.length) ?? null;
  };
  const [ahead = null, behind = null] = readHeader("ab")?.match(/\d+/g)?.map(Number) ?? [];
  return {
    path,
    branch: readHeader("head") === "(detached)" ? null : readHeader("head"),
    head: readHeader("oid") === "(initial)" ? null : readHeader("oid"),
    upstream: readHeader("upstream"),
    ahead,
    behind,
    changes: entries
      .flatMap(readChange)
      .filter(({ state, file }) => state !== "untracked" || !notChanges.has(resolve(path, file))),
  };
}

function readChange(entry: string): Change[] {
  const type = ENTRY_TYPES[entry.charAt(0)];
  if (type === undefined) return [];
  return [{ state: type.state, file: entry.split(" ").slice(type.fields).join(" "), isStaged: /^1 .\./.test(entry) }];
}
