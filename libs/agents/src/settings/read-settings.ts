// What judges a run's work, and so may not be changed by it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, inspectTarget, readTextIfExists } from "@gatewright/project";
import type { RunPlace } from "../loop/run.js";

/** Gatewright reads these itself, so a kept copy can stand in for each. */
const OWN_FILES = [CONFIG_FILE, ".kairos-cfg/config", ".kairos-cfg/models", ".kairos-cfg/manual-qa", ".kairos/.models"];

export function isOwnFile({ roleFolder }: RunPlace, name: string): boolean {
  return OWN_FILES.includes(name) || (roleFolder !== undefined && isWithin([roleFolder], name));
}

export function isWithin(paths: string[], name: string): boolean {
  return paths.some((path) => name === path || name.startsWith(`${path}/`));
}

/** Each text by its path from the root. */
export function readOwnFiles({ root, roleFolder }: RunPlace): Map<string, string> {
  const roles = roleFolder === undefined ? [] : listFiles(root, roleFolder).filter((file) => file.endsWith(".md"));
  return new Map(
    [...OWN_FILES, ...roles].flatMap((file) => {
      const text = readTextIfExists(join(root, file));
      return text === null ? [] : [[file, text]];
    }),
  );
}

/** Only hashes: these files may hold keys, and may be of any size. */
export function hashFiles(root: string, paths: string[]): Map<string, string> {
  const files = paths.flatMap((path) => listFiles(root, path));
  return new Map(files.map((file) => [file, hashText(readFileSync(join(root, file), "latin1"))]));
}

/** The same for two texts that differ only as git's line-end conversion makes them. */
export function hashText(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 24);
}

function listFiles(root: string, path: string): string[] {
  const stats = inspectTarget(join(root, path));
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  // Running a hook or a plugin leaves these behind, and git runs no sample.
  const names = readdirSync(join(root, path)).filter(
    (name) => !/^(node_modules|__pycache__|\.git)$|\.(log|sample)$/.test(name),
  );
  return names.sort().flatMap((name) => listFiles(root, `${path}/${name}`));
}
