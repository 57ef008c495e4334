import type { FileChange, Snapshot } from "@gatewright/project";
import type { Ownership } from "../ownership/ownership.js";
import { loadImportGraph } from "./imports.js";
import { findRunner, quoteFiles } from "./runners.js";
import { classifySharedFile, isTestFile } from "./test-files.js";

export type Rung = { name: "full"; detail: string } | { name: "related"; detail: string; command: string };

export interface RungInput {
  root: string;
  command: string | undefined;
  /** KAIROS's `test-changed`. */
  testChanged: string | null;
  changes: FileChange[];
  /** Files of the tests that failed last time. They must run again, related or not. */
  failingFiles: string[];
  tree: Snapshot;
  ownership: Ownership;
}

/** Well below what a shell takes as one line. */
const MAX_ARGUMENT_LENGTH = 30_000;

export function fullRung(detail: string): Rung {
  return { name: "full", detail };
}

/** The related tests of what changed, unless something forces the whole suite. Any doubt does. */
export async function chooseRelatedRung(input: RungInput): Promise<Rung> {
  const { root, command, testChanged, changes, failingFiles } = input;
  const forced = findForcingCause(input);
  if (forced !== null) return fullRung(forced);

  const files = [...new Set([...changes.map(({ path }) => path), ...failingFiles])];
  const quoted = quoteFiles(files);
  if (quoted.length > MAX_ARGUMENT_LENGTH) return fullRung("too many files changed");
  const related = (means: string, line: string): Rung => ({
    name: "related",
    detail: `${means}, for ${files.length === 1 ? files[0] : `${files.length} files`}`,
    command: line,
  });
  // Quotes around the placeholder would undo ours.
  if (testChanged !== null)
    return related(
      "test-changed",
      testChanged.replaceAll(/(["']?)\{files\}\1/g, () => quoted),
    );

  const runner = command === undefined ? null : findRunner(root, command);
  if (runner === null) return fullRung("no way to match tests to files");
  if (runner.takes === "changed") return related(runner.name, runner.narrow(quoted));
  const tests = await findImportingTests(input, files);
  if (tests === null) return fullRung("a changed file is imported by no test");
  return related(`${runner.name}, by imports`, runner.narrow(quoteFiles(tests)));
}

function findForcingCause({ testChanged, changes, ownership }: RungInput): string | null {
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

/** Null when some file is reached by no test: a test may still use it in a way that imports do not show. */
async function findImportingTests({ root, tree }: RungInput, files: string[]): Promise<string[] | null> {
  const graph = await loadImportGraph(root, tree.files);
  const reaches = [...tree.files.keys()]
    .filter(isTestFile)
    .map((test) => ({ test, reached: graph.reach(test, () => true).add(test) }));
  const perFile = files.map((file) => reaches.filter(({ reached }) => reached.has(file)).map(({ test }) => test));
  return perFile.some((tests) => tests.length === 0) ? null : [...new Set(perFile.flat())].sort();
}
