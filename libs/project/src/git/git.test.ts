import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, git as plainGit } from "../../../../test/support/project.js";
import { git, withoutGitPrograms } from "./git.js";

test("a repository's file monitor is never run", async () => {
  const root = createRepo({ "a.js": "1" });
  plainGit(root, "config", "core.fsmonitor", "touch .git/ran; false");
  await git(root, ["status"]);
  expect(existsSync(join(root, ".git/ran"))).toBe(false);
  plainGit(root, "status");
  expect(existsSync(join(root, ".git/ran"))).toBe(true);
});

test("of the filters, only LFS as it installs itself stays", async () => {
  const root = createRepo({ "a.js": "1" });
  const read = () =>
    withoutGitPrograms([root], () =>
      Promise.all(["lfs", "x"].map((name) => git(root, ["config", `filter.${name}.process`]))),
    );
  plainGit(root, "config", "filter.lfs.process", "git-lfs filter-process");
  plainGit(root, "config", "filter.x.process", "x");
  expect(await read()).toEqual(["git-lfs filter-process", ""]);
  plainGit(root, "config", "lfs.extension.x.clean", "x");
  expect(await read()).toEqual(["", ""]);
});
