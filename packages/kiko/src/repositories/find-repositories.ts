import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder } from "@gatewright/project";

const NEVER_ENTERED = new Set([".git", ".kiko", "node_modules"]);

/** The repository that holds `root`, if any, then every one below it, ignored or not. Parents come first. */
export function findRepositories(root: string): string[] {
  const found: string[] = [];
  const pending = [root];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const entries = listFolder(folder);
    if (entries.some(({ name }) => name === ".git") && isRepository(folder)) found.push(folder);
    for (const entry of entries) {
      if (entry.isDirectory() && !NEVER_ENTERED.has(entry.name)) pending.push(join(folder, entry.name));
    }
  }
  const holder = findHolder(root);
  return [...new Set(holder === null ? found : [holder, ...found])].sort();
}

/** The nearest repository at or above a folder. */
export function findHolder(folder: string): string | null {
  if (isRepository(folder)) return folder;
  return folder === dirname(folder) ? null : findHolder(dirname(folder));
}

// Some tools leave an empty `.git` in their caches as a marker. Only git's own forms count.
function isRepository(folder: string): boolean {
  const path = join(folder, ".git");
  if (!existsSync(path)) return false;
  const stats = statSync(path);
  return stats.isDirectory() ? existsSync(join(path, "HEAD")) : stats.size > 0;
}
