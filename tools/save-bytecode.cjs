// Preloaded by cache-bytecode.js. What is saved includes what was loaded, so each run adds to the runs before it.
const { mkdirSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { OWN_CACHE, chunks } = require("../dist/load-chunks.cjs");

process.on("exit", () => {
  mkdirSync(OWN_CACHE, { recursive: true });
  for (const [name, { script }] of chunks) writeFileSync(join(OWN_CACHE, name), script.createCachedData());
});
