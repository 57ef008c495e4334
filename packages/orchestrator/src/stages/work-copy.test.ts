import { chmodSync, existsSync, readlinkSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createFolder, createRepo, git, readFile, writeFiles } from "../../../../test/support/project.js";
import { applyChange, createCopy, listCopyChanges, removeCopy } from "./work-copy.js";

async function open(files) {
  const [root, aside] = [createRepo({ ".gitignore": "cache/\n", "cache/a": "", ...files }), createFolder()];
  const copy = { root, record: join(aside, "record.json") };
  const { path } = await createCopy(copy);
  onTestFinished(() => removeCopy(copy));
  const listClashes = () => listCopyChanges(copy).flatMap((each) => (applyChange(root, each, aside) ? [] : each.path));
  return { root, aside, copy, path, listClashes };
}

test("every kind of change comes back, also when that is repeated, and git works in the copy", async () => {
  const { root, copy, path, listClashes } = await open({ "a b.js": "1", gone: "", "run.sh": "", was: "a file" });
  for (const file of ["gone", "was"]) rmSync(join(path, file));
  writeFiles(path, { "a b.js": "2", "was/now.js": "a folder", "cache/b": "shared" });
  chmodSync(join(path, "run.sh"), 0o755);
  symlinkSync("run.sh", join(path, "link"));
  expect(git(path, "diff", "--name-only")).toBe("a b.js\ngone\nrun.sh\nwas");
  expect(readFile(root, "a b.js")).toBe("1");

  expect([listClashes(), listClashes()]).toEqual([[], []]);
  removeCopy(copy);
  expect(["a b.js", "was/now.js", "cache/b"].map((file) => readFile(root, file))).toEqual(["2", "a folder", "shared"]);
  expect([statSync(join(root, "run.sh")).mode & 0o100, readlinkSync(join(root, "link"))]).toEqual([0o100, "run.sh"]);
  expect([join(root, "gone"), path].filter(existsSync)).toEqual([]);
});

test("what a person changed in the project meanwhile is never replaced or deleted", async () => {
  const { root, aside, path, listClashes } = await open({ edited: "", deleted: "", other: "" });
  const mine = { edited: "mine", deleted: "mine", other: "mine", made: "mine", folder: "mine" };
  writeFiles(root, mine);
  writeFiles(path, { edited: "theirs", made: "theirs", "folder/a": "theirs" });
  rmSync(join(path, "deleted"));
  expect(listClashes().sort()).toEqual(["deleted", "edited", "folder/a", "made"]);
  for (const file of Object.keys(mine)) expect(readFile(root, file)).toBe("mine");
  for (const file of ["edited", "made", "folder/a"]) expect(readFile(aside, file)).toBe("theirs");
});

test("a copy that has vanished deletes nothing", async () => {
  const { copy, path } = await open({ a: "" });
  rmSync(path, { recursive: true });
  expect(listCopyChanges(copy)).toBeNull();
});
