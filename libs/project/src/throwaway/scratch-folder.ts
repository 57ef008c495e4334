import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runAfterDeath } from "../process/after-death.js";

export interface ScratchFolder {
  path: string;
  /** Also happens by itself once this process is gone. */
  remove(): void;
}

/** A temporary folder that only this user can read. */
export function createScratchFolder(purpose: string): ScratchFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), `gatewright-${purpose}-`)));
  // What ran in it is given time to end first.
  const watchdog = runAfterDeath('sleep 2; rm -rf -- "$1"', [path]);
  return {
    path,
    remove() {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
      watchdog.cancel();
    },
  };
}
