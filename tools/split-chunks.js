import { readdirSync } from "node:fs";
import { ROOT } from "./entries.js";

const ARTIFACTS = `${ROOT}packages/artifacts/src`;
const listModules = (folder) =>
  readdirSync(folder)
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => `${folder}/${name}`);

/**
 * esbuild puts modules into one chunk when the same entries lead to them. These entries are never run. They set apart
 * what the commonest commands import but seldom call, so that it is not loaded.
 */
const GROUPS = {
  design: [...listModules(`${ARTIFACTS}/design/api`), ...listModules(`${ARTIFACTS}/design/data`)],
  parts: [...listModules(`${ARTIFACTS}/parts`), ...listModules(`${ARTIFACTS}/markdown`)],
  micromark: ["mdast-util-from-markdown", "mdast-util-gfm-table", "micromark-extension-gfm-table"],
  processes: [`${ROOT}libs/project/src/process/run-process.ts`, `${ROOT}libs/project/src/field-shape.ts`],
  config: listModules(`${ROOT}libs/project/src/config`),
  "kick-off": [`${ROOT}packages/kiko/src/kick-off/entries.ts`],
  git: listModules(`${ROOT}libs/project/src/git`),
};

export const GROUP_ENTRIES = Object.fromEntries(Object.keys(GROUPS).map((name) => [`group-${name}`, `group:${name}`]));

export const splitChunks = {
  name: "split-chunks",
  setup(build) {
    build.onResolve({ filter: /^group:/ }, ({ path }) => ({ path: path.slice("group:".length), namespace: "group" }));
    build.onLoad({ filter: /./, namespace: "group" }, ({ path }) => ({
      contents: GROUPS[path].map((module) => `import ${JSON.stringify(module)};`).join("\n"),
      resolveDir: ARTIFACTS,
    }));
  },
};
