import { expect, test } from "vitest";
import { replaceDescription } from "./replace-description.js";

/** Each of `races` lands just before one of our writes. `show` gets the history, and how many writes there were. */
async function save(races, show = (versions, _writes) => versions) {
  const texts = ["first", "read"];
  let writes = 0;
  const description = {
    read: async () => texts.at(-1),
    write: async (text) => texts.push(...races.splice(0, 1), text) && writes++,
    listVersions: async () => show(texts.map((text, id) => ({ id: String(id), text })).reverse(), writes),
  };
  const result = await replaceDescription(description, (text) => `${text} + ours`).catch(({ message }) => message);
  return [texts.at(-1), result];
}
const withoutRead = (all) => all.filter(({ id }) => id !== "1");
const refuse = () => Promise.reject(new Error("403"));

test("an edit that lands between the read and the write is brought back", async () => {
  expect(await save([])).toEqual(["read + ours", true]);
  expect(await save(["theirs", "again"])).toEqual(["again + ours", true]);
  // GitLab lists no version for a text that was never edited.
  expect(await save(["theirs"], (all) => all.slice(0, -2))).toEqual(["theirs + ours", true]);
  expect(await save(["theirs"], (all, writes) => (writes ? all : refuse()))).toEqual(["theirs + ours", true]);
});

test("an edit that cannot be brought back is named", async () => {
  for (const races of [["a", "b", "c"], [null]]) expect((await save(races))[1]).toContain("only in its history");
});

test("a history that lags, has a gap or fails brings back no old text", async () => {
  expect(await save([], withoutRead)).toEqual(["read + ours", true]);
  for (const show of [(all) => all.slice(1), refuse, (all, writes) => (writes ? withoutRead(all) : refuse())])
    expect(await save([], show)).toEqual(["read + ours", false]);
});

test("nothing is written where an overwritten edit would be gone", async () => {
  expect(await save([], () => null)).toEqual(["read", expect.stringContaining("could lose")]);
});
