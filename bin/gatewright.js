#!/usr/bin/env node
// CommonJS, because setting up Node's loader for ES modules would add to every start.

// Answered before anything is loaded.
if (process.argv.length === 3 && process.argv[2] === "--version") {
  process.stdout.write(`${require("../package.json").version}\n`);
} else if (!require("node:fs").existsSync(`${__dirname}/../dist/load-chunks.cjs`)) {
  process.stderr.write(
    "Error: Gatewright is not built. An install from git builds it, unless install scripts are off.\n" +
      "Allow its script, or install the tarball that `npm pack` makes. In a clone, run `npm run build`.\n",
  );
  process.exitCode = 3;
} else {
  // A command that is left waiting for nothing has not succeeded. This is Node's own code for that.
  const failUnfinished = () => process.exit(13);
  process.once("beforeExit", failUnfinished);
  require("../dist/load-chunks.cjs")
    .loadChunk("cli.cjs")
    .main(require("node:url").pathToFileURL(__filename).href)
    .then(() => process.off("beforeExit", failUnfinished));
}
