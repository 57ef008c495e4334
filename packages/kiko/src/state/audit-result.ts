import { findDispatching } from "../controller/entries.js";
import { findOrigin } from "../controller/origins.js";
import {
  type AdoptedResult,
  claimsDone,
  findFirstFindingId,
  listResults,
  type RepositoryBlock,
  type Result,
  readNumber,
} from "../controller/records.js";
import type { RunState } from "../controller/state.js";
import { abridge, nameRepository, shorten } from "../repositories/describe-repositories.js";
import { findHolder } from "../repositories/find-repositories.js";
import { isDirty, type Repository } from "../repositories/read-repositories.js";
import { findCommit, isAncestor } from "../repositories/revisions.js";
import type { Context } from "../run/context.js";
import { hasChangedFiles, listBehaviorChanges } from "./load-work.js";

type RunSoFar = Pick<RunState, "records" | "entries">;

/** Where a well-formed result disagrees with git, or with the run so far. Empty when it can be believed. */
export async function auditResult(context: Context, state: RunState, name: string, result: Result): Promise<string[]> {
  const { paths, repositories, records } = state;
  const faults: string[] = [];
  for (const repository of repositories) {
    const block = result.repositories.find(({ path }) => path === repository.path);
    const found = block
      ? (auditCheckout(paths.branch, repository, block) ?? (await auditHistory(context, state, name, result, block)))
      : auditAbsence(state, name, repository);
    if (isDirty(repository)) {
      found.unshift(`has uncommitted content (${abridge(repository.changes.map(({ file }) => file))})`);
    }
    faults.push(...found.map((fault) => `Repository ${nameRepository(paths.root, repository.path)} ${fault}.`));
  }
  for (const { path } of result.repositories) {
    if (!repositories.some((each) => each.path === path)) faults.push(`${path} is not a repository of this project.`);
  }

  const first = findFirstFindingId(records);
  const reused = result.findings.filter(({ id }) => readNumber(id) < readNumber(first)).map(({ id }) => id);
  if (reused.length > 0) faults.push(`New findings start at ${first}, but it has ${abridge(reused)}.`);
  return faults.length > 0 ? faults : auditWork(context, result);
}

/** The same for a result that another tool adopted, after which the work trees may have moved on. */
export async function auditAdoptedResult(context: Context, run: RunSoFar, result: AdoptedResult): Promise<string[]> {
  for (const block of result.repositories) {
    if (findHolder(block.path) !== block.path) return [`${block.path} is not a repository.`];
    if ((await findCommit(block.path, block.head)) === null) return [`${block.path} lacks its Head.`];
    const [fault] = await auditHistory(context, run, result.name, result, block);
    if (fault !== undefined) return [`Repository ${nameRepository(context.paths.root, block.path)} ${fault}.`];
  }
  return auditWork(context, result);
}

async function auditWork(context: Context, result: Result): Promise<string[]> {
  if (!claimsDone(result)) return [];
  for (const { path, base, head } of result.repositories) {
    if (await hasChangedFiles(context, path, base, head)) return [];
  }
  return ["It says that the work is done, but no file outside .kiko differs between Base and Head."];
}

function auditCheckout(workBranch: string, actual: Repository, { branch, head }: RepositoryBlock): string[] | null {
  if (actual.branch !== workBranch) return [`is on ${actual.branch ?? "a detached head"}, not on ${workBranch}`];
  if (branch !== workBranch) return [`is reported on ${branch}, not on ${workBranch}`];
  return actual.head === head ? null : [`is at ${shorten(actual.head)}, not at the reported Head ${shorten(head)}`];
}

async function auditHistory(
  context: Context,
  { records, entries }: RunSoFar,
  name: string,
  { status }: Result,
  { path, base, head }: RepositoryBlock,
): Promise<string[]> {
  const { paths } = context;
  if (!(await isAncestor(path, base, head))) return [`has no Base ${shorten(base)} among the ancestors of its Head`];

  const prior = findPriorBlock(records, path);
  if (prior !== undefined && prior.base !== base) return [`has the Base ${shorten(prior.base)}, not ${shorten(base)}`];
  // A later Base would hide commits from the reviewer.
  const origin = prior === undefined ? findOrigin(entries, path, paths.branch)?.head : undefined;
  if (origin && !(await isAncestor(path, base, origin))) {
    return [`was at ${shorten(origin)} before the work began, so its Base cannot be ${shorten(base)}`];
  }

  const atDispatch = findDispatching(entries, name)?.repositories.find((each) => each.path === path);
  const start = (atDispatch?.branch === paths.branch ? atDispatch.head : prior?.head) ?? base;
  if (atDispatch !== undefined && !(await isAncestor(path, start, head))) {
    return [`lost the commit ${shorten(start)}: its history was rewritten`];
  }
  const changes = status === "clean" ? await listBehaviorChanges(context, path, start, head) : [];
  return changes.length > 0 ? [`changed in a review that says clean: ${abridge(changes)}`] : [];
}

function auditAbsence(
  { paths, records, entries }: RunState,
  name: string,
  { path, branch, head }: Repository,
): string[] {
  if (findPriorBlock(records, path) !== undefined) return ["is in the prior result, but is not listed"];
  const atDispatch = findDispatching(entries, name)?.repositories.find((each) => each.path === path);
  const hasMoved = atDispatch !== undefined && atDispatch.head !== head;
  const origin = findOrigin(entries, path, paths.branch);
  const hasWork = origin === undefined ? branch === paths.branch : origin.head !== head;
  return hasMoved || hasWork ? ["has new commits, but is not listed"] : [];
}

function findPriorBlock(records: RunState["records"], path: string): RepositoryBlock | undefined {
  return listResults(records)
    .at(-1)
    ?.repositories.find((each) => each.path === path);
}
