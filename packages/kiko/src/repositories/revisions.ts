import { tryGit } from "@gatewright/project";

export const LITERAL_PATHS = { GIT_LITERAL_PATHSPECS: "1" };

/** The full id of a commit, or null when the repository has no such revision. */
export async function findCommit(repository: string, revision: string): Promise<string | null> {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`];
  const { exitCode, stdout } = await tryGit(repository, args);
  return exitCode === 0 ? stdout : null;
}

/** The tip of a local branch. The name may come from an agent, so it is never read as a revision or an option. */
export async function findBranchTip(repository: string, branch: string): Promise<string | null> {
  if (branch.startsWith("-")) return null;
  const { exitCode, stdout } = await tryGit(repository, ["show-ref", "--verify", "--hash", `refs/heads/${branch}`]);
  return exitCode === 0 ? stdout : null;
}

/** A commit is its own ancestor. One that the repository does not have is nobody's. */
export async function isAncestor(repository: string, ancestor: string, commit: string): Promise<boolean> {
  if (ancestor === commit) return true;
  const { exitCode } = await tryGit(repository, ["merge-base", "--is-ancestor", "--end-of-options", ancestor, commit]);
  return exitCode === 0;
}

/** The branches, tags and stashes from which a commit can be reached, by their full names. */
export async function listHoldingRefs(repository: string, commit: string): Promise<string[]> {
  const { stdout } = await tryGit(repository, ["for-each-ref", "--format=%(refname)", `--contains=${commit}`]);
  return stdout.split("\n").filter((ref) => /^refs\/(heads\/|tags\/|remotes\/|stash$)/.test(ref));
}
