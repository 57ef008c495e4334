import { readRef, tryGit } from "@gatewright/project";

export const LITERAL_PATHS = { GIT_LITERAL_PATHSPECS: "1" };

/** The full id of a commit, or null when the repository has no such revision. */
export async function findCommit(repository: string, revision: string): Promise<string | null> {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`];
  const { exitCode, stdout } = await tryGit(repository, args);
  return exitCode === 0 ? stdout : null;
}

/** The tip of a local branch. The name may come from an agent, so it is never read as a revision or an option. */
export function findBranchTip(repository: string, branch: string): Promise<string | null> {
  return readRef(repository, `refs/heads/${branch}`);
}

/** Between two commit ids, that never changes, and every step asks again. */
const ancestries = new Set<string>();

/** A commit is its own ancestor. One that the repository does not have is nobody's. */
export async function isAncestor(repository: string, ancestor: string, commit: string): Promise<boolean> {
  const key = `${repository} ${ancestor} ${commit}`;
  if (ancestor === commit || ancestries.has(key)) return true;
  const { exitCode } = await tryGit(repository, ["merge-base", "--is-ancestor", "--end-of-options", ancestor, commit]);
  if (exitCode === 0 && / [\da-f]{40,64} [\da-f]{40,64}$/.test(key)) ancestries.add(key);
  return exitCode === 0;
}

/** The branches, tags and stashes from which a commit can be reached, by their full names. */
export async function listHoldingRefs(repository: string, commit: string): Promise<string[]> {
  const { stdout } = await tryGit(repository, ["for-each-ref", "--format=%(refname)", `--contains=${commit}`]);
  return stdout.split("\n").filter((ref) => /^refs\/(heads\/|tags\/|remotes\/|stash$)/.test(ref));
}
