import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from "node:fs";

/** A container's volume is often another user's, and a running tool's files come and go. */
const OUT_OF_REACH = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "ELOOP"];

/** Undefined for a path that is gone, or closed to us. */
export function readIfReachable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (OUT_OF_REACH.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

export function listFolder(folder: string): Dirent[] {
  return readIfReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Follows no link. */
export function inspectPath(path: string | Buffer): Stats | undefined {
  return readIfReachable(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** Follows links. Git still lists a file whose folder has become a file, on which `statSync` throws. */
export function inspectTarget(path: string): Stats | undefined {
  return readIfReachable(() => statSync(path, { throwIfNoEntry: false }));
}
