// What plainly keeps an app from loading: a file that does not parse, or an import of one that does not exist.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { memoize } from "@gatewright/project";
import { once } from "../once.js";
import { formatPlace, type Sources } from "../sources.js";
import { CONFLICT, type Import, isUnbalanced, type Language, loadLanguage } from "./languages.js";

/** Why code in this file cannot run. */
export type FindFault = (file: string) => string | undefined;

/** Beyond this, parsing all would take longer than the check. Then it is the files near a route, and those that look cut off. */
const MAX_PARSED_WHOLE = 2 ** 18;
const BUILT = /generat|(^|[/._-])(gen|dist|build|pb2?|proto\w*|version|docs|node_modules|\+types|\$types)([/._-]|$)/i;

/** For the languages of these files. */
export async function loadFaults(sources: Sources, files: string[]): Promise<FindFault> {
  const finders = new Map<Language, FindFault>();
  for (const file of files) {
    const language = [...finders.keys()].some(({ has }) => has(file)) ? undefined : await loadLanguage(file, sources);
    if (language !== undefined) finders.set(language, createFinder(language, sources));
  }
  return (file) => [...finders].find(([{ has }]) => has(file))?.[1](file);
}

function createFinder(language: Language, sources: Sources): FindFault {
  const listImports = memoize(language.listImports);
  const listLoaded = (file: string): string[] => listImports(file).flatMap((one) => one.files);
  const findError = memoize(language.findError);
  const describe = (file: string, line: number, fault: string): string => `${formatPlace({ file, line })}: ${fault}`;

  const files = sources.projectFiles.filter(language.has);
  const isSmall = once(() => files.reduce((sum, file) => sum + sources.read(file).length, 0) <= MAX_PARSED_WHOLE);

  const inspect = memoize((file): string | undefined => {
    const text = sources.read(file);
    const lost = listImports(file).find((one) => isLost(one, sources));
    if (lost !== undefined)
      return describe(
        file,
        text.slice(0, lost.offset).split("\n").length,
        `it imports ${lost.missing?.replace(/^\//, "")}, which does not exist`,
      );
    const line = isSmall() || isUnbalanced(text) || CONFLICT.test(text) ? findError(file) : null;
    return line === null ? undefined : describe(file, line, "the file does not parse");
  });
  const inspectLoaded = memoize((file) => [...reach(file, listLoaded)].map(inspect).find(Boolean));

  let importers: Map<string, string[]> | undefined;
  const listImporters = (file: string): string[] => {
    importers ??= invert(files, listLoaded);
    return importers.get(file) ?? [];
  };
  const isProgram = memoize((file) => listImporters(file).length === 0 || /^func main\(/m.test(sources.read(file)));

  return memoize((file) => {
    // A Go file imports whole packages.
    for (const near of file.endsWith(".go") ? [file] : [file, ...listLoaded(file)]) {
      const line = findError(near);
      if (line !== null) return describe(near, line, "the file does not parse");
    }
    // One program that loads is enough. Another may be a script that has been left to rot.
    const programs = [...reach(file, listImporters)].filter(isProgram);
    if (programs.length === 0) return inspectLoaded(file);
    return programs.every(inspectLoaded) ? inspectLoaded(programs[0] ?? file) : undefined;
  });
}

/** Not so a file that is no source, such as a declaration, nor one that a build may still make. */
function isLost({ missing }: Import, { root, allFiles, read }: Sources): boolean {
  if (missing === undefined || BUILT.test(missing)) return false;
  const stem = `/${missing.replace(/^\/|\/$|\.[cm]?[jt]sx?$/g, "")}`;
  if (stem.startsWith("/..") || existsSync(join(root, stem))) return false;
  const steps = stem.split("/").map((step) => posix.parse(step).name || step);
  return !allFiles.some((file) => {
    if (posix.basename(file) !== ".gitignore") return [".", "/"].some((end) => `/${file}/`.includes(stem + end));
    const ignored = read(file).match(/^[^#!\n].*/gm) ?? [];
    return ignored.some((line) => steps.includes(/([\w-]+)[^/]*[/*\s]*$/.exec(line)?.[1] ?? "/"));
  });
}

function reach(start: string, next: (file: string) => string[]): Set<string> {
  const found = new Set([start]);
  for (const file of found) for (const other of next(file)) found.add(other);
  return found;
}

function invert(files: string[], next: (file: string) => string[]): Map<string, string[]> {
  const inverse = new Map<string, string[]>();
  for (const file of files)
    for (const other of next(file)) if (inverse.get(other)?.push(file) === undefined) inverse.set(other, [file]);
  return inverse;
}
