// A rule such as `lib/` in .gitignore also hides a new `src/lib/`. The tests pass here, and what is merged lacks the files.
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { listIgnoredFiles, listWorkTree } from "@gatewright/project";

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|java)$/;
const GENERATED_PATH =
  /(^|\/)(\.[^/]+|dist|build|out|gen|_*generated_*)\/|[._](gen|generated|min|bundle|d|pb2?\w*)\.\w+$/;
const GENERATED_HEAD = /generated|do not (edit|modify|change)/i;
const HEAD_CHARACTERS = 1_000;

/** The source files written since that time that git ignores, although code that it does not ignore imports them. */
export async function listIgnoredSources(repository: string, since: number): Promise<string[]> {
  const stat = (file: string) => statSync(join(repository, file), { throwIfNoEntry: false });
  const read = (file: string): string => (stat(file)?.isFile() ? readFileSync(join(repository, file), "utf8") : "");
  const fresh = (await listIgnoredFiles(repository)).filter(
    (file) => SOURCE.test(file) && !GENERATED_PATH.test(file) && (stat(file)?.mtimeMs ?? 0) > since,
  );
  if (fresh.length === 0) return [];

  const listed = await listWorkTree(repository);
  const sources = listed.filter((file) => SOURCE.test(file));
  const stems = new Set(listed.map(findStem));
  // A namesake shows compiled output, or a local copy of a sample.
  const suspects = fresh.filter(
    (file) => !stems.has(findStem(file)) && !GENERATED_HEAD.test(read(file).slice(0, HEAD_CHARACTERS)),
  );
  if (suspects.length === 0) return [];

  const { loadImportGraph } = await import("@gatewright/syntax");
  const graph = await loadImportGraph(repository, new Map([...listed, ...fresh].map((file) => [file, null])));
  const folders = new Set(suspects.flatMap((file) => [findStem(file), ...file.split("/").slice(-2, -1)]));
  const importers = sources.filter((file) =>
    read(file)
      .split(/[^\w$-]+/)
      .some((word) => folders.has(word)),
  );
  const hidden = new Set(fresh);
  const imported = new Set(importers.flatMap((file) => [...graph.reach(file, (path) => hidden.has(path))]));
  return suspects.filter((file) => imported.has(file));
}

function findStem(file: string): string {
  return basename(file).split(".")[0] ?? "";
}
