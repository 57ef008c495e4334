import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createFolder, createRepo, readFile, writeFiles } from "../../../../test/support/project.js";
import { HAS_NAMESPACES } from "../../../../test/support/sandbox.js";
import { runProcess } from "../process/run-process.js";
import { applyViewChange, copyViewFile, listViewChanges, removeView } from "./merge-views.js";
import { createView, enterView, findViewProblem, locateCopies } from "./private-view.js";

async function open(root, folders) {
  const [place, aside] = [join(createFolder(), "view"), createFolder()];
  await createView(root, place, folders);
  const run = async (line) => {
    const { exitCode, output } = await runProcess({ command: [...enterView(place), "sh", "-ec", line], cwd: root });
    expect(exitCode, output).toBe(0);
    return output.trim();
  };
  const merge = () =>
    listViewChanges(place).flatMap((change) => {
      if (applyViewChange(root, change)) return [];
      if (change.after !== null) copyViewFile(change, aside);
      return change.path;
    });
  return { place, aside, run, merge };
}

describe.runIf(HAS_NAMESPACES)("a process in a view", () => {
  test("is the same user at the same path, and changes only its copies and what is shared", async () => {
    const root = createRepo({ ".gitignore": "node_modules/\n", "it's $(web)/a.js": "a", "src/b.js": "b" });
    writeFiles(root, { "it's $(web)/node_modules/x.js": "x" });
    expect(await findViewProblem(root)).toBe(null);
    const { place, run, merge } = await open(root, ["it's $(web)", "new/deep"]);
    expect(await run("id -u; pwd -P; git status --short")).toBe(`${process.getuid()}\n${root}`);
    expect(await run(`ls ${place}/.. 2>/dev/null || true`)).toBe("");
    await run('for file in it*/a.js it*/node_modules/x.js src/b.js; do printf 2 >> "$file"; done');
    const read = () =>
      ["it's $(web)/a.js", "it's $(web)/node_modules/x.js", "src/b.js"].map((path) => readFile(root, path));
    expect(read()).toEqual(["a", "x2", "b2"]);
    expect([merge(), read()]).toEqual([[], ["a2", "x2", "b2"]]);
    removeView(root, place);
    expect([existsSync(join(root, "new")), read()]).toEqual([false, ["a2", "x2", "b2"]]);
  });

  test("may move, link, make executable, and swap files for folders", async () => {
    const root = createRepo({ "web/old/a": "a", "web/b": "b", "web/c/d": "d", "web/run": "" });
    const { run, merge } = await open(root, ["web"]);
    await run("cd web; mv old new; rm -r b c; mkdir b; echo e > b/e; echo c > c; ln -s new/a link; chmod +x run");
    expect(merge()).toEqual([]);
    expect(readdirSync(join(root, "web"), { recursive: true }).sort().join(" ")).toBe("b b/e c link new new/a run");
    expect([readlinkSync(join(root, "web/link")), statSync(join(root, "web/run")).mode & 0o100]).toEqual([
      "new/a",
      0o100,
    ]);
  });

  test("keeps names of any bytes and length, modes and empty folders", async () => {
    const root = createRepo({ "web/a": "a" });
    const latin1 = Buffer.from(`${root}/web/caf\xe9`, "latin1");
    writeFileSync(latin1, "1");
    const { place, run, merge } = await open(root, ["web"]);
    const long = "n".repeat(255);
    await run(
      `cd web; printf 2 >> "$(echo caf*)"; touch ${long}; chmod 600 a; mkdir empty shut; touch shut/b; chmod 555 shut`,
    );
    expect([merge(), merge()]).toEqual([[], []]);
    removeView(root, place);
    const readMode = (path) => (statSync(join(root, "web", path)).mode & 0o777).toString(8);
    expect([readFileSync(latin1, "utf8"), readMode("a"), readMode("shut")]).toEqual(["12", "600", "555"]);
    expect([long, "empty", "shut/b"].filter((path) => !existsSync(join(root, "web", path)))).toEqual([]);
    chmodSync(join(root, "web/shut"), 0o755);
  });

  test("shares only what a rule ignores, and takes that along when it moves a folder", async () => {
    const root = createRepo({ ".gitignore": "dist/\n*.log\n", "web/old/a": "a" });
    writeFiles(root, { "web/old/dist/b": "b", "web/old/big.log": "", "web/pages/debug.log": "" });
    truncateSync(join(root, "web/old/big.log"), 2 ** 26);
    const { run, merge } = await open(root, ["web"]);
    await run("touch web/pages/c; mv web/old web/new");
    expect(existsSync(join(root, "web/pages/c"))).toBe(false);
    expect([merge(), merge(), readdirSync(join(root, "web"))]).toEqual([[], [], ["new", "pages"]]);
    expect([readFile(root, "web/new/dist/b"), statSync(join(root, "web/new/big.log")).size]).toEqual(["b", 2 ** 26]);
  });
});

test("a merge loses no version of a file, also when it is repeated", async () => {
  const root = createRepo({ "keep.txt": "" });
  const files = fc.dictionary(
    fc.constantFrom("web/a", "web/b", "web/c/d", "web/c/e/f"),
    fc.constantFrom("1", "2", "3"),
  );
  const replace = (folder, wanted) => {
    rmSync(join(folder, "web"), { recursive: true, force: true });
    writeFiles(folder, { ...wanted, "web/stays": "" });
  };
  const read = (folder, path) =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : undefined;
  const property = fc.asyncProperty(files, files, files, async (start, inProject, inView) => {
    replace(root, start);
    const { place, aside, merge } = await open(root, ["web"]);
    replace(root, inProject);
    replace(locateCopies(place), inView);
    const clashes = merge();
    expect(merge()).toEqual(clashes);
    for (const path of Object.keys({ ...start, ...inProject, ...inView })) {
      const isClash = new Set([start[path], inProject[path], inView[path]]).size === 3;
      expect(read(root, path)).toBe(inProject[path] === start[path] ? inView[path] : inProject[path]);
      expect([clashes.includes(path), read(aside, path)]).toEqual([isClash, isClash ? inView[path] : undefined]);
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 40 });
});
