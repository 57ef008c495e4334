// Tests that pass on a patched dependency fail after the next install, and no commit or review shows the patch.
import { join, relative, resolve } from "node:path";
import { inspectPath, listFolder, listIgnoredPaths, tryGit } from "@gatewright/project";

/** Under `public` or `assets`, a `vendor` is the build's. */
const INSTALLED = /(^|\/)(node_modules|(?<!(public|static|assets)\/.*)vendor|\.?venv)\/$/;
const CODE = /\.([cm]?js|py|rb|php)$/;
/** Tools keep caches and generated code there. pnpm keeps the packages. */
const GENERATED = /^(\.(?!pnpm$)|(__pycache__|bin|cache|composer|storage|tmp)$)/;
/** What lies loose in these, an installer rewrites in place. */
const PACKAGE_LIST = /(^|\/)(node_modules|vendor|site-packages)$/;
/** npm, pnpm and Yarn write one of these as an install ends. */
const INSTALL_RECORDS = [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];
/** The project's own postinstall script, such as patch-package, runs after that. */
const POSTINSTALL_MS = 10_000;

/** The code that changed since that time inside packages, other than by their installation. */
export async function listPatchedFiles(repository: string, since: number): Promise<string[]> {
  const ignored = await listIgnoredPaths(repository);
  const tops = ignored.filter((path) => INSTALLED.test(path)).map((path) => resolve(repository, path));
  const files = tops.flatMap((top) => listWritten(top, since)).map((path) => relative(repository, path));
  const declared = files.length === 0 ? [] : await listDeclaredPatches(repository);
  return files.filter((file) => !declared.some((path) => `/${file}`.endsWith(path)));
}

/** patch-package writes these files at an install, from a patch that git shows. */
async function listDeclaredPatches(repository: string): Promise<string[]> {
  const { stdout } = await tryGit(repository, ["grep", "--untracked", "-hF", "+++ b/node_modules/", "--", "*.patch"]);
  return stdout.match(/\/node_modules\/[^\t\r\n]+/g) ?? [];
}

function listWritten(top: string, since: number): string[] {
  const installEnd = Math.max(...INSTALL_RECORDS.map((name) => inspectPath(join(top, name))?.mtimeMs ?? 0));
  const queue = new Map([[top, since]]);
  const files: string[] = [];
  for (const [folder, inherited] of queue) {
    const from = wasInstalled(folder, inherited) ? Math.max(inherited, installEnd + POSTINSTALL_MS) : inherited;
    // Where no record says when its install ended, those writes cannot be told from a patch.
    if (wasInstalled(folder, from)) continue;
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !GENERATED.test(entry.name)) queue.set(path, from);
      if (entry.isFile() && CODE.test(entry.name) && !PACKAGE_LIST.test(folder) && wasWritten(path, from))
        files.push(path);
    }
  }
  return files;
}

/** Installers make a package's folder anew, or at least write its manifest. */
function wasInstalled(folder: string, since: number): boolean {
  return (
    (inspectPath(folder)?.birthtimeMs ?? 0) > since || (inspectPath(join(folder, "package.json"))?.ctimeMs ?? 0) > since
  );
}

/** A new hard link moves the one time, and an archive may set the other ahead. */
function wasWritten(file: string, since: number): boolean {
  const stats = inspectPath(file);
  return stats !== undefined && Math.min(stats.ctimeMs, stats.mtimeMs) > since;
}
