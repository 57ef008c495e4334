import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";

/** Tools write here, so the copy makes its own. */
const CACHES = /^\.(cache|vite|vite-temp|vitest|tmp)$/;

/** Links each package by itself, so that a workspace's own packages can lead to the copy. */
export function linkNodeModules(folder: string, root: string, mirror: string): void {
  mkdirSync(mirror + folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (CACHES.test(name) || !existsSync(path)) continue;
    if (name.startsWith("@") || name === ".bin") {
      linkNodeModules(path, root, mirror);
      continue;
    }
    const target = realpathSync(path);
    const isOwn = `${target}/`.startsWith(`${root}/`) && !target.slice(root.length).includes("/node_modules/");
    symlinkSync(isOwn ? mirror + target : target, mirror + path);
  }
}
