import { join, relative } from "node:path";
import { checkBehavior, listChanges } from "../behavior/check-behavior.js";
import { findOrigin } from "../controller/origins.js";
import { listResults } from "../controller/records.js";
import type { RunState, WorkBranch } from "../controller/state.js";
import { findBranchTip, findCommit, isAncestor } from "../repositories/revisions.js";
import type { Context } from "../run/context.js";

/** The work branch in each repository that the latest result lists. */
export async function loadWork(context: Context, state: RunState, isLanding: boolean): Promise<WorkBranch[]> {
  const { branch } = context.paths;
  const work: WorkBranch[] = [];
  for (const { path, base, head, createdFrom } of listResults(state.records).at(-1)?.repositories ?? []) {
    const into = context.options.into ?? findOrigin(state.entries, path, branch)?.branch ?? createdFrom;
    const repository = state.repositories.find((each) => each.path === path);
    if (repository === undefined) {
      work.push({ path, tip: null, into, onto: null, isMerged: false, hasUnreviewedCode: false });
      continue;
    }
    const tip = repository.branch === branch ? repository.head : await findBranchTip(path, branch);
    const target = (tip === null || isLanding) && into !== null ? await findBranchTip(path, into) : null;
    if (tip === null) {
      const isMerged = target !== null && (await isAncestor(path, head, target));
      work.push({ path, tip, into, onto: null, isMerged, hasUnreviewedCode: false });
      continue;
    }
    const onto = target !== null && target !== base && !(await isAncestor(path, target, tip)) ? target : null;
    const hasUnreviewedCode =
      isLanding &&
      (!(await isAncestor(path, head, tip)) || (await listBehaviorChanges(context, path, head, tip)).length > 0);
    work.push({ path, tip, into, onto, isMerged: false, hasUnreviewedCode });
  }
  return work;
}

/**
 * Step 9: each repository from the Head that the prior result has for it, or else from its Base.
 * Fixes that changed no file at all were not made, so they too need a reviewer.
 */
export async function haveFixesChangedBehavior(context: Context, state: RunState): Promise<boolean> {
  const [latest, prior] = listResults(state.records).reverse();
  if (latest?.fix !== "DONE") return false;
  let hasFixed = false;
  for (const { path, base, head } of latest.repositories) {
    if (!state.repositories.some((each) => each.path === path)) return true;
    const from = prior?.repositories.find((each) => each.path === path)?.head ?? base;
    if ((await listBehaviorChanges(context, path, from, head)).length > 0) return true;
    // A finding may be about facts.md, so that counts here.
    hasFixed ||= from !== head && (await listChanges(path, from, head)).length > 0;
  }
  return !hasFixed;
}

/** Whether any file differs, apart from kiko's own. Both commits must exist. */
export async function hasChangedFiles(context: Context, path: string, base: string, head: string): Promise<boolean> {
  if (base === head) return false;
  const key = `${path} ${base} ${head}`;
  const workspace = `${relative(path, join(context.paths.root, ".kiko"))}/`;
  const hasWork =
    context.hasWork.get(key) ?? (await listChanges(path, base, head)).some(({ file }) => !file.startsWith(workspace));
  context.hasWork.set(key, hasWork);
  return hasWork;
}

/** Each file whose behavior may differ, with the reason. */
export async function listBehaviorChanges(
  context: Context,
  path: string,
  base: string,
  head: string,
): Promise<string[]> {
  if (base === head) return [];
  const key = `${path} ${base} ${head}`;
  const changes = context.behaviorChanges.get(key) ?? (await compare(context, path, base, head));
  context.behaviorChanges.set(key, changes);
  return changes;
}

async function compare({ paths }: Context, repository: string, base: string, head: string): Promise<string[]> {
  for (const commit of [base, head]) {
    if ((await findCommit(repository, commit)) === null) return [`the commit ${commit} no longer exists`];
  }
  const workspace = relative(repository, join(paths.root, ".kiko"));
  const { changes } = await checkBehavior({ repository, base, head, workspace });
  return changes.map(({ file, reason }) => `${file} (${reason})`);
}
