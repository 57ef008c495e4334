// Preloaded into the CLI by kill.ts. Counts the calls that change a file, and sends SIGKILL at the chosen one.
require("./no-flush.cjs");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { write, when, only } = JSON.parse(process.env.KILL_AT_WRITE);
// The CLI's children are not the ones under test.
delete process.env.KILL_AT_WRITE;
delete process.env.NODE_OPTIONS;

// Streams are left out: they carry logs, in a number of pieces that differs from run to run.
const CALLS = ["writeFile", "appendFile", "rename", "copyFile", "link", "truncate", "rm", "unlink"];
const pathOfDescriptor = new Map();
let count = 0;
let depth = 0;

const { openSync } = fs;
fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  pathOfDescriptor.set(descriptor, String(path));
  return descriptor;
};

for (const name of [...CALLS, "write"]) {
  const original = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    const isChosen = begin(name, args);
    depth += 1;
    try {
      return original(...args);
    } finally {
      depth -= 1;
      if (isChosen) die();
    }
  };
}

for (const name of CALLS) {
  const original = fs.promises[name];
  fs.promises[name] = (...args) => {
    const isChosen = begin(name, args);
    return original(...args).finally(() => isChosen && die());
  };
}

syncBuiltinESMExports();

function begin(name, args) {
  const target = ["rename", "copyFile", "link"].includes(name) ? args[1] : args[0];
  const path = typeof target === "number" ? pathOfDescriptor.get(target) : String(target);
  if (depth > 0 || path === undefined || !new RegExp(only).test(path)) return false;
  count += 1;
  if (count === write && when === "before") die();
  return count === write;
}

function die() {
  process.kill(process.pid, "SIGKILL");
}
