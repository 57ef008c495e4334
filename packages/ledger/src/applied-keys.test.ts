import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changeLedger, loadLedger } from "./index.js";
import { createFeature, readFile } from "./test-support/feature.js";

const KEY_FILE = ".gatewright/constraints-keys.jsonl";
const add = (key, text = "another text") => ({ type: "add-constraint", text, key });

/** As version 0.1.0 wrote it: each line break comes first, and a kill may cut a line short. */
function createStoredFeature() {
  const { text } = loadLedger(createFeature()).constraints[1];
  const lines = [
    { key: "finished", id: "C1", text: "since reworded", done: false },
    { key: "finished", id: "C1", text: "since reworded", done: true },
    { key: "written", id: "C2", text, done: false },
    { key: "never written", id: "C3", text: "lost", done: false },
  ].map((entry) => `\n${JSON.stringify(entry)}`);
  return createFeature({ [KEY_FILE]: [lines[0], '\n{"key":"cut","id":"C', ...lines.slice(1)].join("") });
}

test("keys in a file for each table still hold, before and after they move to the journal", async () => {
  const feature = createStoredFeature();
  const applied = [
    { id: "C1", changed: false },
    { id: "C2", changed: false },
  ];
  expect(await changeLedger(feature, [add("finished")])).toEqual(applied.slice(0, 1));
  expect(await changeLedger(feature, [add("never written", "lost")])).toEqual([{ id: "C3", changed: true }]);
  expect(existsSync(join(feature, KEY_FILE))).toBe(false);
  expect(await changeLedger(feature, [add("finished"), add("written")])).toEqual(applied);
  expect(loadLedger(feature).constraints).toHaveLength(3);
});

test("a dry run leaves that file as it is", async () => {
  const feature = createStoredFeature();
  const before = readFile(feature, KEY_FILE);
  await changeLedger(feature, [add("new")], { dryRun: true });
  expect(readFile(feature, KEY_FILE)).toBe(before);
});
