import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, git as plainGit } from "../../../../test/support/project.js";
import { git } from "./git.js";

test("a repository's file monitor is never run", async () => {
  const root = createRepo({ "a.js": "1" });
  plainGit(root, "config", "core.fsmonitor", "touch .git/ran; false");
  await git(root, ["status"]);
  expect(existsSync(join(root, ".git/ran"))).toBe(false);
  plainGit(root, "status");
  expect(existsSync(join(root, ".git/ran"))).toBe(true);
});
