// Brings into the project what was changed in private views. It overwrites nothing, and can be repeated after a kill.
import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { inspectPath, readIfReachable } from "../read-folders.js";
import { locateCopies, readViewStart } from "./private-view.js";
import { copyFile, identify, isFolder, listNames, listParents, locate, stamp, toPath } from "./view-files.js";

/** One name for every process, so that a repeat takes up what a kill has left. */
const DRAFT = ".view.gatewright-0.tmp";

export interface ViewChange {
  /** The folder that holds the view. */
  place: string;
  name: string;
  path: string;
  isFolder: boolean;
  /** Null where there is none. */
  before: string | null;
  after: string | null;
  /** It is shared with the project, and has moved with a folder above it. */
  movedFrom?: string;
}

/** In the order in which to apply them: what moved or went, since another may take its name, and a folder after its files. */
export function listViewChanges(place: string): ViewChange[] {
  const start = readViewStart(place);
  if (start === null) return [];
  const [copies, began, shared] = [locateCopies(place), new Map(start.files), new Map(start.shared)];
  const found = new Set(start.folders.map(([name]) => name));
  for (const name of found) if (isFolder(name)) for (const inner of listNames(copies, name)) found.add(inner);
  const changes = [...new Set([...began.keys(), ...found])].flatMap((name): ViewChange | [] => {
    const [before, after] = [began.get(name) ?? null, identify(copies, name)];
    const change = { place, name, path: toPath(name), isFolder: isFolder(name), before, after };
    const isEmpty = after !== null && (isFolder(name) || inspectPath(locate(copies, name))?.size === 0);
    const movedFrom = isEmpty ? shared.get(stamp(copies, name) ?? "") : undefined;
    if (movedFrom !== undefined) return movedFrom === name ? [] : { ...change, movedFrom };
    return before === after ? [] : change;
  });
  const rank = ({ movedFrom, after }: ViewChange): number => (movedFrom ? 0 : after === null ? 1 : 2);
  return changes.sort((a, b) => rank(a) - rank(b) || b.name.length - a.name.length);
}

/** The folders that were made anew in the project. From then on, the view showed the project's own. */
export function listUncoveredFolders(root: string, place: string): string[] {
  const folders = readViewStart(place)?.folders ?? [];
  return folders.flatMap(([name, was]) => (stamp(root, name) === was ? [] : toPath(name)));
}

/** False, and nothing is done, if the project's file has changed meanwhile. */
export function applyViewChange(root: string, { place, name, before, after, movedFrom }: ViewChange): boolean {
  const [source, target] = [locate(locateCopies(place), name), locate(root, name)];
  if (movedFrom !== undefined) {
    if (inspectPath(target) === undefined && inspectPath(locate(root, movedFrom)) && hasRoom(root, name))
      renameSync(locate(root, movedFrom), makeParents(root, name));
  } else if (isFolder(name)) {
    if (after === null) removeIfEmpty(root, name);
    else if (hasRoom(root, name)) {
      mkdirSync(target, { recursive: true });
      chmodSync(target, lstatSync(source).mode);
    }
  } else {
    const current = identify(root, name);
    if (current === after) return true;
    if (current !== before || !hasRoom(root, name)) return false;
    if (after === null) rmSync(target);
    else copyViewFile({ place, name }, root);
  }
  return true;
}

/** Takes a folder out of the view whole. False if `root` has one of that name, or lies on another device. */
export function moveViewFolder({ place, name }: ViewChange, root: string): boolean {
  const source = locate(locateCopies(place), name);
  mkdirSync(root, { recursive: true });
  if (inspectPath(locate(root, name)) || !hasRoom(root, name) || statSync(root).dev !== lstatSync(source).dev)
    return false;
  renameSync(source, makeParents(root, name));
  return true;
}

/** To the same path below `root`, in one step. */
export function copyViewFile({ place, name }: Pick<ViewChange, "place" | "name">, root: string): void {
  const draft = makeParents(root, `${listParents(name)[0]}${DRAFT}`);
  rmSync(draft, { force: true });
  copyFile(locate(locateCopies(place), name), draft);
  renameSync(draft, locate(root, name));
}

/** Also the folders that were made for its mounts, if nobody has used them. */
export function removeView(root: string, place: string): void {
  for (const name of readViewStart(place)?.made ?? []) removeIfEmpty(root, name);
  removeFolder(place, "");
}

/** `rm` gives up at a folder that is read-only. */
function removeFolder(root: string, folder: string): void {
  if (inspectPath(locate(root, folder)) === undefined) return;
  chmodSync(locate(root, folder), 0o700);
  for (const name of listNames(root, folder)) {
    if (isFolder(name)) removeFolder(root, name);
    else rmSync(locate(root, name));
  }
  rmdirSync(locate(root, folder));
}

/** Nothing of another kind has its name or that of a folder around it, and we may write there. */
function hasRoom(root: string, name: string): boolean {
  const parents = listParents(name).filter((each) => inspectPath(locate(root, each)));
  const isTaken = (each: string): boolean => inspectPath(locate(root, each))?.isDirectory() === !isFolder(each);
  if ([name, ...parents].some(isTaken)) return false;
  return (
    readIfReachable(() => {
      accessSync(locate(root, parents[0] ?? ""), constants.W_OK);
      return true;
    }) ?? false
  );
}

function makeParents(root: string, name: string): Buffer {
  mkdirSync(locate(root, listParents(name)[0] ?? ""), { recursive: true });
  return locate(root, name);
}

function removeIfEmpty(root: string, folder: string): void {
  if (identify(root, folder) !== null && listNames(root, folder).length === 0) rmdirSync(locate(root, folder));
}
