// Which tests a file declares, read from its text. It shows what would have run before any run was seen.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspectTarget } from "@gatewright/project";
import type { TestChecks } from "./records.js";
import { type ChecksReader, createChecksReader, digestWords } from "./test-checks.js";
import { isTestFile } from "./test-files.js";

export interface DeclaredTest {
  file: string;
  name: string;
  /** Of its source without the name, so a test that was only renamed or moved keeps it. */
  digest: string;
  isSkipped: boolean;
  /** It is skipped only under a condition, so it may well have run. */
  isConditional: boolean;
  /** It is a function that tests leave their assertions to. It counts as skipped, since no report names it. */
  isHelper?: boolean;
  /** Missing in a list that an earlier version saved. */
  checks?: TestChecks;
}

export interface TestSource {
  file: string;
  source: string;
}

const TEST_FOLDER = /(^|\/)(tests?|spec|__tests__)\/|(^|\/)tests\.py$/;
export const MAX_BYTES = 2 ** 20;

/** Each matches from the start of a line, so a test behind `//` or `#` is none. `marks` may skip it. */
const DECLARATIONS: [files: RegExp, test: RegExp][] = [
  [
    /\.([cm]?[jt]sx?|rb|php)$/,
    /^(?<indent>[ \t]*)(?:(?:import|const|let|var) [^\n;]*; *)*(?:await |RSpec\.|t\.)?(?<marks>[xf]?(?:it|test|specify|describe|suite|context)(?:\.\w+(?:\([^\n]{0,200}?\))?){0,3})(?:\(\s*| )(?<quote>["'`])(?<name>(?:\\.|(?!\k<quote>).)+)\k<quote>/gm,
  ],
  [
    /\.(py|go|rb|php)$/,
    /^(?<indent>[ \t]*)(?<marks>(?:@.*\n(?:\k<indent>[ \t)\]](?![ \t]*(?:@|def |async |class )).*\n){0,200}[ \t]*){0,20}(?:class |(?:async )?def |func |public function ))(?<name>[Tt]est\w*)/gm,
  ],
  [
    /\.(java|kt|cs)$/,
    /^(?<indent>[ \t]*)(?<marks>(?:[@[].*\n\s*){0,5}?(?:@\w+ )*(?:@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test)\b)[^{]{0,300}?\b(?:void|fun|Task) )(?<name>\w+|`[^`]+`)/gm,
  ],
];
const SUITE = /^[xf]?(describe|suite|context)|\.describe|class $/;
const MODIFIER = /^(skip|only|todo|each|for|concurrent|sequential|serial|describe|fail|fixme|runIf)/;
const SKIP_MARK = /^x|\.(skip|todo|fixme|fail)|\b(skip\w*|xfail|expectedFailure|Disabled|Ignore)\b/i;
const FOCUS_MARK = /^f(it|describe)|\.only\b/;
const SKIP_IN_BODY =
  /^[ \t]*,\s*\{[^}]*\b(skip|todo|fails|expectFailure):(?! *false)|\b(t|this|ctx|context|pytest|self)\.([sS]kip(Now|f|Test)?|todo|xfail)\(|\btest\.(skip|fixme|fail)\((\)|true)|\bmarkTest(Skipped|Incomplete)\(|^[ \t]*(skip|pending)( ["']|$)/m;
/** Such as `{ skip: !hasDocker }`. */
const COMPUTED_SKIP = /^[ \t]*,\s*\{[^}]*\bskip:(?!\s*(true\b|\d|["'`]))/;

const CHECKING_HELPER = /^_?(assert|expect(?!ed)|check|verify|ensure|require|must)/i;
const MODULE_MARK = /^pytestmark\b.*\bmark\.(skip\w*|xfail)/m;

export function listDeclaredTests(root: string, paths: Iterable<string>): DeclaredTest[] {
  return parseTests(readTestSources(root, paths));
}

export function mayDeclareTests(path: string): boolean {
  return DECLARATIONS.some(([files]) => files.test(path)) && (isTestFile(path) || TEST_FOLDER.test(path));
}

export function readTestSources(root: string, paths: Iterable<string>): TestSource[] {
  return [...paths].filter(mayDeclareTests).flatMap((file) => {
    const stats = inspectTarget(join(root, file));
    return stats?.isFile() && stats.size <= MAX_BYTES ? [{ file, source: readFileSync(join(root, file), "utf8") }] : [];
  });
}

/** Each test and suite, in order. The match runs from the start of its line to the end of its name. */
export function findDeclarations(file: string, text: string): RegExpExecArray[] {
  const matches = DECLARATIONS.flatMap(([files, pattern]) => (files.test(file) ? [...text.matchAll(pattern)] : []));
  return matches.filter((match) => !isOtherCall(match, text)).sort((a, b) => a.index - b.index);
}

/** Such as `test.set("Accept", type)` on a variable of that name, and a step within a test. */
function isOtherCall({ 0: head, index, groups }: RegExpExecArray, text: string): boolean {
  const modifier = groups?.quote && /^\w+\.(\w+)/.exec(groups.marks ?? "")?.[1];
  if (!modifier || MODIFIER.test(modifier)) return false;
  return modifier === "step" || !/=>|\bfunction\b|,$/.test(text.slice(index + head.length).split("\n", 1)[0] ?? "");
}

export function isSuite({ groups }: RegExpExecArray): boolean {
  return SUITE.test(groups?.marks ?? "");
}

export function readName({ groups }: RegExpExecArray): string {
  return (groups?.name ?? "").replaceAll(/\\(.)|`/g, "$1");
}

/** Files are read together, since a test may leave its assertions to a helper in another. */
export function parseTests(sources: TestSource[]): DeclaredTest[] {
  const files = sources.map(({ file, source }) => {
    const text = tidy(source);
    return { file, text, reader: createChecksReader(file, text) };
  });
  const homes = new Map(
    files.flatMap(({ reader }) => [...reader.helpers.keys()].map((name) => [name, reader] as const)),
  );
  const asserts = (name: string): boolean => homes.get(name)?.asserts(name) ?? false;
  return files.flatMap(({ file, text, reader }) => {
    const tests = parseFile(file, text, reader, asserts);
    // Beside its tests, a helper is read as part of each.
    return tests.length > 0 ? tests : listHelpers(file, reader, asserts);
  });
}

function listHelpers(file: string, reader: ChecksReader, asserts: (name: string) => boolean): DeclaredTest[] {
  return [...reader.helpers].flatMap(([name, [place, ...others]]) => {
    if (place === undefined || others.length > 0 || !CHECKING_HELPER.test(name)) return [];
    const checks = reader.read(...place, asserts);
    return { file, name, digest: checks.digest, checks, isHelper: true, isSkipped: true, isConditional: false };
  });
}

function tidy(source: string): string {
  return source
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replaceAll(/^[ \t]*\/\*[\s\S]*?(\*\/|(?![\s\S]))/gm, "");
}

function parseFile(
  file: string,
  text: string,
  reader: ChecksReader,
  asserts: (name: string) => boolean,
): DeclaredTest[] {
  const matches = findDeclarations(file, text);
  const moduleMark = MODULE_MARK.exec(text)?.[1] ?? "";
  const hasFocus = matches.some(({ groups }) => FOCUS_MARK.test(groups?.marks ?? ""));
  const enclosing: { depth: number; isSkipped: boolean; isFocused: boolean }[] = [];

  return matches.flatMap((match, index) => {
    const { indent = "", marks: written = "" } = match.groups ?? {};
    // A decorator's arguments may be a table of cases, with any words in it.
    const marks = file.endsWith(".py") ? ` ${moduleMark} ${written.match(/^\s*@[\w.]+/gm) ?? ""}` : written;
    const nameEnd = match.index + match[0].length;
    const body = text.slice(nameEnd, matches[index + 1]?.index);
    while ((enclosing.at(-1)?.depth ?? -1) >= indent.length) enclosing.pop();
    const parent = enclosing.at(-1);
    const isSkipped = parent?.isSkipped || SKIP_MARK.test(marks) || SKIP_IN_BODY.test(body);
    const isFocused = parent?.isFocused || FOCUS_MARK.test(marks);
    enclosing.push({ depth: indent.length, isSkipped, isFocused });
    if (isSuite(match)) return [];
    const isConditional =
      isSkipped &&
      (/skip_?(if|unless)/i.test(marks) ||
        (!parent?.isSkipped && !SKIP_MARK.test(marks) && COMPUTED_SKIP.test(body)) ||
        /\bif\b/.test(body.slice(0, Math.max(0, body.search(SKIP_IN_BODY)))));
    let checks: TestChecks | undefined;
    return {
      file,
      name: readName(match),
      digest: digestWords(body),
      isConditional,
      isSkipped: isSkipped || (hasFocus && !isFocused),
      // Many callers want only the names, of every test in the project.
      get checks() {
        checks ??= reader.read(match.index, nameEnd, asserts);
        return checks;
      },
    };
  });
}
