// node:test counts a file that reported no test as one test that passed, so code that exits early looks green.
import { relative, resolve } from "node:path";
import { toOneLine } from "@gatewright/project";
import { parseTests, readTestSources } from "./declared-tests.js";
import type { TestRun } from "./run-tests.js";

const FILE_AS_TEST = /^(?:✔|ok \d+ -) (.+\.[cm]?[jt]sx?)(?: \([\d.]+ms\))?$/gm;

/** The files that declare tests, and that the run shows in place of them. */
export function listHollowFiles(root: string, { results, output }: TestRun): string[] {
  const titles = results?.map(({ title }) => title) ?? [...output.matchAll(FILE_AS_TEST)].map(([, file = ""]) => file);
  const sources = readTestSources(root, new Set(titles.map((title) => relative(root, resolve(root, title)))));
  // A file with a `test` function of its own has nothing to report.
  const declared = parseTests(
    sources.filter(({ source }) => !/\b(function|const) (test|it)\b(?!.*node:test)/.test(source)),
  );
  return [...new Set(declared.flatMap(({ file, isSkipped }) => (isSkipped ? [] : file)))];
}

export function describeHollowFile(file: string): string {
  return toOneLine(`${file} ended before any of its tests ran`);
}
