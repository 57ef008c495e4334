// With Node's own runner and server. test/external has the other runners, frameworks and languages.
import { readdirSync } from "node:fs";
import { loadConfig } from "@gatewright/project";
import { expect, onTestFinished, test, vi } from "vitest";
import { createFolder, writeFiles } from "../../../test/support/project.js";
import { runRecorded } from "./record/run-recorded.js";
import { recordTraffic } from "./record-traffic.js";

const APP = `
const { gzipSync } = require("node:zlib");
const { text } = require("node:stream/consumers");
module.exports = require("node:http").createServer(async (request, response) => {
  const sent = await text(request);
  if (request.url === "/huge") return response.end(JSON.stringify({ clay: "x".repeat(2 ** 21) }));
  if (request.url === "/events") return response.writeHead(200).write("data: 1\\n\\n");
  if (request.url === "/zipped") return response.writeHead(200, { "Content-Encoding": "gzip" }).end(gzipSync('{"cone":6}'));
  if (request.url === "/photo") return response.end(Buffer.from([255, 216, 0]));
  await new Promise((resolve) => setTimeout(resolve, request.url === "/slow" ? 50 : 0));
  response.writeHead(sent ? 409 : 200, { "set-cookie": "sid=hidden-cookie" }).write('{"error":');
  response.end('"kiln_hot","owner":"hidden-name"}');
});
if (require.main === module) module.exports.listen(0, "127.0.0.1", () => console.log(module.exports.address().port));`;

const HEAD = `
const assert = require("node:assert");
const { once } = require("node:events");
const http = require("node:http");
const { after, before, describe, test } = require("node:test");
async function serve(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return "http://127.0.0.1:" + server.address().port;
}
const ready = serve(require("../src/app.js"));
const send = async (path, init) => fetch((await ready) + path, { ...init, headers: { connection: "close", authorization: "hidden-header" } });`;

function createProject(tests, command = "node --test") {
  const config = `test:\n  command: ${JSON.stringify(command)}`;
  return createFolder({ "gatewright.yaml": config, "src/app.js": APP, "test/a.test.js": HEAD + tests });
}

