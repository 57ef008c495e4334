// Which tests cite a criterion: in a title, or in a comment or docstring of their own.

import { findDeclarations, isSuite, readName, readTestSources } from "./declared-tests.js";
import type { ResultFinder } from "./find-results.js";
import type { TestResult } from "./reports/junit.js";
import { createTitleMatcher } from "./titles.js";

export interface Citable {
  /** Its case's name, such as `AC-3` or `issue-12 AC-3`. */
  name: string;
  /** Its id in the tool that it was imported from. */
  sourceId: string | null;
}

export interface CommentedTest {
  file: string;
  /** With the suites around it, joined by ` > `. */
  name: string;
  comments: string;
}

const COMMENT_LINE = /^\s*(\/\/|\/\*|\*|#)/;
const COMMENT = /\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|'''[\s\S]*?'''|(?<=^|\s)(\/\/|# ).*/gm;
const PLACEHOLDER = /%[sdifjop#]|\$\{?\w[^\s]*|#\{[^}]*\}/;

export function listCommentedTests(root: string, paths: Iterable<string>): CommentedTest[] {
  return readTestSources(root, paths).flatMap(({ file, source }) => parseComments(file, source));
}

/** A test's own comments stand right above it, or inside it. Those of its suite or file are everybody's. */
export function parseComments(file: string, source: string): CommentedTest[] {
  const text = source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  // A test inside a comment is none. Blanks keep every offset.
  const declarations = findDeclarations(
    file,
    text.replaceAll(/^[ \t]*\/\*[\s\S]*?\*\//gm, (block) => block.replaceAll(/[^\n]/g, " ")),
  );
  const enclosing: { depth: number; name: string }[] = [];
  return declarations.flatMap((match, index) => {
    const [depth, name, previous] = [match.groups?.indent?.length ?? 0, readName(match), declarations[index - 1]];
    while ((enclosing.at(-1)?.depth ?? -1) >= depth) enclosing.pop();
    enclosing.push({ depth, name });
    if (isSuite(match)) return [];
    const above = text
      .slice(previous === undefined ? 0 : previous.index + previous[0].length, match.index)
      .split("\n")
      .slice(0, -1);
    const isAbove = (line: string): boolean => COMMENT_LINE.test(line) && line.search(/\S/) <= depth + 1;
    const leading = above.slice(above.findLastIndex((line) => !isAbove(line)) + 1);
    const [first = "", ...below] = text
      .slice(match.index + match[0].length, declarations[index + 1]?.index)
      .split("\n");
    const length = below.findIndex(
      (line) => /\S/.test(line) && line.search(/\S/) <= depth && !/^\s*\).*[:{]$/.test(line),
    );
    const body = [first, ...below.slice(0, length === -1 ? undefined : length)].join("\n");
    const comments = [...leading, ...(body.match(COMMENT) ?? [])].join("\n");
    return [{ file, name: enclosing.map((one) => one.name).join(" > "), comments }];
  });
}

/** For each result, the criteria that it cites, and its file where the source shows it. */
export function findCitations(
  criteria: Citable[],
  results: TestResult[],
  declared: CommentedTest[],
  findResults: ResultFinder,
): Map<TestResult, { cites: string[]; file: string | null }> {
  const listCited = (title: string, comments = ""): string[] => {
    const [inTitle, inComments] = [createTitleMatcher(title), createTitleMatcher(comments)];
    // One comment may list several ids after the feature's name.
    const isCited = ({ name, sourceId }: Citable): boolean =>
      inTitle(name) ||
      name.split(" ").every(inComments) ||
      (sourceId !== null && citesSourceId(sourceId, `${title}\n${comments}`));
    return criteria.filter(isCited).map(({ name }) => name);
  };
  const found = new Map(
    results.map((result) => [result, { cites: listCited(result.title), file: null as string | null }]),
  );
  for (const { file, name, comments } of declared) {
    if (listCited(name, comments).length === 0) continue;
    const fitting = findResults({
      test: name.split(PLACEHOLDER).join(" > "),
      testFile: file,
      exact: !PLACEHOLDER.test(name),
    });
    for (const result of fitting)
      found.set(result, {
        cites: [...new Set([...(found.get(result)?.cites ?? []), ...listCited(result.title, comments)])],
        file,
      });
  }
  return new Map([...found].filter(([, { cites }]) => cites.length > 0));
}

function citesSourceId(sourceId: string, text: string): boolean {
  if (!/^[\d.]+$/.test(sourceId)) return sourceId.split(" / ").every(createTitleMatcher(text));
  // A bare `2.3` is as often a version or a price.
  const lists =
    text.match(/\b(?:req\w*|validates)\W*(?:[\d.]+(?:[\s,&]|and)*)+|[[(][\d., ]+[\])]|(?:^|> )[\d.]+/gi) ?? [];
  return lists.some((list) => list.match(/\d+(\.\d+)*/g)?.includes(sourceId));
}
