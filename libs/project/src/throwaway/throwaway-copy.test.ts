import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { commitAll, createFolder, createRepo, git, readFile, writeFiles } from "../../../../test/support/project.js";
import { runProcess } from "../process/run-process.js";
import { createThrowawayCopy } from "./throwaway-copy.js";

async function copyOf(root, options) {
  const copy = await createThrowawayCopy(root, options);
  onTestFinished(copy.remove);
  return copy;
}

const IGNORE = { ".gitignore": "node_modules\ndist\n.env\n*.db\n.venv\npg\n" };

test("holds the work tree and its build output, and no untracked env file or database", async () => {
  const root = createRepo({ ...IGNORE, ".env.test": "A=1", "src/a.js": "old" });
  const untracked = { "dist/a.js": "", ".env": "A=2", "src/.env.local": "", "src/dev.db": "", "pg/PG_VERSION": "" };
  writeFiles(root, { ...untracked, "src/a.js": "new", "src/b.js": "" });
  const copy = await copyOf(root);
  const paths = readdirSync(copy.root, { recursive: true }).sort();
  expect(paths).toEqual([".env.test", ".gitignore", "dist", "dist/a.js", "src", "src/a.js", "src/b.js"]);
  expect(readFile(copy.root, "src/a.js")).toBe("new");
  expect(copy.restorePaths(`at ${copy.root}/src/a.js`)).toBe(`at ${root}/src/a.js`);
  copy.remove();
  expect(existsSync(copy.root)).toBe(false);
});

test("workspace links lead to the copy, and dependencies are found also above the project", async () => {
  const top = createFolder({ "node_modules/above/index.js": "module.exports = 'above'" });
  const root = join(top, "app");
  writeFiles(root, {
    "lib/index.js": "module.exports = 'real'",
    "node_modules/dep/index.js": "module.exports = 'dep'",
  });
  mkdirSync(join(root, "node_modules/@own"));
  symlinkSync("../../lib", join(root, "node_modules/@own/lib"));
  const copy = await copyOf(root);
  writeFiles(copy.root, { "lib/index.js": "module.exports = 'copied'" });
  const command = [process.execPath, "-p", "['@own/lib', 'dep', 'above'].map(require).join()"];
  expect((await runProcess({ command, cwd: copy.root })).stdout).toBe("copied,dep,above\n");
  copy.remove();
  expect(readFile(root, "node_modules/dep/index.js")).toContain("dep");
});

test("no write through a link reaches the project or a folder outside it", async () => {
  const outside = createFolder({ "rows.json": "real" });
  const root = createFolder({ "data/rows.json": "real" });
  symlinkSync(join(root, "data"), join(root, "inner"));
  symlinkSync(outside, join(root, "outer"));
  symlinkSync(join(outside, "rows.json"), join(root, "rows.json"));
  const copy = await copyOf(root);
  writeFiles(copy.root, { "inner/rows.json": "", "outer/rows.json": "", "rows.json": "" });
  expect([readFile(root, "data/rows.json"), readFile(outside, "rows.json")]).toEqual(["real", "real"]);
  expect(copy.leftOut).toEqual(["outer is a link to a folder outside the project"]);
});

test("editable installs lead to the copy, or are a doubt", async () => {
  const root = createRepo(IGNORE);
  const site = ".venv/lib/python3.12/site-packages";
  writeFiles(root, {
    ".venv/pyvenv.cfg": "",
    [`${site}/kiln.pth`]: `${root}/src\n`,
    [`${site}/__editable___glaze_finder.py`]: `MAPPING = {'glaze': '${root}/libs/glaze', 'clay': '${root}/other'}`,
  });
  const copy = await copyOf(root);
  expect(copy.env.PYTHONPATH.split(":")).toEqual(expect.arrayContaining([`${copy.root}/src`, `${copy.root}/libs`]));
  expect(copy.doubts).toEqual([expect.stringContaining("editable install of clay")]);
});

test("a tree takes the place of what git does not ignore, and the index stays as it is", async () => {
  const root = createRepo({ ...IGNORE, "a.js": "before" });
  writeFiles(root, { "a.js": "after", "b.js": "", "node_modules/dep/index.js": "", "dist/a.js": "" });
  commitAll(root, "Change");
  writeFiles(root, { "c.js": "" });
  const copy = await copyOf(root, { tree: "HEAD~" });
  expect(readdirSync(copy.root).sort()).toEqual([".gitignore", "a.js", "dist", "node_modules"]);
  expect([readFile(copy.root, "a.js"), git(root, "status", "--short")]).toEqual(["before", "?? c.js"]);
});

test("the isolated environment has the PATH and the locale, and neither stores nor the home folder", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ["REDIS_URL", "SQLITE_PATH", "LC_TIME"]) vi.stubEnv(name, "C");
  const copy = await copyOf(createFolder());
  const command = 'echo "$REDIS_URL$SQLITE_PATH|$LC_TIME|$PATH"; echo "$HOME"';
  const [line, home] = (await runProcess({ command, cwd: copy.root, env: copy.isolatedEnv })).stdout.split("\n");
  expect(line).toBe(`|C|${process.env.PATH}`);
  copy.remove();
  expect(existsSync(home)).toBe(false);
});
