// Which tests a file declares, read from its text. It shows what would have run before any run was seen.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@gatewright/project";
import { isTestFile } from "./test-files.js";

export interface DeclaredTest {
  file: string;
  name: string;
  /** Of its source without the name, so a test that was only renamed or moved keeps it. */
  digest: string;
  isSkipped: boolean;
  /** It is skipped only under a condition, so it may well have run. */
  isConditional: boolean;
}

const TEST_FOLDER = /(^|\/)(tests?|spec|__tests__)\/|(^|\/)tests\.py$/;
export const MAX_BYTES = 2 ** 20;

/** Each matches from the start of a line, so a test behind `//` or `#` is none. `marks` may skip it. */
const DECLARATIONS: [files: RegExp, test: RegExp][] = [
  [
    /\.([cm]?[jt]sx?|rb|php)$/,
    /^(?<indent>[ \t]*)(?:await |RSpec\.|t\.)?(?<marks>[xf]?(?:it|test|specify|describe|suite|context)(?:\.\w+(?:\([^\n]{0,200}?\))?){0,3})(?:\(\s*| )(?<quote>["'`])(?<name>(?:\\.|(?!\k<quote>).)+)\k<quote>/gm,
  ],
  [
    /\.(py|go|rb|php)$/,
    /^(?<indent>[ \t]*)(?<marks>(?:@.*\n[ \t]*){0,20}(?:class |(?:async )?def |func |public function ))(?<name>[Tt]est\w*)/gm,
  ],
  [
    /\.(java|kt|cs)$/,
    /^(?<indent>[ \t]*)(?<marks>(?:[@[].*\n\s*){0,5}?(?:@\w+ )*(?:@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test)\b)[^{]{0,300}?\b(?:void|fun|Task) )(?<name>\w+|`[^`]+`)/gm,
  ],
];
const SUITE = /^[xf]?(describe|suite|context)|\.describe|class $/;
const SKIP_MARK = /^x|\.(skip|todo|fixme|fail)|\b(skip\w*|xfail|expectedFailure|Disabled|Ignore)\b/i;
const FOCUS_MARK = /^f(it|describe)|\.only\b/;
const SKIP_IN_BODY =
  /^\s*,\s*\{[^}]*\b(skip|todo):(?! *false)|\b(t|this|ctx|context|pytest|self)\.([sS]kip(Now|f|Test)?|todo)\(|^\s*(skip|pending)( ["']|$)/m;

export function listDeclaredTests(root: string, paths: Iterable<string>): DeclaredTest[] {
  return readTestSources(root, paths).flatMap(({ file, source }) => parseTests(file, source));
}

export function mayDeclareTests(path: string): boolean {
  return DECLARATIONS.some(([files]) => files.test(path)) && (isTestFile(path) || TEST_FOLDER.test(path));
}

export function readTestSources(root: string, paths: Iterable<string>): { file: string; source: string }[] {
  return [...paths].filter(mayDeclareTests).flatMap((file) => {
    const stats = statSync(join(root, file), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? [{ file, source: readFileSync(join(root, file), "utf8") }] : [];
  });
}

/** Each test and suite, in order. The match runs from the start of its line to the end of its name. */
export function findDeclarations(file: string, text: string): RegExpExecArray[] {
  const matches = DECLARATIONS.flatMap(([files, pattern]) => (files.test(file) ? [...text.matchAll(pattern)] : []));
  return matches.sort((a, b) => a.index - b.index);
}

export function isSuite({ groups }: RegExpExecArray): boolean {
  return SUITE.test(groups?.marks ?? "");
}

export function readName({ groups }: RegExpExecArray): string {
  return (groups?.name ?? "").replaceAll(/\\(.)|`/g, "$1");
}

export function parseTests(file: string, source: string): DeclaredTest[] {
  const text = source
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replaceAll(/^[ \t]*\/\*[\s\S]*?(\*\/|(?![\s\S]))/gm, "");
  const matches = findDeclarations(file, text);
  const hasFocus = matches.some(({ groups }) => FOCUS_MARK.test(groups?.marks ?? ""));
  const enclosing: { depth: number; isSkipped: boolean; isFocused: boolean }[] = [];

  return matches.flatMap((match, index) => {
    const { indent = "", marks = "" } = match.groups ?? {};
    const body = text.slice(match.index + match[0].length, matches[index + 1]?.index);
    while ((enclosing.at(-1)?.depth ?? -1) >= indent.length) enclosing.pop();
    const parent = enclosing.at(-1);
    const isSkipped = parent?.isSkipped || SKIP_MARK.test(marks) || SKIP_IN_BODY.test(body);
    const isFocused = parent?.isFocused || FOCUS_MARK.test(marks);
    enclosing.push({ depth: indent.length, isSkipped, isFocused });
    if (isSuite(match)) return [];
    // Brackets differ with what follows the test and what encloses it.
    const words = body.match(/[^\s(){};,"'`]+/g) ?? [];
    const own = { name: readName(match), digest: digest(words.join(" ")) };
    const isConditional =
      isSkipped &&
      (/skip_?(if|unless)/i.test(marks) || /\bif\b/.test(body.slice(0, Math.max(0, body.search(SKIP_IN_BODY)))));
    return [{ file, ...own, isConditional, isSkipped: isSkipped || (hasFocus && !isFocused) }];
  });
}
