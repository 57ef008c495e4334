import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { maskData, type Snapshot, writeFileAtomically } from "@gatewright/project";
import { type ConfinedRun, type DeclaredTest, listDeclaredTests } from "@gatewright/tests";
import { saveTree } from "./tree.js";
import type { Workspace } from "./workspace.js";

/** Saves the tree that a pass begins on, with the tests that it declares. Returns the tree's id. */
export function savePassStart(workspace: Workspace, tree: Snapshot): string {
  const id = saveTree(workspace, tree);
  if (workspace.dryRun) return id;
  writeFileAtomically(
    locate(workspace, id),
    JSON.stringify(maskData(listDeclaredTests(workspace.root, tree.files.keys()))),
  );
  return id;
}

/** None for a pass that someone else or an earlier version began. */
export function loadTestsAtStart(workspace: Workspace, id: string | null): DeclaredTest[] {
  return load(workspace, id ?? "") ?? [];
}

/** What a run of the whole suite had, on the code with this id. */
export function saveRunningTitles(workspace: Workspace, code: string, titles: string[]): void {
  if (!workspace.dryRun) writeFileAtomically(locate(workspace, `${code}.ran`), JSON.stringify(titles));
}

export function loadRunningTitles(workspace: Workspace, code: string): string[] | null {
  return load(workspace, `${code}.ran`);
}

export function saveConfinedRun(workspace: Workspace, code: string, run: ConfinedRun): void {
  if (!workspace.dryRun) writeFileAtomically(locate(workspace, `${code}.confined`), JSON.stringify(run));
}

export function loadConfinedRun(workspace: Workspace, code: string): ConfinedRun | null {
  return load(workspace, `${code}.confined`);
}

function load<Value>(workspace: Workspace, id: string): Value | null {
  const path = locate(workspace, id);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : null;
}

function locate({ journalFolder }: Workspace, id: string): string {
  return join(journalFolder, "tests", `${id}.json`);
}
