// A file's name need not be UTF-8. So a name here is a path from the root with one character for each byte. A folder's
// ends in a slash.
import { createHash } from "node:crypto";
import { constants, copyFileSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { inspectPath, readIfReachable } from "../read-folders.js";

export function toName(path: string): string {
  return Buffer.from(path).toString("latin1");
}

export function toPath(name: string): string {
  return Buffer.from(name.replace(/\/$/, ""), "latin1").toString();
}

/** Without the slash, which would follow a link. */
export function locate(root: string, name: string): Buffer {
  return Buffer.from(`${toName(root)}/${name}`.replace(/\/$/, ""), "latin1");
}

export function isFolder(name: string): boolean {
  return name.endsWith("/");
}

/** The folders around it, innermost first. */
export function listParents(name: string): string[] {
  return [...name.matchAll(/\/(?!$)/g)].map(({ index }) => name.slice(0, index + 1)).reverse();
}

export function listNames(root: string, folder: string): string[] {
  return readdirSync(locate(root, folder), "latin1").map(
    (name) => `${folder}${name}${inspectPath(locate(root, folder + name))?.isDirectory() ? "/" : ""}`,
  );
}

/** Its mode and content. Null where there is nothing of its kind. */
export function identify(root: string, name: string): string | null {
  const path = locate(root, name);
  const stats = inspectPath(path);
  if (stats === undefined || stats.isDirectory() !== isFolder(name)) return null;
  if (stats.isDirectory()) return `${stats.mode}`;
  if (stats.isSymbolicLink()) return `link ${readlinkSync(path, "latin1")}`;
  return stats.isFile() ? `${stats.mode} ${createHash("sha1").update(readFileSync(path)).digest("hex")}` : null;
}

/** Stays the same when it is moved or edited, and not when it is made anew. */
export function stamp(root: string, name: string): string | null {
  const stats = readIfReachable(() => lstatSync(locate(root, name), { bigint: true }));
  return stats === undefined ? null : `${stats.ino} ${stats.birthtimeNs}`;
}

/** A link stays a link. A socket or a pipe is passed over. */
export function copyFile(source: Buffer, target: Buffer): void {
  const stats = lstatSync(source);
  if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source, "buffer"), target);
  else if (stats.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE);
}
