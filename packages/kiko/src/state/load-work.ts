import { join, relative } from "node:path";
import { explainChanges, type FileChange, listChanges } from "../behavior/check-behavior.js";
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
    const isMerged =
      target !== null && tip !== base && (target === tip || (onto !== null && (await isAncestor(path, tip, target))));
    work.push({ path, tip, into, onto, isMerged, hasUnreviewedCode });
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
    hasFixed ||= (await listFiles(context, path, from, head))?.length !== 0;
  }
  return !hasFixed;
}

/** Whether any file differs, apart from kiko's own. */
export async function hasChangedFiles(context: Context, path: string, base: string, head: string): Promise<boolean> {
  const files = (await listFiles(context, path, base, head)) ?? [];
  return files.some(({ file }) => !file.startsWith(`${locateWorkspace(context, path)}/`));
}

/** Each file whose behavior may differ, with the reason. */
export async function listBehaviorChanges(
  context: Context,
  path: string,
  base: string,
  head: string,
): Promise<string[]> {
  const files = await listFiles(context, path, base, head);
  if (files === null) return [`the commit ${base} or ${head} no longer exists`];
  const key = `${path} ${base} ${head}`;
  const changes =
    context.behaviorChanges.get(key) ?? (await explainChanges(path, files, locateWorkspace(context, path)));
  context.behaviorChanges.set(key, changes);
  return changes.map(({ file, reason }) => `${file} (${reason})`);
}

/** Null when one of the commits is gone. */
export async function listFiles(
  { fileChanges }: Context,
  path: string,
  base: string,
  head: string,
): Promise<FileChange[] | null> {
  if (base === head) return [];
  const key = `${path} ${base} ${head}`;
  try {
    const files = fileChanges.get(key) ?? (await listChanges(path, base, head));
    fileChanges.set(key, files);
    return files;
  } catch (error) {
    if ((await findCommit(path, base)) === null || (await findCommit(path, head)) === null) return null;
    throw error;
  }
}

function locateWorkspace({ paths }: Context, repository: string): string {
  return relative(repository, join(paths.root, ".kiko"));
}
