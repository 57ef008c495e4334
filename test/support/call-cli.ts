import { createRequire } from "node:module";
import { Readable } from "node:stream";

const BIN = new URL("../../bin/gatewright.js", import.meta.url);
let isRunning = false;

/** The CLI reads the process's own folder, arguments and streams, so only one call can run in it at a time. */
export function canCallCli() {
  return !isRunning;
}

/** Runs the bundled CLI in this process, where its code and its parsers are warm. */
export async function callCli(cwd, args, { input, env }) {
  const { main } = createRequire(BIN)("../dist/load-chunks.cjs").loadChunk("cli.cjs");
  const output = { stdout: "", stderr: "" };
  const collect = (name) => (text) => {
    output[name] += text;
    return true;
  };
  const before = { cwd: process.cwd(), env: { ...process.env }, exit: process.listeners("exit") };
  const errorListeners = process.stdout.listeners("error");
  const restores = [
    replace(process, "argv", [process.execPath, BIN.pathname, ...args]),
    replace(process, "stdin", Readable.from([Buffer.from(input)])),
    replace(process.stdout, "write", collect("stdout")),
    replace(process.stderr, "write", collect("stderr")),
  ];
  isRunning = true;
  try {
    setEnvironment({ ...before.env, ...env });
    process.chdir(cwd);
    await main(BIN.href);
    for (const listener of takeNewListeners(process, "exit", before.exit)) listener();
    return { exitCode: process.exitCode ?? 0, ...output };
  } finally {
    takeNewListeners(process.stdout, "error", errorListeners);
    for (const restore of restores) restore();
    process.exitCode = undefined;
    process.chdir(before.cwd);
    setEnvironment(before.env);
    isRunning = false;
  }
}

function replace(object, key, value) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(object, key, original) : delete object[key]);
}

function takeNewListeners(emitter, event, known) {
  const added = emitter.listeners(event).filter((listener) => !known.includes(listener));
  for (const listener of added) emitter.off(event, listener);
  return added;
}

function setEnvironment(env) {
  for (const name of Object.keys({ ...process.env, ...env })) {
    if (env[name] === undefined) delete process.env[name];
    else process.env[name] = env[name];
  }
}
