// The files as a Linux sandbox sees them: read-only, with no server's socket, and with a /tmp of its own.
import { mkdirSync, readFileSync, realpathSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { listFolder, readIfReachable } from "../read-folders.js";
import type { Access } from "./sandbox.js";
import { bind } from "./user-namespace.js";

/** They hold no one's data, and programs need to write to them. */
const SYSTEM = ["/proc", "/sys", "/dev"];
/** Without these, a network account has no name. */
const NAME_SERVICE = /\/(nscd|nslcd|sss|userdb)\//;
/** As in /run/postgresql/SOCKET. */
const RUN_DEPTH = 2;

/** The shell lines that arrange this in a new mount namespace. It prepares the folders that they need in `scratch`. */
export function planMounts({ scratch, paths }: Access): string[] {
  const writable = [scratch, ...paths];
  const isClosed = (path: string): boolean => !writable.some((folder) => isWithin(path, folder));
  const mounts = listWritableMounts().filter((path) => !SYSTEM.some((folder) => isWithin(path, folder)));
  return [
    // A mount of its own stays writable when the one around it no longer is.
    ...writable.map((path) => bind(path, path)),
    // A socket can be connected to on a read-only mount too. One may be gone by now.
    ...listSockets()
      .filter(isClosed)
      .map((path) => `${bind("/dev/null", path)} || test ! -S ${quote(path)}`),
    // What another mount hides, or we may not enter, is out of reach as it is.
    ...mounts
      .filter(isClosed)
      .map((path) => `mount -n -o remount,bind,ro ${quote(path)} || ! mountpoint -q ${quote(path)}`),
    ...(isClosed("/dev/shm") ? ["test ! -d /dev/shm || mount -n -t tmpfs tmpfs /dev/shm"] : []),
    ...(isClosed("/tmp") ? replaceTmp(join(scratch, "own-tmp"), writable) : []),
  ];
}

/** Java and others write to /tmp whatever TMPDIR says. The real one's folders can still be read, for a project or tool there. */
function replaceTmp(own: string, writable: string[]): string[] {
  const [tmp, outer] = [realpathSync("/tmp"), ".outside"];
  mkdirSync(join(own, outer), { recursive: true });
  const lines = [bind(tmp, join(own, outer))];
  for (const entry of listFolder(tmp)) {
    const [path, inner] = [join(tmp, entry.name), join(own, entry.name)];
    // What may be written keeps its true path, since programs resolve links.
    if (writable.some((other) => isWithin(other, path))) {
      if (entry.isDirectory()) mkdirSync(inner);
      else writeFileSync(inner, "");
      lines.push(bind(path, inner));
    } else if (entry.name !== outer && (entry.isDirectory() || entry.isSymbolicLink())) {
      symlinkSync(join(outer, entry.name), inner);
    }
  }
  return [...lines, bind(own, tmp)];
}

function listWritableMounts(): string[] {
  const rows = readFileSync("/proc/self/mountinfo", "utf8").matchAll(/^(?:\S+ ){4}(\S+) rw\b.* - (?!autofs |nsfs )/gm);
  const decode = (path: string): string =>
    path.replaceAll(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 8)));
  return [...new Set([...rows].map(([, path = ""]) => decode(path)))];
}

/** The kernel lists those of our own network. A container's, shared through a folder, is looked for where they usually lie. */
function listSockets(): string[] {
  const bound = readFileSync("/proc/net/unix", "utf8").match(/(?<=^(?:\S+ +){7})\/.*/gm) ?? [];
  const find = (folder: string, depth: number): string[] =>
    listFolder(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isSocket() ? path : entry.isDirectory() && depth > 1 ? find(path, depth - 1) : [];
    });
  const real = [...new Set([...bound, ...find("/run", RUN_DEPTH)])].flatMap(
    (path) => readIfReachable(() => (statSync(path).isSocket() ? realpathSync(path) : undefined)) ?? [],
  );
  return [...new Set(real)].filter((path) => !NAME_SERVICE.test(path));
}

function isWithin(path: string, folder: string): boolean {
  return folder === "/" || `${path}/`.startsWith(`${folder}/`);
}
