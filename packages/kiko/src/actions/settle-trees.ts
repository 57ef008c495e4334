import { GatewrightError } from "@gatewright/artifacts";
import { listEntries } from "../controller/entries.js";
import { stop } from "../controller/state.js";
import { commitChanges } from "../repositories/commit.js";
import { isAllNamed, isDirty, type Repository } from "../repositories/read-repositories.js";
import { keepDetachedHead, switchBranch } from "../repositories/switch.js";
import type { Context } from "../run/context.js";
import { loadRepositories } from "../state/load-state.js";

/** One commit for each repository. A submodule goes first, so that its parent's commit has the new pointer. */
export async function commitDirtyTrees(context: Context, named: string[]): Promise<void> {
  const done = new Set<string>();
  for (;;) {
    const repositories = await loadRepositories(context);
    refuseConflicts(repositories);
    // A hook may leave a tree dirty after every commit, also with new files.
    const next = repositories.findLast((each) => isDirty(each) && !done.has(each.path));
    if (next === undefined || !isAllNamed(repositories, named)) return;
    await commitChanges(next);
    done.add(next.path);
    context.notify(`Committed the uncommitted content of ${next.path}.`);
    if (next.branch === null) await keepDetachedHead(next.path, context.notify);
  }
}

/** If that would cost a file, it stays where it is and ends the command. */
export async function returnToWorkBranch(context: Context, path: string): Promise<boolean> {
  const trials = listEntries(context.journal.read(), "trying").flatMap(({ commits }) => commits);
  await keepDetachedHead(path, context.notify, trials);
  const refusal = await switchBranch(path, context.paths.branch);
  if (refusal !== null) context.halt = stop(refusal, `Clear that up, and switch to ${context.paths.branch}.`);
  return refusal === null;
}

function refuseConflicts(repositories: Repository[]): void {
  const conflicted = repositories.find(({ changes }) => changes.some(({ state }) => state === "conflicted"));
  if (conflicted === undefined) return;
  throw new GatewrightError("unresolved-conflict", `${conflicted.path} has conflicts that nobody has resolved.`, {
    hint: "Resolve them or abort the merge, then run this command again.",
  });
}
