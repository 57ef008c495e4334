import { GatewrightError, git, tryGit } from "@gatewright/project";

export interface Diff {
  base: string;
  /** Relative to the project: committed, staged, unstaged and untracked. */
  files: string[];
}

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "main", "origin/master", "master"];
const WORKFLOW_FILES = /^\.(kairos|kiko)\//;

/** The files that differ from the point where this branch left the default branch. */
export async function readDiff(root: string, base?: string): Promise<Diff> {
  const candidates = base === undefined ? DEFAULT_BRANCHES : [base];
  for (const branch of candidates) {
    const mergeBase = await tryGit(root, ["merge-base", "--end-of-options", branch, "HEAD"]);
    if (mergeBase.exitCode === 0) return { base: branch, files: await listChanges(root, mergeBase.stdout) };
  }
  throw new GatewrightError("no-base-branch", `git finds no commit shared with ${candidates.join(", ")} in ${root}.`, {
    hint: "Name the default branch as derive.base in gatewright.yaml.",
  });
}

async function listChanges(root: string, commit: string): Promise<string[]> {
  const lists = await Promise.all([
    // A move counts for the place that the file left, too.
    git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--"]),
    git(root, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ]);
  const paths = new Set(lists.flatMap((list) => list.split("\0")));
  return [...paths].filter((path) => path !== "" && !WORKFLOW_FILES.test(path)).sort();
}
