import { readFile } from "node:fs/promises";

const REQUIRE = /^((?:const|var) \w+|exports\.\w+) = ((?:__import\w+\()?require\("[^"]+"\)\)?);$/gm;

/**
 * An esbuild plugin: each of oclif's modules runs when it is first used. Its entry would run a plugin loader,
 * templates and spinners that we never call, which was a sixth of a command's time.
 */
export const lazyOclif = {
  name: "lazy-oclif",
  setup(build) {
    build.onLoad({ filter: /@oclif[\\/]core[\\/]lib[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8"))
        .replace(REQUIRE, "$1 = __lazy(() => $2);")
        // It loads semver to warn of a Node that is older than our own `engines` allow.
        .replace(/^checkNodeVersion\(\);$/m, ""),
      loader: "js",
    }));
  },
};
