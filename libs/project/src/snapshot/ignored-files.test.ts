import { expect, test } from "vitest";
import { createFolder, createRepo, writeFiles } from "../../../../test/support/project.js";
import { listIgnoredChanges, watchIgnoredFiles } from "./ignored-files.js";
import { saveSnapshot } from "./snapshot.js";

test("a change is seen behind more ignored files than are hashed", async () => {
  const [root, journal] = [createRepo({ ".gitignore": "made/\n" }), createFolder()];
  const many = Array.from({ length: 5_001 }, (_, index) => [`made/${index}.js`, ""]);
  writeFiles(root, { ...Object.fromEntries(many), "made/far/client.js": "1" });
  const id = saveSnapshot(journal, (await watchIgnoredFiles(root))());
  expect(await listIgnoredChanges(root, journal, id)).toEqual([]);
  writeFiles(root, { "made/far/client.js": "22" });
  expect(await listIgnoredChanges(root, journal, id)).toEqual(["made/far/client.js"]);
});
