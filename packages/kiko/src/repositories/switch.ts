// git overwrites an ignored file, and leaves a detached commit behind, without a word. Every move of ours comes here.
import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, tryGit } from "@gatewright/project";
import { abridge, shorten } from "./describe-repositories.js";
import { findCommit, LITERAL_PATHS, listHoldingRefs } from "./revisions.js";

/** Returns why git would not switch, or null. */
export async function switchBranch(path: string, target: string, { detach = false } = {}): Promise<string | null> {
  const flags = ["--quiet", "--no-overwrite-ignore", detach ? "--detach" : "--no-guess"];
  const { exitCode, stderr } = await tryGit(path, ["switch", ...flags, target]);
  return exitCode === 0 ? null : `${path}: could not switch to ${detach ? "the merge" : target}: ${stderr}`;
}

/** Gives a branch to a detached head that nothing else holds. `disposable` commits need none. */
export async function keepDetachedHead(
  path: string,
  notify: (message: string) => void,
  disposable: string[] = [],
): Promise<void> {
  if ((await tryGit(path, ["symbolic-ref", "--quiet", "HEAD"])).exitCode === 0) return;
  const head = await findCommit(path, "HEAD");
  if (head === null || disposable.includes(head) || (await listHoldingRefs(path, head)).length > 0) return;
  const branch = `kiko/kept-${shorten(head)}`;
  await git(path, ["branch", "--no-track", branch, head]);
  notify(`${path} was on a detached head with commits of its own. The branch ${branch} now holds them.`);
}

/**
 * Names the files that git does not track and would overwrite on its way to each of these trees. Null if there are none.
 * `git merge` honours `--no-overwrite-ignore` only in a fast-forward, and says nothing ahead of time.
 */
export async function describeOverwritten(path: string, trees: string[]): Promise<string | null> {
  const suspects = new Set<string>();
  for (const tree of trees) {
    const flags = ["-r", "-z", "--no-renames", "--name-only", "--diff-filter=A", "--ignore-submodules"];
    const added = (await git(path, ["diff-tree", ...flags, "HEAD", tree])).split("\0").filter(Boolean);
    for (const obstacle of added.flatMap((file) => findObstacle(path, file) ?? [])) suspects.add(obstacle);
  }
  if (suspects.size === 0) return null;
  const listed = await git(path, ["ls-files", "--others", "-z", "--", ...suspects], { env: LITERAL_PATHS });
  const files = listed.split("\0").filter(Boolean);
  if (files.length === 0) return null;
  return `${path}: the merge would overwrite ${abridge(files)}, which git does not track. Move that out of the way first.`;
}

/** What stands where a file is to go: anything at its path, or a file in the place of one of its folders. */
function findObstacle(repository: string, file: string): string | undefined {
  const places: string[] = [];
  for (let place = file; place !== "."; place = dirname(place)) places.unshift(place);
  for (const place of places) {
    const stats = lstatSync(join(repository, place), { throwIfNoEntry: false });
    if (stats === undefined) return undefined;
    if (place === file || !stats.isDirectory()) return place;
  }
  return undefined;
}
