import { git, tryGit } from "@gatewright/project";
import type { LandingTarget } from "./land.js";

interface TrialMerge {
  path: string;
  into: string | null;
  commit: string;
}

/** No branch ever holds a trial merge, so it needs nobody's name. */
const NOBODY = {
  GIT_AUTHOR_NAME: "Gatewright",
  GIT_AUTHOR_EMAIL: "gatewright@localhost",
  GIT_COMMITTER_NAME: "Gatewright",
  GIT_COMMITTER_EMAIL: "gatewright@localhost",
};

/** A commit of the merged tree, for each repository in which that is not the work branch's. With a conflict, none. */
export async function createTrialMerges(
  branch: string,
  targets: LandingTarget[],
): Promise<{ trials: TrialMerge[]; conflicts: string[] }> {
  const trials: TrialMerge[] = [];
  const conflicts: string[] = [];
  for (const { path, tip, into, onto } of targets) {
    if (onto === null) continue;
    const merged = await mergeInMemory(branch, { path, tip, into, onto });
    if ("conflict" in merged) {
      conflicts.push(merged.conflict);
      continue;
    }
    const args = ["commit-tree", "-p", onto, "-p", tip, "-m", `Trial merge of ${branch}`, merged.tree];
    trials.push({ path, into, commit: await git(path, args, { env: NOBODY }) });
  }
  return { trials: conflicts.length > 0 ? [] : trials, conflicts };
}

export async function mergeInMemory(
  branch: string,
  { path, tip, into, onto }: LandingTarget & { onto: string },
): Promise<{ tree: string } | { conflict: string }> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", onto, tip];
  const { exitCode, stdout, stderr } = await tryGit(path, args);
  const [tree = "", ...files] = stdout.split("\n").filter(Boolean);
  if (exitCode === 0) return { tree };
  if (exitCode === 1) return { conflict: `${path}: merging ${branch} into ${into} conflicts in ${files.join(", ")}.` };
  return { conflict: `${path}: the trial merge, which needs git 2.38 or later, failed: ${stderr}` };
}
