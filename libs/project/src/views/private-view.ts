// Git cannot tell which of several processes changed a file. So each gets a view of the project, at the same path, in
// which some folders are copies of its own. What changes in a copy was changed by that process. Linux only.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { join as joinWords, quote } from "shlex";
import { quoteCause } from "../process/run-for-output.js";
import { runProcess } from "../process/run-process.js";
import { inspectPath, listFolder, readIfReachable } from "../read-folders.js";
import { bind, findSystemPath, findSystemPrograms, listUserFlags } from "../sandbox/user-namespace.js";
import { listIgnoredPaths } from "../snapshot/ignored-files.js";
import { copyFile, identifyFile } from "./view-files.js";

/** An ignored file beyond this, such as a dump, is shared. */
const MAX_COPIED_BYTES = 32 * 2 ** 20;

/** What a view began with. Paths are from the project root. */
export interface ViewStart {
  folders: string[];
  /** The folders that the project lacked, innermost first. A mount needs a place. */
  made: string[];
  /** Inside the copies, these are the project's own: ignored folders, and other repositories' `.git`. */
  shared: string[];
  files: [path: string, identity: string][];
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

/** Keeps a view that is there already. The folder around `place` is hidden in it, so that no search finds the copies. */
export async function createView(root: string, place: string, folders: string[]): Promise<void> {
  if (readViewStart(place) !== null) return;
  const ignored = new Set((await listIgnoredPaths(root)).map((path) => path.replace(/\/$/, "")));
  const start: ViewStart = { folders, made: folders.flatMap((path) => listMissing(root, path)), shared: [], files: [] };
  const copyOf = (path: string): string => locateCopy(place, path);
  const queue = [...folders];
  for (const folder of queue) {
    mkdirSync(copyOf(folder), { recursive: true });
    for (const entry of listFolder(join(root, folder))) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory() && (ignored.has(path) || entry.name === ".git")) {
        mkdirSync(copyOf(path));
        start.shared.push(path);
      } else if (entry.isDirectory()) queue.push(path);
      else if (ignored.has(path) && (inspectPath(join(root, path))?.size ?? 0) > MAX_COPIED_BYTES) {
        writeFileSync(copyOf(path), "");
        start.shared.push(path);
      } else {
        readIfReachable(() => copyFile(join(root, path), copyOf(path)));
        const identity = identifyFile(copyOf(path));
        if (identity !== null) start.files.push([path, identity]);
      }
    }
  }
  const script = writeScript([
    // Its owner may have removed it by now.
    ...start.shared.map(
      (path) => `${bind(join(root, path), copyOf(path))} || ${isGone(join(root, path), copyOf(path))}`,
    ),
    ...folders.flatMap((path) => [`mkdir -p ${quote(join(root, path))}`, bind(copyOf(path), join(root, path))]),
    `mount -n -t tmpfs -o ro tmpfs ${quote(dirname(place))}`,
  ]);
  writeFileAtomically(join(place, "enter.sh"), script);
  writeFileAtomically(join(place, "start.json"), JSON.stringify(start));
}

/** Null for a view that was never finished, in which nothing has run. */
export function readViewStart(place: string): ViewStart | null {
  const file = join(place, "start.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}

export function locateCopy(place: string, path: string): string {
  return join(place, "files", path);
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

function isGone(...paths: string[]): string {
  return paths.map((path) => `test ! -e ${quote(path)}`).join(" || ");
}

function listMissing(root: string, path: string): string[] {
  return existsSync(join(root, path)) ? [] : [path, ...listMissing(root, dirname(path))];
}
