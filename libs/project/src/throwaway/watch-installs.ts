import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../process/run-process.js";
import { listSiteFiles } from "./python-installs.js";

/** The project's own dependencies, which a copy only links. */
export interface Installs {
  packageFolders: string[];
  virtualEnvs: string[];
}

const PYTHON_RECORD = /\.(pth|egg-link|dist-info)$/;
const SKIP_CACHES = ["(", "-name", ".cache", "-o", "-name", ".vite*", "-o", "-name", ".tmp", ")", "-prune", "-o"];

/** The result tells whether an installer or a generator, such as Prisma's, has written to them since this call. */
export function watchInstalls(root: string, installs: Installs, scratch: string): () => Promise<boolean> {
  const marker = join(scratch, "installs-watched");
  writeFileSync(marker, "");
  const since = statSync(marker).mtimeMs;
  const isNewer = (path: string): boolean => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > since;
  return async () => {
    if (listSiteFiles(root, installs.virtualEnvs).some((path) => PYTHON_RECORD.test(path) && isNewer(path)))
      return true;
    if (installs.packageFolders.length === 0) return false;
    const newer = ["-type", "f", "-newer", marker, "-print", "-quit"];
    const command = ["find", "-H", ...installs.packageFolders, ...SKIP_CACHES, ...newer];
    return (await runProcess({ command, cwd: root })).stdout !== "";
  };
}
