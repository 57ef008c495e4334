// Tests that pass on a patched dependency fail after the next install, and no commit or review shows the patch.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join, relative, resolve } from "node:path";
import { tryGit } from "@gatewright/project";

/** Under `public` or `assets`, a `vendor` is the build's. */
const INSTALLED = /(^|\/)(node_modules|(?<!(public|static|assets)\/.*)vendor|\.?venv)\/$/;
const CODE = /\.([cm]?js|py|rb|php)$/;
/** Tools keep caches and generated code there. pnpm keeps the packages. */
const GENERATED = /^(\.(?!pnpm$)|(__pycache__|bin|cache|composer|storage|tmp)$)/;
/** What lies loose in these, an installer rewrites in place. */
const PACKAGE_LIST = /(^|\/)(node_modules|vendor|site-packages)$/;

/** The code that changed since that time inside packages that were installed before it. */
export async function listPatchedFiles(repository: string, since: number): Promise<string[]> {
  const flags = ["--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = (await tryGit(repository, ["ls-files", "-z", ...flags])).stdout.split("\0");
  const queue = new Set(ignored.filter((path) => INSTALLED.test(path)).map((path) => resolve(repository, path)));
  const files: string[] = [];
  for (const folder of queue) {
    if (wasInstalled(folder, since)) continue;
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !GENERATED.test(entry.name)) queue.add(path);
      if (entry.isFile() && CODE.test(entry.name) && !PACKAGE_LIST.test(folder) && wasWritten(path, since))
        files.push(relative(repository, path));
    }
  }
  return files;
}

/** Installers make a package's folder anew, or at least write its manifest. */
function wasInstalled(folder: string, since: number): boolean {
  return (inspect(folder)?.birthtimeMs ?? 0) > since || (inspect(join(folder, "package.json"))?.ctimeMs ?? 0) > since;
}

/** A new hard link moves the one time, and an archive may set the other ahead. */
function wasWritten(file: string, since: number): boolean {
  const stats = inspect(file);
  return stats !== undefined && Math.min(stats.ctimeMs, stats.mtimeMs) > since;
}

function inspect(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** Another agent may be installing. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
