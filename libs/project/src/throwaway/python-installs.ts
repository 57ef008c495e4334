import { readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { findProgram } from "../process/find-program.js";

/**
 * An editable install names the project by its absolute path. PYTHONPATH is searched first, so the same folders of the
 * copy go there. Gives those folders, as the project has them.
 */
export function redirectEditableInstalls(root: string, virtualEnvs: string[]): { paths: string[]; doubts: string[] } {
  const isSource = (path: string): boolean =>
    `${path}/`.startsWith(`${root}/`) && !virtualEnvs.some((folder) => path.startsWith(`${folder}/`));
  const paths = new Set<string>();
  const doubts: string[] = [];
  for (const file of listSiteFiles(root, virtualEnvs)) {
    if (/\.(pth|egg-link)$/.test(file)) {
      const lines = readFileSync(file, "utf8").split(/\r?\n/);
      for (const line of lines.filter(isSource)) paths.add(line);
    } else if (/^_+editable_.*\.py$/.test(basename(file))) {
      // setuptools and hatch write a finder that maps each module to its place.
      for (const [, name = "", path = ""] of readFileSync(file, "utf8").matchAll(/'([\w.]+)'[:,] '(\/[^']+)'/g)) {
        if (!isSource(path)) continue;
        const module = path.replace(/(\/__init__)?\.py$/, "");
        const tail = `/${name.replaceAll(".", "/")}`;
        if (module.endsWith(tail)) paths.add(module.slice(0, -tail.length));
        else doubts.push(`the editable install of ${name} leads to ${path}, and cannot be led to a copy`);
      }
    }
  }
  return { paths: [...paths], doubts };
}

export function listSiteFiles(root: string, virtualEnvs: string[]): string[] {
  const python = findProgram("python3", root) ?? findProgram("python", root);
  const { VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const prefixes = [...virtualEnvs, VIRTUAL_ENV, CONDA_PREFIX, python && dirname(dirname(python)), "/usr/local"];
  return [...new Set([...prefixes, join(homedir(), ".local")])]
    .flatMap((prefix) => (prefix ? list(join(prefix, "lib")) : []))
    .filter((folder) => /^(python|pypy)/.test(basename(folder)))
    .flatMap((folder) => [...list(join(folder, "site-packages")), ...list(join(folder, "dist-packages"))]);
}

function list(folder: string): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
