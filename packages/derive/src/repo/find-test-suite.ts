import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { listFolder } from "@gatewright/project";

const RUNNER_CONFIG = /^((jest|vitest|playwright)\.config\..+|karma\.conf\..+|pytest\.ini|tox\.ini|phpunit\.xml.*)$/;
const TEST_FILE = /\.(test|spec)\.|_test\.go$|^test_.*\.py$|Tests\.cs$/;
const NOT_THE_PROJECT = new Set(["node_modules", "vendor", "venv", "site-packages", "dist", "build", "target"]);

/** The first file that shows a test suite, nearest to the root first, or null. */
export function findTestSuite(root: string): string | null {
  const folders = [""];
  for (const folder of folders) {
    for (const entry of listFolder(join(root, folder)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = posix.join(folder, entry.name);
      if (entry.name.startsWith(".") || NOT_THE_PROJECT.has(entry.name)) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() && showsSuite(entry.name, join(root, path))) return path;
    }
  }
  return null;
}

function showsSuite(name: string, path: string): boolean {
  // `npm init` writes a test script that only says there are no tests.
  if (name === "package.json") return /"test"\s*:\s*"(?!"|echo \\"Error: no test)/.test(readFileSync(path, "utf8"));
  if (name === "pyproject.toml") return /^\[tool\.(pytest|tox)|^test\s*=/m.test(readFileSync(path, "utf8"));
  return RUNNER_CONFIG.test(name) || TEST_FILE.test(name);
}
