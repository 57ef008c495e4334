import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { readTextIfExists } from "@gatewright/project";
import { listEntries } from "../controller/entries.js";
import { stop } from "../controller/state.js";
import { renderEmptyFacts } from "../files/decisions-and-facts.js";
import { commitChanges, isTracked } from "../repositories/commit.js";
import { findHolder } from "../repositories/find-repositories.js";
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
  // The empty facts.md that we made on this branch would stand in the way of the work branch's.
  const { facts, slug } = context.paths;
  const isUnused = findHolder(dirname(facts)) === path && readTextIfExists(facts) === renderEmptyFacts(slug);
  if (isUnused && !(await isTracked(path, facts))) rmSync(facts);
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
