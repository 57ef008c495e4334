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
  const found = await findBase(root, base);
  if (found !== null) return { base: found.branch, files: await listChanges(root, found.commit) };
  const tried = base ?? DEFAULT_BRANCHES.join(", ");
  throw new GatewrightError("no-base-branch", `git finds no commit shared with ${tried} in ${root}.`, {
    hint: "Name the default branch as derive.base in gatewright.yaml.",
  });
}

/** The default branch, and the commit at which this one left it. */
export async function findBase(root: string, base?: string): Promise<{ branch: string; commit: string } | null> {
  for (const branch of base === undefined ? DEFAULT_BRANCHES : [base]) {
    const { exitCode, stdout } = await tryGit(root, ["merge-base", "--end-of-options", branch, "HEAD"]);
    if (exitCode === 0) return { branch, commit: stdout };
  }
  return null;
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
