import { relative } from "node:path";
import { git, tryGit } from "@gatewright/project";
import type { Repository } from "./read-repositories.js";
import { LITERAL_PATHS } from "./revisions.js";

/** Commits a repository as it stands. */
export async function commitChanges({ path, changes }: Repository): Promise<void> {
  // A file that `git rm --cached` took out stays out.
  const input = changes.flatMap(({ file, isStaged }) => (isStaged ? [] : [`${file}\0`])).join("");
  await git(path, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
  if (await hasStaged(path, []))
    await git(path, ["commit", "--quiet", "--message", "Keep uncommitted work as it stood"]);
}

/** Commits these files and nothing else, whatever is staged, leaving out those that git ignores. False if it ignores all. */
export async function commitFiles(repository: string, files: string[], message: string): Promise<boolean> {
  const wanted = files.map((file) => relative(repository, file));
  const flags = ["-z", "--cached", "--others", "--exclude-standard"];
  const listed = await git(repository, ["ls-files", ...flags, "--", ...wanted], { env: LITERAL_PATHS });
  const paths = listed.split("\0").filter(Boolean);
  if (paths.length === 0) return false;
  await git(repository, ["update-index", "--add", "--", ...paths]);
  if (!(await hasStaged(repository, paths))) return true;
  await git(repository, ["commit", "--quiet", "--only", "--message", message, "--", ...paths], { env: LITERAL_PATHS });
  return true;
}

export async function isTracked(repository: string, file: string): Promise<boolean> {
  return (await git(repository, ["ls-files", "--", relative(repository, file)], { env: LITERAL_PATHS })) !== "";
}

async function hasStaged(repository: string, paths: string[]): Promise<boolean> {
  const { exitCode } = await tryGit(repository, ["diff", "--cached", "--quiet", "--", ...paths], {
    env: LITERAL_PATHS,
  });
  return exitCode !== 0;
}
