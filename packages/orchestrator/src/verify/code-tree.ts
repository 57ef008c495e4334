// A verdict belongs to a tree: the project's files, and the documents that say what they must do.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { listContractFiles } from "@gatewright/contracts";
import {
  filterSnapshot,
  identifySnapshot,
  listChanges,
  loadConfig,
  loadSnapshot,
  type Snapshot,
  takeSnapshot,
  tryGit,
} from "@gatewright/project";
import { locate, toProjectPath } from "../feature/files.js";

const DESIGN_FILES = [FILES.requirements, FILES.architecture, FILES.contracts];
const DIFFSTAT_FILES = 15;
const MAX_COUNTED_BYTES = 2 ** 20;

/** A commit changes nothing that is checked, so HEAD is left out. */
export async function snapshotTree(feature: FeatureFolder): Promise<Snapshot> {
  const design = DESIGN_FILES.map((file) => toProjectPath(feature, file));
  const snapshot = { ...(await takeSnapshot(feature.root)), head: null };
  return filterSnapshot(snapshot, (path) => isProjectFile(path) || design.includes(path));
}

export function isProjectFile(path: string): boolean {
  return !path.startsWith(".kairos/");
}

export function loadTree(feature: FeatureFolder, id: string | null): Snapshot | null {
  return id === null ? null : loadSnapshot(locate(feature, JOURNAL_FOLDER), id);
}

/** The files that differ from the tree with this id. Null when that tree is not known. */
export function listChangesSince(feature: FeatureFolder, id: string | null, now: Snapshot): string[] | null {
  if (id === identifySnapshot(now)) return [];
  const before = loadTree(feature, id);
  return before && listChanges(before, now).map(({ path }) => path);
}

/** For a finished run, whose documents may have been cleaned up. False when the tree is not known. */
export async function hasCodeChanged(feature: FeatureFolder, id: string | null): Promise<boolean> {
  if (id === null) return false;
  const contracts = listContractFiles(loadConfig(feature.root));
  const changes = listChangesSince(feature, id, await snapshotTree(feature));
  return changes?.some((path) => isProjectFile(path) && !contracts.includes(path)) ?? false;
}

/** For a finished run too. A document that has been cleaned up is no change. */
export async function hasDesignChanged(feature: FeatureFolder, id: string | null): Promise<boolean> {
  const changes = id === null ? null : listChangesSince(feature, id, await snapshotTree(feature));
  return changes?.some((path) => !isProjectFile(path) && existsSync(join(feature.root, path))) ?? false;
}

/** Lines added and removed in each of the files, against HEAD. */
export async function describeDiffstat(root: string, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const { exitCode, stdout } = await tryGit(root, ["diff", "--numstat", "--no-renames", "--relative", "-z", "HEAD"]);
  const tracked = new Map(
    (exitCode === 0 ? stdout.split("\0") : []).map((line) => {
      const [added, removed, ...path] = line.split("\t");
      return [path.join("\t"), { added: Number(added) || 0, removed: Number(removed) || 0 }];
    }),
  );
  const rest = files.filter((file) => !tracked.has(file) && existsSync(join(root, file)));
  const inHead = rest.length === 0 || exitCode !== 0 ? [] : (await tryGit(root, ["ls-files", "-z"])).stdout.split("\0");
  const unchanged = new Set(inHead);
  for (const file of rest.filter((each) => !unchanged.has(each)))
    tracked.set(file, { added: countLines(join(root, file)), removed: 0 });

  const rows = files.toSorted().flatMap((file) => {
    const counts = tracked.get(file);
    return counts === undefined ? [] : { file, ...counts };
  });
  const sum = (key: "added" | "removed"): number => rows.reduce((total, row) => total + row[key], 0);
  return [
    `Changes against HEAD: ${rows.length} ${rows.length === 1 ? "file" : "files"}, +${sum("added")} -${sum("removed")}`,
    ...rows.slice(0, DIFFSTAT_FILES).map(({ file, added, removed }) => `  ${file} +${added} -${removed}`),
    ...(rows.length > DIFFSTAT_FILES ? [`  and ${rows.length - DIFFSTAT_FILES} more`] : []),
  ];
}

function countLines(path: string): number {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_COUNTED_BYTES) return 0;
  return readFileSync(path, "latin1").match(/[^\n]*\n|[^\n]+$/g)?.length ?? 0;
}
