import { expect, it } from "vitest";
import { createRepo, git } from "../../../../test/support/project.js";
import { readDiff } from "./read-diff.js";

it("names both places of a file that was moved", async () => {
  const root = createRepo({ "auth/login.js": "export const login = 1;\n" });
  git(root, "mv", "auth/login.js", "entry.js");
  expect((await readDiff(root)).files).toEqual(["auth/login.js", "entry.js"]);
});
