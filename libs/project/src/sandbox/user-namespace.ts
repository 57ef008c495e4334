// Root in a user namespace needs no privilege, and may arrange the mounts and the network of the processes inside.
import { quote } from "shlex";
import { findProgram } from "../process/find-program.js";

/** The system's own programs come first, since a user's PATH may lack `sbin`. */
export function findSystemPath(): string {
  return `/usr/bin:/bin:/usr/sbin:/sbin:${process.env.PATH}`;
}

/** Their absolute paths. */
export function findSystemPrograms<Name extends string>(names: Name[]): Record<Name, string> | { problem: string } {
  const found = names.map((name) => [name, findProgram(name, "/", findSystemPath())]);
  const [missing] = found.find(([, path]) => path === null) ?? [];
  return missing ? { problem: `${missing} is not installed` } : Object.fromEntries(found);
}

/** For `unshare`. Root is needed only to arrange things. A command runs as the user again, and so cannot undo them. */
export function listUserFlags(): string[] {
  return [`--map-user=${process.getuid?.()}`, `--map-group=${process.getgid?.()}`];
}

/** A shell line. */
export function bind(source: string, target: string): string {
  return `mount -n --rbind ${quote(source)} ${quote(target)}`;
}
