import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { readText } from "@gatewright/artifacts/internal";
import { globSync } from "tinyglobby";
import type { LeftOut } from "./spec-format.js";
import { readSections, type SpecSection } from "./spec-sections.js";

const MAX_FILES = 2000;

/** Another tool's folder, which is only ever read. */
export interface SpecFolder {
  path: string;
  name: string;
  /** From the folder, sorted. */
  files: string[];
  read(file: string): string;
  /** Cached, so that a block that one reader took is known to the others. */
  sections(file: string): SpecSection[];
  leftOut: LeftOut[];
}

/** A file stands for its folder. */
export function openSpecFolder(given: string): SpecFolder {
  if (!existsSync(given)) throw new GatewrightError("file-not-found", `${given} does not exist.`);
  const path = statSync(given).isDirectory() ? given : dirname(given);
  const files = globSync("**", { cwd: path, deep: 5, ignore: ["**/node_modules"], followSymbolicLinks: false }).sort();
  if (files.length > MAX_FILES) {
    const message = `${path} has ${files.length} files, and the limit for one spec is ${MAX_FILES}.`;
    throw new GatewrightError("limit", message, { hint: "Name the folder of one feature." });
  }
  const read = (file: string): string => readText(join(path, file));
  const cache = new Map<string, SpecSection[]>();
  const sections = (file: string): SpecSection[] => {
    const known = cache.get(file) ?? readSections(read(file), join(path, file));
    cache.set(file, known);
    return known;
  };
  return { path, name: basename(path), files, read, sections, leftOut: [] };
}
