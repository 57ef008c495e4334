// What recording adds to a suite, and what judging a long recording takes.
import { execFileSync } from "node:child_process";
import { createWriteStream, openSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, peakMb, reportTarget } from "./measure.js";

const [FILES, TESTS, REQUESTS] = [4, 50, 5];
const EXCHANGES = 100_000;
const ENDPOINTS = 200;

const APP = `import express from "express";
const pots = new Map();
export const app = express().use(express.json());
app.put("/pots/:id", ({ params, body }, response) => response.json(pots.set(params.id, { id: params.id, ...body }).get(params.id)));`;

const SUITE = `import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { app } from "../src/app.js";
const server = app.listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close().closeAllConnections());
for (let number = 0; number < ${TESTS}; number += 1) {
  test("glazes pot " + number, async () => {
    for (let coat = 0; coat < ${REQUESTS}; coat += 1) {
      const init = { method: "PUT", headers: { "content-type": "application/json" }, body: JSON.stringify({ coat, glaze: "ash" }) };
      const response = await fetch("http://127.0.0.1:" + server.address().port + "/pots/" + number, init);
      assert.equal((await response.json()).coat, coat);
    }
  });
}`;

export async function run() {
  measureOverhead();
  await measureJudging();
}

function measureOverhead() {
  const tests = Array.from({ length: FILES }, (_, index) => [`test/pots-${index}.test.js`, SUITE]);
  const files = { "package.json": '{"type":"module"}', "src/app.js": APP, ...Object.fromEntries(tests) };
  const create = (command) => {
    const cwd = createFolder({ ...files, "gatewright.yaml": `test:\n  command: ${command}\n` });
    symlinkSync(
      fileURLToPath(new URL("../examples/toolshed/node_modules", import.meta.url)),
      join(cwd, "node_modules"),
    );
    return { args: [CLI, "traffic", "--json"], cwd };
  };
  // The same command with the recorder taken off again, so that Gatewright's own start is on both sides.
  const { recorded, plain } = measureInterleaved(
    { recorded: create("node --test"), plain: create("unset NODE_OPTIONS; node --test") },
    11,
  );
  console.log(
    `       ${FILES * TESTS * REQUESTS} requests: ${medianMs(plain).toFixed(0)} ms plain, ${medianMs(recorded).toFixed(0)} ms recorded and printed`,
  );
  reportTarget("added by recording", 100 * (medianRatio(recorded, plain) - 1), 10, "%");
}

async function measureJudging() {
  const endpoint = (index) =>
    `### \`PUT /shelves${index}/{id}\`\n\n**Response \`200\`**\n\n| Field | Type | Notes |\n|---|---|---|\n| id | integer | — |\n`;
  const cwd = createFolder({
    "gatewright.yaml": "",
    "design.md": `## API Contracts\n\n${Array.from({ length: ENDPOINTS }, (_, index) => endpoint(index)).join("\n")}`,
  });
  const har = createWriteStream(join(cwd, "long.har"));
  har.write('{"log":{"version":"1.2","entries":[');
  for (let id = 0; id < EXCHANGES; id += 1) {
    const content = {
      mimeType: "application/json",
      text: JSON.stringify({ id, glaze: "ash", coats: [{ depth: id / 7 }] }),
    };
    const request = { method: "PUT", url: `http://localhost/shelves${id % ENDPOINTS}/${id}`, postData: content };
    har.write(`${id === 0 ? "" : ","}${JSON.stringify({ request, response: { status: 200, content } })}\n`);
  }
  await finished(har.end("]}}"));
  const printed = openSync(join(cwd, "long.json"), "w");
  execFileSync(process.execPath, [CLI, "traffic", "--har", "long.har", "--json"], {
    cwd,
    stdio: ["ignore", printed, "inherit"],
  });

  const check = (file) => ({
    args: [CLI, "lead", "check", "api", "--contracts", "design.md", "--traffic", file, "--json"],
    cwd,
  });
  for (const [name, samples] of Object.entries(
    measureInterleaved({ recording: check("long.json"), "HAR file": check("long.har") }, 1),
  )) {
    const cpu = (medianMs(samples, "cpuMs") / 1000).toFixed(1);
    reportTarget(`judging a ${name} of ${EXCHANGES} exchanges, in ${cpu} CPU seconds`, peakMb(samples), 300, " MB");
  }
}
