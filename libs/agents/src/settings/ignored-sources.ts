// A rule such as `lib/` in .gitignore also hides a new `src/lib/`. The tests pass here, and what is merged lacks the files.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { inspectTarget, listIgnoredFiles, listWorkTree } from "@gatewright/project";

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|java)$/;
const GENERATED_PATH =
  /(^|\/)(\.[^/]+|dist|(?<!\bsrc\/.*)(build|out)|gen|_*generated_*)\/|[._](gen|generated|min|bundle|d|pb2?\w*)\.\w+$/;
const GENERATED_HEAD =
  /(^\W*|@|\bauto-?|\b(automatically|code|file|module|class) (is |was |has been )?)generated\b|do not (edit|modify|change)/im;
/** Tools write there, and features have these names too. */
const MAY_HOLD_SOURCE = /^(logs?|coverage)$/;
const HEAD_CHARACTERS = 1_000;

/** The source files written since that time that git ignores, although code that it does not ignore imports them. */
export async function listIgnoredSources(repository: string, since: number): Promise<string[]> {
  const stat = (file: string) => inspectTarget(join(repository, file));
  const read = (file: string): string => (stat(file)?.isFile() ? readFileSync(join(repository, file), "utf8") : "");
  const fresh = (await listIgnoredFiles(repository, MAY_HOLD_SOURCE)).filter(
    (file) => SOURCE.test(file) && !GENERATED_PATH.test(file) && (stat(file)?.mtimeMs ?? 0) > since,
  );
  if (fresh.length === 0) return [];

  const listed = await listWorkTree(repository);
  const sources = listed.filter((file) => SOURCE.test(file));
  const isDerived = findDerivedFiles(listed, sources);
  // A generated package, such as Prisma's client, marks only some of its files.
  const isGenerated = (file: string): boolean =>
    GENERATED_HEAD.test(read(file).slice(0, HEAD_CHARACTERS)) ||
    (!listed.includes(join(dirname(file), "package.json")) && stat(join(dirname(file), "package.json")) !== undefined);
  const suspects = fresh.filter((file) => !isDerived(file) && !isGenerated(file));
  if (suspects.length === 0) return [];

  const { loadImportGraph } = await import("@gatewright/syntax");
  const graph = await loadImportGraph(repository, new Map([...listed, ...fresh].map((file) => [file, null])));
  const folders = new Set(suspects.flatMap((file) => [findStem(file), ...file.split("/").slice(-2, -1)]));
  const importers = sources.filter((file) =>
    read(file)
      .split(/[^\w$-]+/)
      .some((word) => folders.has(word)),
  );
  // What only generated code imports is generated too.
  const hidden = new Set(suspects);
  const imported = new Set(importers.flatMap((file) => [...graph.reach(file, (path) => hidden.has(path))]));
  return suspects.filter((file) => imported.has(file));
}

/** A namesake shows a local copy of the sample beside it, or compiled output, which is JavaScript outside `src/`. */
function findDerivedFiles(listed: string[], sources: string[]): (file: string) => boolean {
  const locate = (file: string): string => join(dirname(file), findStem(file));
  const [places, stems] = [new Set(listed.map(locate)), new Set(sources.map(findStem))];
  return (file) =>
    places.has(locate(file)) || (/^(?!(.*\/)?src\/).*\.[cm]?js$/.test(file) && stems.has(findStem(file)));
}

/** A test is no namesake of what it tests. */
function findStem(file: string): string {
  return /^[^.]*(\.(test|spec)\b)?/.exec(basename(file))?.[0] ?? "";
}
