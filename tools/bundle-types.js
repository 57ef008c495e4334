import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { listLibraryEntries, ROOT } from "./entries.js";

const ES_NEXT = 99;
const BUNDLER = 100;

// The root package has no dependencies, so the types of zod and mdast are inlined too.
// vfile comes with remark, and the plugin adds its data to the types of that copy.
const bundle = await rollup({
  input: listLibraryEntries("dist", ".d.ts"),
  external: [/^node:/, "vfile"],
  plugins: [
    dts({
      respectExternal: true,
      compilerOptions: { module: ES_NEXT, moduleResolution: BUNDLER, preserveSymlinks: false, customConditions: [] },
    }),
  ],
  onwarn(warning) {
    if (warning.code === "UNRESOLVED_IMPORT") throw new Error(warning.message);
  },
});
await bundle.write({ dir: `${ROOT}dist`, entryFileNames: "[name].d.ts", chunkFileNames: "types-[hash].d.ts" });
