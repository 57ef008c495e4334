import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitAll, createFolder, createRepo, git, writeFiles } from "../../../../test/support/project.js";
import { listChanges, loadSnapshot, saveSnapshot } from "./snapshot.js";
import { takeSnapshot } from "./take-snapshot.js";

async function changesAfter(root, edit) {
  const before = await takeSnapshot(root);
  edit();
  return listChanges(before, await takeSnapshot(root)).map(({ path, change }) => `${change} ${path}`);
}

test("a commit hides no change, and an earlier edit is not blamed", async () => {
  const root = createRepo({ "a.js": "1", "b.js": "1", "c.js": "1" });
  writeFiles(root, { "a.js": "earlier", "earlier.js": "1" });
  symlinkSync("a.js", join(root, "link"));
  const changes = await changesAfter(root, () => {
    writeFiles(root, { "b.js": "2", 'odd "né"\n.js': "1" });
    rmSync(join(root, "c.js"));
    commitAll(root, "Work");
  });
  expect(changes).toEqual(["modified b.js", "deleted c.js", 'created odd "né"\n.js']);
});

test.each(["--assume-unchanged", "--skip-worktree"])("%s hides no change, and is none itself", async (flag) => {
  const root = createRepo({ "a.js": "1", "b.js": "1" });
  const changes = await changesAfter(root, () => {
    git(root, "update-index", flag, "a.js", "b.js");
    writeFiles(root, { "a.js": "2" });
  });
  expect(changes).toEqual(["modified a.js"]);
});

test("what a sparse checkout leaves out is not deleted", async () => {
  const root = createRepo({ "in/a.js": "1", "out/b.js": "1" });
  expect(await changesAfter(root, () => git(root, "sparse-checkout", "set", "in"))).toEqual([]);
});

test("an ignored .kairos counts; journals, reports and other ignored files do not", async () => {
  const root = createRepo({ ".gitignore": ".kairos\ndist\n", "gatewright.yaml": "test:\n  junit: ./out/junit.xml\n" });
  const changes = await changesAfter(root, () =>
    writeFiles(root, {
      ".kairos/f/ledger/decisions.md": "x",
      ".kairos/f/.gatewright/journal.jsonl": "x",
      "out/junit.xml": "x",
      "dist/a.js": "x",
    }),
  );
  expect(changes).toEqual(["created .kairos/f/ledger/decisions.md"]);
});

test("the index and the object store are left alone", async () => {
  const root = createRepo({ "a.js": "1" });
  writeFiles(root, { "a.js": "2", "b.js": "1" });
  const describe = () => [readFileSync(join(root, ".git/index")), git(root, "count-objects")];
  const before = describe();
  await takeSnapshot(root);
  expect(describe()).toEqual(before);
});

test.each([
  ["without a repository", () => createFolder({ "a.js": "1" })],
  ["below the top of a repository", () => join(createRepo({ "app/a.js": "1" }), "app")],
  ["that an outer repository ignores", () => join(createRepo({ ".gitignore": "app\n", "app/a.js": "1" }), "app")],
])("a project %s", async (_name, create) => {
  const root = create();
  const changes = await changesAfter(root, () => writeFiles(root, { "a.js": "2", ".gitignore": "*.log", "x.log": "" }));
  expect(changes).toEqual(["created .gitignore", "modified a.js"]);
});

test("a change inside a nested repository is seen", async () => {
  const root = createRepo({ "a.js": "1" });
  writeFiles(root, { "inner/b.js": "1" });
  git(join(root, "inner"), "init", "--quiet");
  expect(await changesAfter(root, () => writeFiles(root, { "inner/b.js": "2" }))).toEqual(["modified inner/b.js"]);
});

test("a saved snapshot comes back the same", async () => {
  const root = createRepo({ "a.js": "1" });
  const folder = createFolder();
  const snapshot = await takeSnapshot(root);
  expect(snapshot.head).toBe(git(root, "rev-parse", "HEAD"));
  expect(loadSnapshot(folder, saveSnapshot(folder, snapshot))).toEqual(snapshot);
});
