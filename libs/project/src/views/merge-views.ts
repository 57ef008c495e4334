// Brings into the project what was changed in private views. It overwrites nothing, and can be repeated after a kill.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { inspectPath, listFolder } from "../read-folders.js";
import { locateCopy, readViewStart } from "./private-view.js";
import { copyFile, identifyFile } from "./view-files.js";

export interface ViewChange {
  /** The folder that holds the view. */
  place: string;
  path: string;
  /** Null for no file. */
  before: string | null;
  after: string | null;
}

/** Deletions come first, since a folder may have taken a file's name. */
export function listViewChanges(place: string): ViewChange[] {
  const start = readViewStart(place);
  if (start === null) return [];
  const [began, shared] = [new Map(start.files), new Set(start.shared)];
  const paths = new Set(began.keys());
  const queue = [...start.folders];
  for (const folder of queue) {
    for (const entry of listFolder(locateCopy(place, folder))) {
      const path = `${folder}/${entry.name}`;
      if (shared.has(path)) continue;
      if (entry.isDirectory()) queue.push(path);
      else paths.add(path);
    }
  }
  return [...paths]
    .map((path) => ({ place, path, before: began.get(path) ?? null, after: identifyFile(locateCopy(place, path)) }))
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => Number(a.after !== null) - Number(b.after !== null));
}

/** False if the project's file has changed meanwhile. That stays, and the view's goes to the same path below `aside`. */
export function applyViewChange(root: string, { place, path, before, after }: ViewChange, aside: string): boolean {
  const target = join(root, path);
  const current = identifyFile(target);
  if (current === after) return true;
  const fits = current === before && hasRoom(root, path);
  if (after !== null) putFile(locateCopy(place, path), fits ? target : join(aside, path));
  else if (fits) {
    rmSync(target);
    const isLeft = (folder: string): boolean => inspectPath(locateCopy(place, folder))?.isDirectory() === true;
    for (let folder = dirname(path); !isLeft(folder); folder = dirname(folder)) removeIfEmpty(join(root, folder));
  }
  return fits;
}

/** Also the folders that were made for its mounts, if nobody has used them. */
export function removeView(root: string, place: string): void {
  for (const path of readViewStart(place)?.made ?? []) removeIfEmpty(join(root, path));
  rmSync(place, { recursive: true, force: true });
}

/** No folder has its name, and no file or link has the name of a folder above it. */
function hasRoom(root: string, path: string): boolean {
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder))
    if (inspectPath(join(root, folder))?.isDirectory() === false) return false;
  return inspectPath(join(root, path))?.isDirectory() !== true;
}

function putFile(source: string, target: string): void {
  // One name for every process, so that a repeat takes up what a kill has left.
  const draft = join(dirname(target), `.${basename(target)}.gatewright-0.tmp`);
  mkdirSync(dirname(target), { recursive: true });
  rmSync(draft, { force: true });
  copyFile(source, draft);
  renameSync(draft, target);
}

function removeIfEmpty(folder: string): void {
  if (inspectPath(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
