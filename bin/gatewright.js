#!/usr/bin/env node
// CommonJS, because setting up Node's loader for ES modules would add to every start.

// Answered before anything is loaded.
if (process.argv.length === 3 && process.argv[2] === "--version") {
  process.stdout.write(`${require("../package.json").version}\n`);
} else {
  // A command that is left waiting for nothing has not succeeded. This is Node's own code for that.
  const failUnfinished = () => process.exit(13);
  process.once("beforeExit", failUnfinished);
  require("../dist/load-chunks.cjs")
    .loadChunk("cli.cjs")
    .main(require("node:url").pathToFileURL(__filename).href)
    .then(() => process.off("beforeExit", failUnfinished));
}
