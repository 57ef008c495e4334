import { findPushRemote, git, pushBranch, runCancellable, tryGit } from "@gatewright/project";
import { findBranchTip, findCommit, isAncestor } from "../repositories/revisions.js";
import { describeOverwritten, switchBranch } from "../repositories/switch.js";
import { mergeInMemory } from "./trial-merge.js";

export interface LandingTarget {
  path: string;
  /** The commit of the work branch that was reviewed. */
  tip: string;
  /** The branch that the work branch was created from. Null when nothing records it. */
  into: string | null;
  /** The tip of `into` that the merge was tested on. Null for a fast-forward. */
  onto: string | null;
}

export type LandingChoice = "merge" | "push" | "pr" | "keep";

/** Returns what stood in the way, or nothing once the work has landed. After a kill, the same call finishes the job. */
export async function land(
  choice: Exclude<LandingChoice, "pr">,
  branch: string,
  targets: LandingTarget[],
): Promise<string[]> {
  if (choice === "keep") return [];
  return choice === "merge" ? merge(branch, targets) : push(branch, targets);
}

async function merge(branch: string, targets: LandingTarget[]): Promise<string[]> {
  const plans: MergePlan[] = [];
  const problems: string[] = [];
  for (const target of targets) {
    const plan = await planMerge(branch, target);
    if (typeof plan === "string") problems.push(plan);
    else plans.push(plan);
  }
  if (problems.length > 0) return [...problems, ...(await describeMerged(targets))];

  for (const plan of plans) {
    const refusal = await mergeOne(branch, plan);
    if (refusal !== null) return [refusal, ...(await describeMerged(targets))];
  }
  for (const { path, tip } of targets) {
    if ((await findBranchTip(path, branch)) === tip) await git(path, ["branch", "--delete", "--force", branch]);
  }
  return [];
}

/** Asks git, since an earlier command may have merged some. They are not taken back: a hook may have pushed them. */
async function describeMerged(targets: LandingTarget[]): Promise<string[]> {
  const lines: string[] = [];
  for (const { path, tip, into } of targets) {
    const target = into === null ? null : await findBranchTip(path, into);
    if (target !== null && (await isAncestor(path, tip, target))) lines.push(`${path}: ${into} already has the work.`);
  }
  if (lines.length === 0) return ["Nothing was merged."];
  return [...lines, "Nothing else was merged, and no work branch was deleted. The same command merges the rest."];
}

interface MergePlan {
  path: string;
  tip: string;
  into: string;
  /** Move `into` before switching to it, because its old tree would overwrite ignored files. */
  advanceFirst: boolean;
}

/** Changes nothing, so that a problem in one repository leaves all of them as they were. A string is the problem. */
async function planMerge(branch: string, { path, tip, into, onto }: LandingTarget): Promise<MergePlan | string> {
  if (into === null || into === branch) {
    return `${path}: nothing records the branch that ${branch} was created from. Name it with --into BRANCH.`;
  }
  const target = await findBranchTip(path, into);
  if (target === null) return `${path}: there is no branch "${into}". Name another with --into BRANCH.`;
  if (await isAncestor(path, target, tip)) {
    const advanceFirst = (await describeOverwritten(path, [target])) !== null;
    return (await describeOverwritten(path, [tip])) ?? { path, tip, into, advanceFirst };
  }
  if (target !== onto && !(await isAncestor(path, tip, target))) {
    return `${path}: ${into} has moved since the merge was planned. The next run tests it as it is now.`;
  }
  const merged = await mergeInMemory(branch, { path, tip, into, onto: target });
  if ("conflict" in merged) return merged.conflict;
  return (await describeOverwritten(path, [target, merged.tree])) ?? { path, tip, into, advanceFirst: false };
}

async function mergeOne(branch: string, { path, tip, into, advanceFirst }: MergePlan): Promise<string | null> {
  await abortOwnMerge(path, tip);
  if (advanceFirst) {
    const { exitCode, stderr } = await tryGit(path, ["branch", "--force", "--no-track", into, tip]);
    if (exitCode !== 0) return `${path}: could not move ${into}: ${stderr}`;
  }
  const refusal = await switchBranch(path, into);
  if (refusal !== null) return refusal;
  const flags = ["--quiet", "--commit", "--no-squash", "--no-edit", "--message", `Merge branch '${branch}'`];
  const merged = await tryGit(path, ["merge", ...flags, "--no-overwrite-ignore", tip]);
  if (merged.exitCode === 0) return null;
  // Also after a cancellation.
  await runCancellable(undefined, async () => {
    await abortOwnMerge(path, tip);
    await switchBranch(path, branch);
  });
  return `${path}: git refused to merge ${branch} into ${into}: ${merged.stderr || merged.stdout}`;
}

async function abortOwnMerge(path: string, tip: string): Promise<void> {
  if ((await findCommit(path, "MERGE_HEAD")) === tip) await git(path, ["merge", "--abort"]);
}

async function push(branch: string, targets: LandingTarget[]): Promise<string[]> {
  const pushes: { path: string; remote: string }[] = [];
  for (const target of targets) {
    const remote = await findPushRemote(target.path, target.into);
    if (remote === undefined) return [`${target.path} has no remote that is clearly the one to push to.`];
    pushes.push({ path: target.path, remote });
  }
  for (const { path, remote } of pushes) {
    const problem = await pushBranch(path, remote, branch);
    if (problem !== null) return [problem];
  }
  return [];
}
