// Git cannot tell which of several processes changed a file. So each gets a view of the project, at the same path, in
// which some folders are copies of its own. What changes in a copy was changed by that process. Linux only.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { join as joinWords, quote } from "shlex";
import { quoteCause } from "../process/run-for-output.js";
import { runProcess } from "../process/run-process.js";
import { inspectPath, readIfReachable } from "../read-folders.js";
import { bind, findSystemPath, findSystemPrograms, listUserFlags } from "../sandbox/user-namespace.js";
import { keepIgnoredPaths, listIgnoredPaths } from "../snapshot/ignored-files.js";
import { copyFile, identify, isFolder, listNames, listParents, locate, stamp, toName, toPath } from "./view-files.js";

/** An ignored file beyond this, such as a dump, is shared. */
const MAX_COPIED_BYTES = 32 * 2 ** 20;

/** What a view began with. */
export interface ViewStart {
  /** With the stamps of the project's own. */
  folders: [name: string, stamp: string | null][];
  /** The folders that the project lacked, innermost first. A mount needs a place. */
  made: string[];
  /** Inside the copies, these are the project's own: ignored folders, and other repositories' `.git`. */
  shared: [stampOfPlaceholder: string | null, name: string][];
  files: [name: string, identity: string][];
}

/** Why this system gives no such view, or null. */
export async function findViewProblem(root: string): Promise<string | null> {
  if (process.platform !== "linux") return "that needs Linux";
  const programs = findSystemPrograms(["unshare", "mount"]);
  if ("problem" in programs) return programs.problem;
  const command = [...enter(), "-c", writeScript([bind(root, root)]), "sh", "/bin/sh", "-c", "test -w ."];
  const { exitCode, output } = await runProcess({ command, cwd: root });
  return exitCode === 0 ? null : quoteCause(output || "the project is another user's");
}

/** The words to put before a command, so that it runs in the view that `createView` makes there. */
export function enterView(place: string): string[] {
  return [...enter(), join(place, "enter.sh")];
}

/** The folder around `place` is hidden in the view, so that no search finds the copies. */
export async function createView(root: string, place: string, paths: string[]): Promise<void> {
  const copies = locateCopies(place);
  const names = paths.map((path) => toName(`${path}/`));
  const made = names.flatMap((name) => [name, ...listParents(name)]).filter((name) => stamp(root, name) === null);
  mkdirSync(copies, { recursive: true, mode: 0o700 });
  for (const path of paths) mkdirSync(join(root, path), { recursive: true });
  const folders = names.map((name): ViewStart["folders"][number] => [name, stamp(root, name)]);
  const { shared, files } = await copyFolders(root, copies, names);
  const script = writeScript([
    ...shared.map(([, name]) => {
      const ends = [join(root, toPath(name)), join(copies, toPath(name))] as const;
      // Either may be gone by now.
      return [bind(...ends), ...ends.map((path) => `test ! -e ${quote(path)}`)].join(" || ");
    }),
    ...paths.flatMap((path) => [`mkdir -p ${quote(join(root, path))}`, bind(join(copies, path), join(root, path))]),
    `mount -n -t tmpfs -o ro tmpfs ${quote(dirname(place))}`,
  ]);
  writeFileAtomically(join(place, "enter.sh"), script);
  writeFileAtomically(join(place, "start.json"), JSON.stringify({ folders, made, shared, files } satisfies ViewStart));
}

/** Null for a view that was never finished, in which nothing has run. */
export function readViewStart(place: string): ViewStart | null {
  const file = join(place, "start.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}

export function locateCopies(place: string): string {
  return join(place, "files");
}

async function copyFolders(root: string, copies: string, tops: string[]): Promise<Pick<ViewStart, "shared" | "files">> {
  // Git also lists a folder that merely holds nothing but ignored files.
  const ignored = new Set([...(await keepIgnoredPaths(root, await listIgnoredPaths(root)))].map(toName));
  const isShared = (name: string): boolean =>
    name.endsWith("/.git/") ||
    (ignored.has(name) && (isFolder(name) || (inspectPath(locate(root, name))?.size ?? 0) > MAX_COPIED_BYTES));
  const shared: ViewStart["shared"] = [];
  const copied = new Set(tops);
  for (const name of copied) {
    const [source, target] = [locate(root, name), locate(copies, name)];
    if (isFolder(name)) mkdirSync(target, { recursive: true });
    if (isShared(name) && !tops.includes(name)) {
      if (!isFolder(name)) writeFileSync(target, "");
      shared.push([stamp(copies, name), name]);
      copied.delete(name);
    } else if (isFolder(name))
      for (const inner of readIfReachable(() => listNames(root, name)) ?? []) copied.add(inner);
    else readIfReachable(() => copyFile(source, target));
  }
  const files = [...copied].flatMap((name): ViewStart["files"] => {
    const identity = identify(copies, name);
    return identity === null ? [] : [[name, identity]];
  });
  return { shared, files };
}

function enter(): string[] {
  return [findUnshare(), "--map-root-user", "--mount", "/bin/sh"];
}

/** In a subshell, so that the command gets the PATH that it was given. */
function writeScript(lines: string[]): string {
  const asUser = joinWords([findUnshare(), ...listUserFlags()]);
  return ["set -e", "(", `PATH=${quote(findSystemPath())}`, ...lines, ")", `exec ${asUser} -- "$@"\n`].join("\n");
}

function findUnshare(): string {
  const programs = findSystemPrograms(["unshare"]);
  return "problem" in programs ? "unshare" : programs.unshare;
}