test("records shapes and codes, keeps no value, and writes nothing into the project", async () => {
  const cwd = createProject(`describe("kilns", () => test("refuses", async () => {
    await send("/kilns/7/hidden0a1b2c3d4e5f6a7b?key=hidden-query", { method: "POST", body: '{"cone":6,"by":"hidden-body"}' });
  }));`);
  const before = readdirSync(cwd, { recursive: true });
  const traffic = await recordTraffic({ cwd });
  expect(traffic).toMatchObject({ testExitCode: 0, notices: [] });
  expect(traffic.exchanges).toMatchObject([
    {
      method: "POST",
      path: "/kilns/7/***",
      status: 409,
      test: "kilns > refuses",
      testFile: "test/a.test.js",
      query: ["key"],
      request: { properties: { cone: { types: ["integer"] } } },
      response: { properties: { owner: { types: ["string"] } } },
      codes: [{ at: "error", code: "kiln_hot" }],
    },
  ]);
  expect(JSON.stringify(traffic)).not.toContain("hidden");
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test("names concurrent tests, hooks and a spawned server's tests, and leaves out a stub", async () => {
  const cwd = createProject(`
    describe("both", { concurrency: true }, () => {
      before(() => send("/hook"));
      test("one", async () => { await send("/slow"); await send("/one"); });
      test("two", async () => { const url = (await ready) + "/two"; (await once(http.get(url, { agent: false }), "response"))[0].resume(); });
    });
    test("stub", async () => {
      await fetch(await serve(http.createServer((_, response) => response.writeHead(200, { connection: "close" }).end("{}"))));
    });
    test("spawned", async () => {
      const child = require("node:child_process").spawn(process.execPath, ["src/app.js"]);
      await (await fetch("http://127.0.0.1:" + Number((await once(child.stdout, "data"))[0]) + "/spawned")).text();
      child.kill();
    });`);
  const { exchanges, testExitCode } = await recordTraffic({ cwd });
  expect(testExitCode).toBe(0);
  expect(Object.fromEntries(exchanges.map(({ path, test, inHook }) => [path, inHook ? "hook" : test]))).toEqual({
    "/hook": "hook",
    "/slow": "both > one",
    "/one": "both > one",
    "/two": "both > two",
    "/spawned": "spawned",
  });
});

test("huge, streamed, compressed and binary bodies reach the test as they were", async () => {
  const cwd = createProject(`test("bodies", async () => {
    assert.equal((await (await send("/huge")).json()).clay.length, 2 ** 21);
    assert.deepEqual(await (await send("/zipped")).json(), { cone: 6 });
    assert.equal((await (await send("/photo")).arrayBuffer()).byteLength, 3);
    await (await send("/events")).body.cancel();
  });`);
  const { exchanges, testExitCode } = await recordTraffic({ cwd });
  expect([testExitCode, ...exchanges.map(({ response }) => response.gap ?? Object.keys(response.properties))]).toEqual([
    0,
    "the body is larger than the limit of 1 MiB",
    ["cone"],
    "the body is not JSON",
    "the body is not JSON",
  ]);
});

test.each([
  ["the environment", "node --test"],
  ["the command", "NODE_OPTIONS='--title=own' node --test"],
  ["a script", "npm test"],
])("keeps the NODE_OPTIONS of %s", async (place, command) => {
  onTestFinished(() => vi.unstubAllEnvs());
  if (place === "the environment") vi.stubEnv("NODE_OPTIONS", "--title=own");
  const cwd = createProject(
    'test("title", async () => { assert.equal(process.title, "own"); await send("/"); });',
    command,
  );
  writeFiles(cwd, {
    "package.json": place === "a script" ? '{"scripts":{"test":"NODE_OPTIONS=--title=own node --test"}}' : "{}",
  });
  expect(await recordTraffic({ cwd })).toMatchObject({ testExitCode: 0, exchanges: [{ test: "title" }] });
});

test("says why nothing was recorded, and reports a line that was cut off", async () => {
  const cwd = createProject("", `printf '{"kind":"exch' > "$GATEWRIGHT_TRAFFIC/a.jsonl"; exit 3`);
  const { notices } = await recordTraffic({ cwd });
  expect(notices.join("\n")).toMatch(
    /exit code 3[\s\S]*No exchange was recorded[\s\S]*1 of the recorded lines were cut off/,
  );
  await expect(recordTraffic({ cwd: createProject("", "no-such-runner") })).rejects.toMatchObject({
    code: "tests-not-run",
  });
  await expect(recordTraffic({ cwd: createFolder({ "gatewright.yaml": "" }) })).rejects.toMatchObject({ exitCode: 3 });
});

test("an alteration changes the status and the body of only the response that it names", async () => {
  const cwd = createProject(`test("sees", async () => {
    for (const path of ["/a", "/b"]) {
      const response = await send(path, { method: "POST", body: "{}" });
      console.log(path, response.status, await response.text());
    }
  });`);
  const alterations = ["kiln_hot", "kiln"].map((code, index) => ({
    method: "POST",
    pattern: `^/${"ab"[index]}$`,
    status: 409,
    code,
  }));
  const { result, recording } = await runRecorded(
    { command: "node test/a.test.js", cwd },
    { config: loadConfig(cwd), alterations },
  );
  expect(result.stdout).toMatch(/\/a 200 \{"altered"[\s\S]*\/b 409 \{"error":"kiln_hot"/);
  expect([...recording.altered].map(([{ path, test }, index]) => [path, test, index])).toEqual([["/a", "sees", 0]]);
});

test("where it cannot attach, the tests run as usual and a notice says why", async () => {
  const cwd = createProject('test("sends", () => send("/"));');
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("TMPDIR", `${createFolder({ "with space/file": "" })}/with space`);
  const { testExitCode, notices } = await recordTraffic({ cwd });
  expect([testExitCode, notices.join()]).toEqual([0, expect.stringMatching(/could not be attached.*has a space/)]);
});
