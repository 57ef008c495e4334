// A library's own source, where the project has it installed. Git ignores it, so it is not among the project's files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "@gatewright/project";

const NEVER_RUN = /^(\..*|tests?|spec|docs?|examples?|stubs|node_modules|vendor|resources|static|locale|migrations)$/i;

/** The texts of a folder's files, by their paths within it. Empty if it is not there. */
export function readInstalled(folder: string, name: RegExp, below = ""): Map<string, string> {
  const files = listFolder(join(folder, below)).flatMap((entry): [string, string][] => {
    const path = below + entry.name;
    if (entry.isDirectory()) return NEVER_RUN.test(entry.name) ? [] : [...readInstalled(folder, name, `${path}/`)];
    return entry.isFile() && name.test(path) ? [[path, readFileSync(join(folder, path), "utf8")]] : [];
  });
  return new Map(files);
}

/** The folders that are reached by taking, at each step, an entry whose name fits. */
export function findFolders(start: string, ...steps: RegExp[]): string[] {
  const enter = (folder: string, step: RegExp): string[] =>
    listFolder(folder).flatMap(({ name }) => (step.test(name) ? join(folder, name) : []));
  return steps.reduce((folders, step) => folders.flatMap((folder) => enter(folder, step)), [start]);
}
