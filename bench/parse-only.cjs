// The yardstick for the API check: parse every script below the given folders, with the parser that the check uses.
const { readdirSync, readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const { parse } = createRequire(join(__dirname, "../libs/syntax/package.json"))("@babel/parser");

for (const folder of process.argv.slice(2)) {
  for (const name of readdirSync(folder, { recursive: true }).filter((one) => /(?<!\.test|\.d)\.[jt]sx?$/.test(one))) {
    const plugins = [
      ...(/\.tsx?$/.test(name) ? ["typescript"] : []),
      ...(name.endsWith(".ts") ? [] : ["jsx"]),
      "decorators-legacy",
    ];
    parse(readFileSync(join(folder, name), "utf8"), {
      sourceType: "unambiguous",
      errorRecovery: true,
      attachComment: false,
      plugins,
    });
  }
}
