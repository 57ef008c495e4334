import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

/** A folder may import those before it. */
const ORDER = "model load observe decide plan write steps commands".split(" ");

const sources = readdirSync(import.meta.dirname, { recursive: true })
  .filter((file) => /\/.*(?<!\.test)\.ts$/.test(file))
  .map((file) => ({ file, text: readFileSync(join(import.meta.dirname, file), "utf8") }));
const rank = (path) => ORDER.indexOf(path.split("/")[0]);

test("folders import in one direction", () => {
  expect(sources.filter(({ file }) => rank(file) === -1)).toEqual([]);
  const upward = sources.flatMap(({ file, text }) =>
    [...text.matchAll(/"(\.\.?\/[^"]+\.js)"/g)]
      .map(([, specifier]) => posix.join(posix.dirname(file), specifier))
      .filter((target) => rank(target) > rank(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("what decides neither reads nor writes", () => {
  const deciding = sources.filter(({ file }) => file.startsWith("decide/"));
  const impure = deciding.filter(({ text }) => /\basync\b|"node:fs|\.(read|commit)\(|process\./.test(text));
  expect([deciding.length > 0, impure.map(({ file }) => file)]).toEqual([true, []]);
});
