import { FILES, nameLayerReport } from "@gatewright/artifacts/internal";
import {
  CONFIG_FILE,
  type FileChange,
  filterSnapshot,
  identifySnapshot,
  LAYERS,
  listChanges,
  listIgnoredChanges,
  loadSnapshot,
  type Snapshot,
  saveSnapshot,
  takeSnapshot,
} from "@gatewright/project";
import type { LeadState } from "../model/lead-state.js";
import type { Workspace } from "./workspace.js";

/** The project at one moment, with the state that says which of its files the tests write. */
export interface TreeView {
  workspace: Workspace;
  state: LeadState;
  tree: Snapshot;
}

/** What a verdict depends on: the code, and this feature's layer reports, contracts and plan. */
export async function snapshotTree(workspace: Workspace): Promise<Snapshot> {
  const inputs = [...LAYERS.map(nameLayerReport), FILES.contracts, FILES.plan].map((file) => pathOf(workspace, file));
  const snapshot = await takeSnapshot(workspace.root);
  // A commit changes nothing that is checked.
  return filterSnapshot({ ...snapshot, head: null }, (path) => !isKairos(path) || inputs.includes(path));
}

export function saveTree({ journalFolder, dryRun }: Workspace, tree: Snapshot): string {
  return dryRun ? identifySnapshot(tree) : saveSnapshot(journalFolder, tree);
}

/** Null when there is no such snapshot. What the test run writes never counts. */
export function listChangesSince({ workspace, state, tree }: TreeView, id: string | null): FileChange[] | null {
  if (id === identifySnapshot(tree)) return [];
  const before = id === null ? null : loadSnapshot(workspace.journalFolder, id);
  const generated = new Set(state.generated);
  return before === null ? null : listChanges(before, tree).filter(({ path }) => !generated.has(path));
}

/** The files that git ignores, and that differ from what the last test run had. */
export function listChangedInputs({ root, journalFolder }: Workspace, { ignoredInputs }: LeadState): Promise<string[]> {
  return listIgnoredChanges(root, journalFolder, ignoredInputs);
}

/** Equal for two trees with the same code. */
export function identifyCode({ state, tree }: Omit<TreeView, "workspace">): string {
  const generated = new Set(state.generated);
  return identifySnapshot(filterSnapshot(tree, (path) => isCode({ path }) && !generated.has(path)));
}

/** The project's own files, as against KAIROS's and ours. */
export function isCode({ path }: { path: string }): boolean {
  return !isKairos(path) && !/^\.(kairos-cfg|gatewright)\//.test(path) && path !== CONFIG_FILE;
}

export function isLayerReport({ path }: { path: string }): boolean {
  return isKairos(path) && LAYERS.some((layer) => path.endsWith(nameLayerReport(layer)));
}

/** A feature's file, from the project root. */
export function pathOf({ folder }: Workspace, file: string): string {
  return `.kairos/${folder.name}/${file}`;
}

function isKairos(path: string): boolean {
  return path.startsWith(".kairos/");
}
