// Writes the lines that src/record/raw-line.ts describes. Tests replace globals, so the originals are taken now.
const { openSync, readFileSync, writeSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { threadId } = require("node:worker_threads");

const { stringify } = JSON;
const { hrtime, pid } = process;
const folder = process.env.GATEWRIGHT_TRAFFIC;
const settings = attempt(() => JSON.parse(readFileSync(`${folder}/settings.json`, "utf8")));
const paths = new Map();
let file;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** At once, since a runner may end this process at any moment. */
function write(line) {
  attempt(() => {
    file ??= openSync(`${folder}/node-${pid}-${threadId}.jsonl`, "a");
    writeSync(file, `${stringify(line)}\n`);
  });
}

/** Seconds on a clock that all processes share. */
function now() {
  const [seconds, nanoseconds] = hrtime();
  return seconds + nanoseconds / 1e9;
}

function listCallers(depth) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = listSites;
    Error.stackTraceLimit = depth;
    const holder = {};
    Error.captureStackTrace(holder, listCallers);
    const files = new Set();
    for (const site of holder.stack) if (!site.isAsync()) files.add(toFile(site.getFileName() ?? ""));
    files.delete("");
    return [...files];
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function listSites(_, sites) {
  return sites;
}

/** Empty for Node's own modules, and for ours. */
function toFile(name) {
  if (!paths.has(name)) {
    const path = name.startsWith("file:") ? fileURLToPath(name) : name;
    paths.set(name, path.startsWith("/") && !path.startsWith(__dirname) ? path : "");
  }
  return paths.get(name);
}

/** Gathers a body, and only counts what is past the limit. */
function createBody() {
  const chunks = [];
  let size = 0;
  return {
    add(chunk, encoding) {
      if (typeof chunk !== "string" && !ArrayBuffer.isView(chunk)) return;
      size += Buffer.byteLength(chunk, typeof encoding === "string" ? encoding : undefined);
      if (size <= settings.maxBodyBytes)
        chunks.push(Buffer.from(chunk, typeof encoding === "string" ? encoding : "utf8"));
    },
    isCapped: () => size > settings.maxBodyBytes,
    read: () => Buffer.concat(chunks),
    describe(type, encoding) {
      const data = size > settings.maxBodyBytes ? undefined : Buffer.concat(chunks).toString("base64");
      return { type: type && String(type), encoding: encoding && String(encoding), size, data };
    },
  };
}

/** The alterations that may apply, as far as the status shows. A test's own stub is never altered. */
function listAlterations({ method, url, files = [] }, status) {
  if (files.length > 0 && files.every((name) => settings.stubFiles.includes(name))) return [];
  const [path] = url.split("?");
  return settings.alterations.filter(
    (one) => one.status === status && one.method === method && new RegExp(one.pattern).test(path),
  );
}

function chooseAlteration(alterations, body) {
  return alterations.find(({ bodyPattern }) => new RegExp(bodyPattern).test(body.toString()));
}

module.exports = { attempt, chooseAlteration, createBody, listAlterations, listCallers, now, settings, write };
