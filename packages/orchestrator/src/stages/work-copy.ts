// Git cannot tell which of several agents made an edit. So each gets a copy of the project, and its changes come back.

import { createHash, randomBytes } from "node:crypto";
import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { git, writeFileAtomically } from "@gatewright/project";
import * as z from "zod";

/** One agent's copy, which outlives a kill. */
export interface WorkCopy {
  root: string;
  /** The file that says where the copy is, and what it held at first. */
  record: string;
}

export interface CopyChange {
  path: string;
  /** The file in the copy. */
  source: string;
  /** What the project must still have there, or the change clashes. Undefined for no file. */
  before: string | undefined;
  after: string | undefined;
}

/** What all copies share with the project, besides what git ignores. */
const SHARED = /(^|\/)\.git$|^\.kairos$/;
const recordSchema = z.object({
  id: z.string().regex(/^[\da-f]{8}$/),
  files: z.record(z.string(), z.string()).nullable(),
});

/** Beside the project, a copy finds the same things above it. Inside a larger repository, git would not work in it. */
export function canCopy(root: string): boolean {
  try {
    accessSync(dirname(root), constants.W_OK);
    return root !== dirname(root) && existsSync(join(root, ".git"));
  } catch {
    return false;
  }
}

/** Returns its folder, and the project's folders to which it links. */
export async function createCopy(copy: WorkCopy): Promise<{ path: string; linked: string[] }> {
  const { root, record } = copy;
  removeCopy(copy);
  const id = randomBytes(4).toString("hex");
  const target = locate(root, id);
  const listed = await git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const ignored = new Set(listed.split("\0").map((path) => path.replace(/\/$/, "")));
  const linked: string[] = [];
  const files = new Map<string, string>();
  const copyFolder = (folder: string): void => {
    mkdirSync(join(target, folder), { mode: statSync(join(root, folder)).mode });
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (ignored.has(path) || SHARED.test(path)) {
        symlinkSync(join(root, path), join(target, path));
        if (entry.isDirectory() && entry.name !== ".git") linked.push(join(root, path));
      } else if (entry.isDirectory()) copyFolder(path);
      else if (entry.isFile() || entry.isSymbolicLink()) {
        cpSync(join(root, path), join(target, path), { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
        files.set(path, identify(join(target, path)) ?? "");
      }
    }
  };
  writeFileAtomically(record, JSON.stringify({ id, files: null }));
  copyFolder("");
  writeFileAtomically(record, JSON.stringify({ id, files: Object.fromEntries(files) }));
  return { path: target, linked };
}

/** Null if the copy has vanished. */
export function listCopyChanges(copy: WorkCopy): CopyChange[] | null {
  const { folder, files } = readRecord(copy) ?? {};
  if (!files || folder === undefined) return [];
  if (!existsSync(folder)) return null;
  const list = (inner: string): string[] =>
    readdirSync(join(folder, inner), { withFileTypes: true }).flatMap((entry) => {
      const path = join(inner, entry.name);
      const isLinked = entry.isSymbolicLink() && readlinkSync(join(folder, path)) === join(copy.root, path);
      if (isLinked || SHARED.test(path)) return [];
      return entry.isDirectory() ? list(path) : path;
    });
  const first = new Map(Object.entries(files));
  const now = new Map(list("").map((path) => [path, identify(join(folder, path))]));
  return [...new Set([...first.keys(), ...now.keys()])]
    .map((path) => ({ path, source: join(folder, path), before: first.get(path), after: now.get(path) }))
    .filter(({ before, after }) => before !== after);
}

/** Safe to repeat. If someone else has changed the file too, theirs stays, this one goes to `aside`, and it gives false. */
export function applyChange(root: string, { path, source, before, after }: CopyChange, aside: string): boolean {
  const target = join(root, path);
  const current = identify(target);
  if (current === after) return true;
  const fits = current === before && (after === undefined || makeRoom(target));
  if (after === undefined) {
    if (fits) rmSync(target);
    return fits;
  }
  const place = fits ? target : join(aside, path);
  const draft = join(dirname(place), `.${basename(place)}.gatewright-${process.pid}.tmp`);
  cpSync(source, draft, { verbatimSymlinks: true });
  renameSync(draft, place);
  return fits;
}

export function removeCopy(copy: WorkCopy): void {
  const { id, folder } = readRecord(copy) ?? {};
  if (folder === undefined) return;
  // Half a copy must not read as a list of deleted files.
  writeFileAtomically(copy.record, JSON.stringify({ id, files: null }));
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  rmSync(copy.record);
}

function readRecord({ root, record }: WorkCopy): (z.infer<typeof recordSchema> & { folder: string }) | null {
  if (!existsSync(record)) return null;
  const { id, files } = recordSchema.parse(JSON.parse(readFileSync(record, "utf8")));
  return { id, folder: locate(root, id), files };
}

function locate(root: string, id: string): string {
  return `${root}.gatewright-${id}`;
}

/** Undefined unless it is a file or a link. */
function identify(path: string): string | undefined {
  const stats = existsSync(`${dirname(path)}/`) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (stats === undefined) return undefined;
  if (stats.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  return stats.isFile()
    ? `${stats.mode & 0o100} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`
    : undefined;
}

/** False if a file stands where a folder must go, or the other way round. */
function makeRoom(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmdirSync(path);
    return true;
  } catch {
    return false;
  }
}
