import type { FileMention, Ownership, PathResolver } from "@gatewright/project";
import { type Layer, onlyLayer } from "@gatewright/project";
import type { ImportGraph } from "@gatewright/syntax";
import { listProjectFrames } from "./frames.js";
import type { TestResult } from "./reports/junit.js";
import { isTestFile } from "./test-files.js";
import { createTitleMatcher } from "./titles.js";

export interface TestCase {
  name: string;
  /** The layer whose contract the case came from. */
  origin: Layer | null;
}

export interface AttributionInput {
  ownership: Ownership;
  resolvePath: PathResolver;
  cases: TestCase[];
  imports: ImportGraph;
  /** The tests that called an endpoint of the contracts. */
  callers?: Set<TestResult>;
}

export interface Attribution {
  /** Null when nothing decides. It is never the tests layer: a failing test is not presumed wrong. */
  layer: Layer | null;
  file: string | null;
  line: number | null;
}

/** The owner of the deepest frame outside the tests, else the case's contract, else the only layer imported. */
export function attributeFailure(failure: TestResult, input: AttributionInput): Attribution {
  const { ownership, resolvePath, cases, imports } = input;
  const isTestCode = (path: string): boolean => isTestFile(path) || ownership.ownerOf(path) === "tests";
  const frames = listProjectFrames(failure.detail, resolvePath);
  const deepest = frames.find(({ path }) => !isTestCode(path));
  const owner = deepest === undefined ? null : ownership.ownerOf(deepest.path);
  if (deepest !== undefined && owner !== null) return { layer: owner, file: deepest.path, line: deepest.line };

  const file = findTestFile(failure, resolvePath) ?? frames.findLast(({ path }) => isTestCode(path))?.path ?? null;
  const place = { file, line: findLine(frames, file) };
  const contains = createTitleMatcher(failure.title);
  const named = onlyLayer(cases.filter(({ name }) => contains(name)).map((testCase) => testCase.origin));
  const origin = named ?? (input.callers?.has(failure) ? "backend" : null);
  if (origin !== null || file === null) return { layer: origin, ...place };

  const imported = [...imports.reach(file, isTestCode)].filter((path) => !isTestCode(path));
  return { layer: onlyLayer(imported.map((path) => ownership.ownerOf(path))), ...place };
}

export function findTestFile({ fileHints, detail }: TestResult, resolvePath: PathResolver): string | null {
  const named = fileHints.flatMap((hint) => [hint, ...listClassFiles(hint)]).flatMap((hint) => resolvePath(hint) ?? []);
  return named[0] ?? listProjectFrames(detail, resolvePath).findLast(({ path }) => isTestFile(path))?.path ?? null;
}

/** pytest and Surefire name a module or a class: `tests.test_loans.TestLending`. */
function listClassFiles(hint: string): string[] {
  if (!/^\w+(\.\w+)*$/.test(hint)) return [];
  const parts = hint.split(".");
  const stems = [parts, parts.slice(0, -1)].map((stem) => stem.join("/"));
  return stems.flatMap((stem) => [`${stem}.py`, `${stem}.java`, `${stem}.kt`]).filter(isTestFile);
}

function findLine(frames: FileMention[], file: string | null): number | null {
  return frames.find(({ path }) => path === file)?.line ?? null;
}
