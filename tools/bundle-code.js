import { copyFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build, transform } from "esbuild";
import { copyAssets } from "./copy-assets.js";
import { listLibraryEntries, ROOT } from "./entries.js";
import { lazyOclif } from "./lazy-oclif.js";
import { GROUP_ENTRIES, splitChunks } from "./split-chunks.js";

const outdir = `${ROOT}dist`;
// esbuild would turn these into require(), a name that Emscripten's modules declare for themselves.
const LITERAL_IMPORT = /(?<![\w$.])import(?=\("[\w:./-]+"\))/g;
// A chunk, or one of Node's modules, from which only names are imported. See load-chunks.cjs.
const NAMED_IMPORT = /(?<![\w$.])(import ?(?:\{[^{}]*\} ?from)? ?")(?=(?:node:[\w/]+|\.\/[\w-]+\.cjs)")/g;
const COMMON = {
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@gatewright/source"],
  // oclif asks for the compiler only to run commands from source, which the bundle never does.
  external: ["typescript"],
  // yaml's build for Node requires `process` and `buffer`, and reads the environment for every token.
  alias: { yaml: `${ROOT}packages/artifacts/node_modules/yaml/browser/index.js` },
  plugins: [copyAssets(outdir)],
  logLevel: "warning",
};

await rm(outdir, { recursive: true, force: true });
await bundleLibraries();
await bundleCli();

async function bundleLibraries() {
  await build({
    ...COMMON,
    entryPoints: listLibraryEntries("src", ".ts"),
    // Bundled CommonJS dependencies call require() for Node's own modules. An import here would keep the SDK from browsers.
    banner: {
      js: 'const require=globalThis.process?.getBuiltinModule?.("node:module").createRequire(import.meta.url);',
    },
    define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  });
}

/** V8's code cache takes only scripts, and esbuild splits only ES modules. So the chunks are split, then converted. */
async function bundleCli() {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: { cli: `${ROOT}packages/cli/src/commands/main.ts`, ...GROUP_ENTRIES },
    plugins: [...COMMON.plugins, lazyOclif, splitChunks],
    logOverride: { "ignored-bare-import": "silent" },
    outExtension: { ".js": ".cjs" },
    write: false,
  });
  for (const { path, text } of outputFiles.filter((file) => !basename(file.path).startsWith("group-"))) {
    const { code } = await transform(text.replaceAll(LITERAL_IMPORT, "__import").replaceAll(NAMED_IMPORT, "$1lazy:"), {
      format: "cjs",
      minify: true,
      target: COMMON.target,
      define: { "import.meta": "__importMeta" },
      banner: '"use strict";',
    });
    await writeFile(path, code);
  }
  await copyFile(`${ROOT}tools/load-chunks.cjs`, `${outdir}/load-chunks.cjs`);
}
