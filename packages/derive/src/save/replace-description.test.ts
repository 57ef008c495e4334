import { expect, test } from "vitest";
import { replaceDescription } from "./replace-description.js";

/** Each of `races` lands just before one of our writes. */
async function save(races, show = (versions) => versions) {
  const versions = ["read", "first"];
  const tracker = {
    writeDescription: async (_, text) => versions.unshift(text, ...races.splice(0, 1)),
    listVersions: async () => show(versions),
  };
  await replaceDescription({ tracker, call: {} }, "read", (text) => `${text} + ours`);
  return versions[0];
}

test("an edit that lands between the read and the write is brought back", async () => {
  expect(await save([])).toBe("read + ours");
  expect(await save(["theirs"])).toBe("theirs + ours");
  expect(await save(["theirs", "again"])).toBe("again + ours");
  await expect(save(["a", "b", "c"])).rejects.toThrow("history");
});

test("a history that lags, has a gap or fails brings back no old text", async () => {
  for (const show of [(all) => all.slice(1), (all) => all.toSpliced(1, 1), () => Promise.reject(new Error("403"))])
    expect(await save([], show)).toBe("read + ours");
});
