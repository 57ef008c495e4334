import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { isFile, listAncestors, readSource } from "../read-source.js";
import type { Folder } from "../runners/runner.js";

/** Where a project names its runner, or sets its options. */
const SETTINGS =
  /^(package\.json|schema\.prisma|go\.mod|Cargo\.toml|diesel\.toml|pyproject\.toml|requirements\.txt|composer\.json|Gemfile|pom\.xml|build\.gradle(\.kts)?|flyway\.(conf|toml)|application[\w-]*\.(properties|ya?ml)|Makefile|[Jj]ustfile|Taskfile\.ya?ml|(docker-)?compose\.ya?ml)$/;

/** `path` is relative to `root`. */
export function openFolder(root: string, path: string): Folder {
  const files = readdirSync(join(root, path), { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => !/(^|\/)(\.|node_modules\/|__pycache__\/)/.test(file) && isFile(root, posix.join(path, file)))
    .sort();
  const texts = new Map<string, string | null>(files.map((file) => [file, null]));
  const settings = new Map<string, string>();
  for (const folder of listAncestors(path)) {
    for (const name of readdirSync(join(root, folder)).filter((name) => SETTINGS.test(name))) {
      if (isFile(root, join(folder, name)))
        settings.set(name, `${settings.get(name) ?? ""}\n${readFileSync(join(root, folder, name), "utf8")}`);
    }
  }
  const read = (file: string): string => {
    if (texts.get(file) === null) texts.set(file, readSource(root, posix.join(path, file)));
    return texts.get(file) ?? "";
  };
  return { path, files, read, settings };
}
