import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createFolder } from "../../../../../test/support/project.js";
import { TimeLimitError } from "../time-limit.js";
import { locateCache, PGLITE_VERSION, startFromCache } from "./data-folder.js";
import { startPglite, startSpare } from "./start-pglite.js";

test("the cache is named for the PGlite that is installed", () => {
  const manifest = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  expect(manifest.dependencies["@electric-sql/pglite"]).toBe(PGLITE_VERSION);
  expect(locateCache()).toContain(PGLITE_VERSION);
});

test("SQL reaches no file or program, a statement is stopped at the limit, and a damaged cache is rebuilt", async () => {
  const root = createFolder({ "secret.txt": "hidden" });
  const spare = startSpare();
  const pglite = await startPglite({}, 5);
  // Once it is taken, it is its taker's to close.
  await spare.discard();
  try {
    await expect(pglite.select([`SELECT pg_read_file('${root}/secret.txt')`])).rejects.toThrow("could not open");
    await expect(pglite.select([`COPY (SELECT 1) TO '${root}/out.txt'`])).rejects.toThrow("could not open");
    await expect(pglite.select([`COPY (SELECT 1) TO PROGRAM 'touch ${root}/ran'`])).rejects.toThrow(
      "could not execute",
    );
    expect(await pglite.select(["SELECT 1 AS one"])).toEqual([{ one: 1 }]);

    const file = join(root, "cache.tar.gz");
    const damaged = readFileSync(locateCache());
    damaged[damaged.length >> 1] ^= 0xff;
    writeFileSync(file, damaged);
    const size = await startFromCache(async (archive) => archive.size, file);
    expect(gunzipSync(readFileSync(file)).length).toBe(size);
    expect(readdirSync(root)).toEqual(["cache.tar.gz", "secret.txt"]);

    pglite.limitSeconds = 0.2;
    await expect(pglite.select(["DO $$ BEGIN LOOP END LOOP; END $$"])).rejects.toThrow(TimeLimitError);
  } finally {
    await pglite.close();
  }
});
