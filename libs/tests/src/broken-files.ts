import type { PathResolver } from "@gatewright/project";
import type { TestResult } from "./reports/junit.js";

const BROKEN_FILE = /suite failed to run|collection failure|build failed|setup failed/i;
const JEST_BROKEN_FILE =
  /^ ?FAIL +(?:\S+ +)??(\S+\.\w+)(?: \(.*\))?\n\s*● Test suite failed to run\n([\s\S]*?)(?=^ ?(?:FAIL|PASS) |^Test Suites:|(?![\s\S]))/gm;

/** The file failed as a whole, so its tests were never reported. */
export function isBrokenFile({ outcome, fileHints, message }: TestResult, resolvePath: PathResolver): boolean {
  if (outcome !== "failed") return false;
  return resolvePath(fileHints.at(-1) ?? "") !== null || BROKEN_FILE.test(`${fileHints} ${message}`);
}

/** By default jest-junit leaves out a file that fails to load. Jest's own output names it. */
export function addOmittedFiles(results: TestResult[], output: string): TestResult[] {
  const broken = new Map([...output.matchAll(JEST_BROKEN_FILE)].map(([, file = "", text = ""]) => [file, text.trim()]));
  const isListed = (file: string): boolean =>
    results.some(({ outcome, title }) => outcome === "failed" && title.includes(file));
  const omitted = [...broken]
    .filter(([file]) => !isListed(file))
    .map(([file, detail]): TestResult => {
      return { title: file, outcome: "failed", message: detail.split("\n", 1)[0] ?? "", detail, fileHints: [file] };
    });
  return [...results, ...omitted];
}
