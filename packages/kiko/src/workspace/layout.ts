import { lstatSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { findProjectRoot } from "@gatewright/artifacts/node";

export interface WorkspaceOptions {
  cwd?: string;
  /** The project root itself. Without it, the nearest one at or above `cwd`. */
  root?: string;
}

export interface ManagedPath {
  /** Relative to the project root. */
  name: string;
  type: "folder" | "file";
}

export const ROLE_FOLDER = ".kiko/roles";

/** In the order in which they are checked. */
export const MANAGED_PATHS: readonly ManagedPath[] = [
  { name: ".kiko", type: "folder" },
  { name: ".kiko/docs", type: "folder" },
  { name: ".kiko/.implement", type: "folder" },
  { name: ".kiko/TODO.md", type: "file" },
  { name: ".kiko/.gitignore", type: "file" },
];

export function resolveRoot({ cwd = process.cwd(), root }: WorkspaceOptions): string {
  const path = root === undefined ? findProjectRoot(cwd) : resolve(cwd, root);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new GatewrightError("root-not-found", `The project root ${path} is not a folder.`);
  }
  return realpathSync(path);
}

/** Whether the path exists. A symlink or the wrong type is an error, because a write could land elsewhere. */
export function isPresent(root: string, { name, type }: ManagedPath): boolean {
  const path = join(root, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  if (type === "folder" ? stats.isDirectory() : stats.isFile()) return true;
  const found = stats.isSymbolicLink() ? "is a symbolic link" : "is of another type";
  throw new GatewrightError("invalid-workspace", `${path} must be a ${type}, but ${found}.`, {
    hint: "Move it away, then run this command again.",
  });
}
