import { createHash } from "node:crypto";
import { constants, copyFileSync, lstatSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { inspectPath } from "../read-folders.js";

/** Equal for what git would call equal. Null where there is neither a file nor a link. */
export function identifyFile(path: string): string | null {
  const stats = inspectPath(path);
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  if (!stats?.isFile()) return null;
  return `${stats.mode & 0o100 ? "program" : "file"} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`;
}

/** A link stays a link. A socket or a pipe is passed over. */
export function copyFile(source: string, target: string): void {
  const stats = lstatSync(source);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
  else if (stats.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE);
}
