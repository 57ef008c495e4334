import type { FileChange, Ownership, Snapshot } from "@gatewright/project";
import { isScript, loadImportGraph } from "@gatewright/syntax";
import { findRunner } from "./runners.js";
import { classifySharedFile, isTestFile } from "./test-files.js";

export type TestSelection = { name: "full"; detail: string } | { name: "related"; detail: string; command: string };

export interface SelectionInput {
  root: string;
  command: string | undefined;
  /** KAIROS's `test-changed`. */
  testChanged: string | null;
  changes: FileChange[];
  /** Files of the tests that failed last time, or drew the contracts' responses. They must run again, related or not. */
  failingFiles: string[];
  tree: Snapshot;
  ownership: Ownership;
}

/** Well below what a shell takes as one line. */
const MAX_ARGUMENT_LENGTH = 30_000;

export function wholeSuite(detail: string): TestSelection {
  return { name: "full", detail };
}

/** These test files, where the runner can be given files. Null stands for one that is not known. */
export function selectFiles(root: string, command: string | undefined, given: (string | null)[]): TestSelection {
  const files = [...new Set(given)].filter((file) => file !== null).filter((file) => !isOddName(file));
  const runner = command === undefined ? null : findRunner(root, command);
  const list = joinFiles(files);
  if (runner === null || files.length < new Set(given).size || list.length > MAX_ARGUMENT_LENGTH) {
    return wholeSuite("no way to run only some files");
  }
  return { name: "related", detail: runner.name, command: runner.narrow(list) };
}

/** The related tests of what changed, unless something forces the whole suite. Any doubt does. */
export async function selectRelatedTests(input: SelectionInput): Promise<TestSelection> {
  const { root, command, testChanged, changes, failingFiles } = input;
  const forced = findForcingCause(input);
  if (forced !== null) return wholeSuite(forced);

  const files = [...new Set([...changes.map(({ path }) => path), ...failingFiles])];
  const odd = files.find(isOddName);
  if (odd !== undefined) return wholeSuite(`${odd} could be read as more than a file's name`);
  const list = joinFiles(files);
  if (list.length > MAX_ARGUMENT_LENGTH) return wholeSuite("too many files changed");
  const related = (means: string, line: string): TestSelection => ({
    name: "related",
    detail: `${means}, for ${files.length === 1 ? files[0] : `${files.length} files`}`,
    command: line,
  });
  // In quotes of its own, the list would be one argument.
  if (testChanged !== null)
    return related(
      "test-changed",
      testChanged.replaceAll(/(["']?)\{files\}\1/g, () => list),
    );

  const runner = command === undefined ? null : findRunner(root, command);
  if (runner === null) return wholeSuite("no way to match tests to files");
  if (runner.takes === "changed") {
    const data = files.find((path) => !isScript(path) && !/\.(vue|svelte)$/.test(path));
    return data === undefined
      ? related(runner.name, runner.narrow(list))
      : wholeSuite(`a test may read ${data} without importing it`);
  }
  const found = await findImportingTests(input, files);
  if ("doubt" in found) return wholeSuite(found.doubt);
  const oddTest = found.tests.find(isOddName);
  if (oddTest !== undefined) return wholeSuite(`${oddTest} could be read as more than a file's name`);
  return related(`${runner.name}, by imports`, runner.narrow(joinFiles(found.tests)));
}

/**
 * No quoting is right everywhere: `test-changed` may pass the names through a second shell, and from version 22
 * `node --test` reads them as globs. So only names that need none are passed on.
 */
function isOddName(path: string): boolean {
  return /[^\p{L}\p{M}\d_./@+-]/u.test(path);
}

/** A name must not be read as an option. */
function joinFiles(paths: string[]): string {
  return paths.map((path) => (/^[-@+]/.test(path) ? `./${path}` : path)).join(" ");
}

function findForcingCause({ testChanged, changes, ownership }: SelectionInput): string | null {
  if (testChanged === "off") return "test-changed is off";
  if (changes.length === 0) return "no changed file to start from";
  for (const { path, change } of changes) {
    const owner = ownership.ownerOf(path);
    const kind = classifySharedFile(path);
    if (kind !== null) return `${kind} changed: ${path}`;
    if (owner === "database") return `migration or schema changed: ${path}`;
    if (owner === "tests" && !isTestFile(path)) return `shared test code changed: ${path}`;
    if (change === "deleted") return `deleted: ${path}`;
  }
  return null;
}

async function findImportingTests(
  { root, tree }: SelectionInput,
  files: string[],
): Promise<{ tests: string[] } | { doubt: string }> {
  const graph = await loadImportGraph(root, tree.files);
  const reaches = [...tree.files.keys()]
    .filter(isTestFile)
    .map((test) => ({ test, reached: graph.reach(test, () => true).add(test) }));
  const unresolved = reaches.map(({ reached }) => [...reached].find(graph.hasUnresolved)).find(Boolean);
  if (unresolved !== undefined) return { doubt: `an import of ${unresolved} could not be followed` };
  const perFile = files.map((file) => reaches.filter(({ reached }) => reached.has(file)).map(({ test }) => test));
  // A test may still use it in a way that imports do not show.
  if (perFile.some((tests) => tests.length === 0)) return { doubt: "a changed file is imported by no test" };
  return { tests: [...new Set(perFile.flat())].sort() };
}
