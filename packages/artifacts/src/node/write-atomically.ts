import { chmodSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { throwIfCancelled } from "./cancellation.js";
import { identifyProcess } from "./process-identity.js";

const DRAFT_NAME = /^\..+\.gatewright-(\d+)\.tmp$/;

/** A reader, or a kill at any moment, finds the old file or the new one. The mode and a symlink are kept. */
export function writeFileAtomically(path: string, text: string): void {
  throwIfCancelled();
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing === undefined ? path : realpathSync(path);
  const folder = dirname(target);
  const draft = join(folder, `.${basename(target)}.gatewright-${process.pid}.tmp`);
  mkdirSync(folder, { recursive: true });
  removeAbandonedDrafts(folder);
  try {
    writeFileSync(draft, text, { flush: true });
    if (existing !== undefined) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

// A killed writer's draft would show up in `git status`. Its name says that it is ours, and whose.
function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = DRAFT_NAME.exec(name)?.[1];
    if (pid !== undefined && identifyProcess(Number(pid)) === null) rmSync(join(folder, name), { force: true });
  }
}
