import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, git } from "../../../../test/support/project.js";
import { readRef } from "./refs.js";

test("a ref reads as git has it: loose, packed, detached, unborn, or from a folder below", async () => {
  const root = createRepo({ "src/a": "" });
  const commit = git(root, "rev-parse", "HEAD");
  const read = (folder) =>
    Promise.all(["HEAD", "refs/heads/main", "refs/heads", "refs/heads/../../HEAD"].map((ref) => readRef(folder, ref)));
  const expected = [commit, commit, null, null];
  expect([await read(root), await read(join(root, "src"))]).toEqual([expected, expected]);
  git(root, "switch", "--quiet", "--orphan", "new");
  expect(await readRef(root, "HEAD")).toBeNull();
  git(root, "switch", "--quiet", "--detach", "main");
  git(root, "pack-refs", "--all");
  expect(await read(root)).toEqual(expected);
});
