// What the probed app can reach. Its database is SQLite, which starts at once.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createFolder, git, readFile, writeFiles } from "../../../../../test/support/project.js";
import { HAS_SANDBOX } from "../../../../../test/support/sandbox.js";
import { createInput } from "../../database/test-support/harness.js";
import { checkRunningApi } from "../check-running-api.js";

const READ_OURS = "fs.readFileSync(process.env.DATABASE_FILE)";
const DELETE_PEG = {
  method: "DELETE",
  path: "/pegs/{id}",
  request: [],
  responses: [{ status: 204, error: null, description: "", fields: [] }],
  notes: "",
};

/** The app writes what it is given to a folder of the test's, and notes each write that it is sent. */
function createApp({
  onStart = "",
  onRead = "",
  onWrite = "",
  api = "",
  files = {},
  status = 204,
  endpoint = DELETE_PEG,
}) {
  const notes = createFolder();
  const server = `const fs = require("node:fs"); ${onStart};
    fs.writeFileSync("${notes}/given", JSON.stringify({ env: process.env, files: fs.readdirSync(".") }));
    require("node:http").createServer((request, response) => {
      if (request.method === "GET") { ${onRead}; return response.writeHead(404).end(); }
      ${onWrite};
      for (const file of ["${notes}/written", "pegs.json"]) fs.writeFileSync(file, "[]");
      response.writeHead(${status}).end(JSON.stringify({ error: request.headers.authorization?.slice(7) }));
    }).listen(process.env.PORT, "127.0.0.1");`;
  const config = `sandbox: { use: if-possible, allow: [${notes}] }\ndatabase: { dialect: sqlite }\napi:\n  start: node server.cjs\n  ${api}`;
  const own = {
    "gatewright.yaml": config,
    "server.cjs": server,
    "migrations/1.sql": "CREATE TABLE pegs (id integer);",
  };
  const input = createInput({ ...own, "pegs.json": "[1]", ...files }, { endpoints: [endpoint], tables: [] });
  const probe = async () => {
    const points = await checkRunningApi(input);
    return { points, ...JSON.parse(readFile(notes, "given")), wasWritten: existsSync(join(notes, "written")) };
  };
  return { root: input.root, notes, probe };
}

test("the app gets api.env and our database, and none of the user's stores, env files or data", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ["REDIS_URL", "MONGODB_URI", "MAIL_KEY", "SQLITE_PATH"]) vi.stubEnv(name, "real");
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the setting's own notation
  const api = 'env: { STORE: "${DATABASE_FILE}", WORKERS: 2 }';
  const app = createApp({ onRead: READ_OURS, api, files: { ".env": "A=1", "dev.sqlite": "" } });
  const { env, files, points } = await app.probe();
  expect(Object.values(env)).not.toContain("real");
  expect(env).toMatchObject({ STORE: env.DATABASE_FILE, SQLITE_PATH: env.DATABASE_FILE, WORKERS: "2" });
  expect(files).toEqual(["gatewright.yaml", "migrations", "pegs.json", "server.cjs"]);
  expect(points.map(({ outcome }) => outcome)).toEqual(["passed", "passed"]);
  expect(readFile(app.root, "pegs.json")).toBe("[1]");
});

test("a tracked env file that is loaded over the environment leads to no real store", async () => {
  const load = 'Object.assign(process.env, require("node:util").parseEnv(fs.readFileSync("api/.env", "utf8")))';
  const app = createApp({ onStart: load });
  writeFiles(app.root, { "api/.env": "DATABASE_URL=file:/real.db\nREDIS_URL=redis://real.invalid/1\nMODE=dev" });
  git(app.root, "init", "--quiet");
  git(app.root, "add", "--all");
  const { env } = await app.probe();
  const safe = { DATABASE_URL: `file:${env.DATABASE_FILE}`, REDIS_URL: "redis://no-database.invalid/1" };
  expect(env).toMatchObject({ ...safe, MODE: "dev" });
});

test("nothing is written while only the seed, or a tool before the start, has used our database", async () => {
  const app = createApp({ onStart: READ_OURS, api: `seed: node -e "${READ_OURS}"` });
  const { points, wasWritten } = await app.probe();
  expect(wasWritten).toBe(false);
  for (const { reason } of points) expect(reason).toContain("not seen to use the throwaway database");
});

test.runIf(HAS_SANDBOX)("neither the app nor its seed reaches a store whose address is in the code", async () => {
  let visits = 0;
  const store = createServer((socket) => {
    visits += 1;
    socket.destroy();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => store.close());
  await once(store, "listening");
  const { port } = store.address();
  const data = createFolder({ "real.db": "rows" });
  const reach = `require("node:net").connect(${port}, "127.0.0.1").on("error", () => {});
    require("node:fs").writeFile("${data}/real.db", "", () => {})`;
  const app = { onStart: reach, onRead: READ_OURS, files: { "seed.cjs": reach } };
  const { wasWritten } = await createApp({ ...app, api: "seed: node seed.cjs" }).probe();
  expect([wasWritten, visits, readFile(data, "real.db")]).toEqual([true, 0, "rows"]);
  await createApp({ ...app, api: `env: { CACHE_URL: "redis://127.0.0.1:${port}" }` }).probe();
  expect(visits).toBe(1);
});

test.runIf(HAS_SANDBOX)("an answer that fails on a file outside the copy is no mismatch", async () => {
  const onWrite = `try { fs.writeFileSync("${createFolder()}/pegs", "") } catch ({ message }) { return response.writeHead(500).end(message) }`;
  const { points } = await createApp({ onRead: READ_OURS, onWrite }).probe();
  expect(points.at(-1)).toMatchObject({ outcome: "unchecked", reason: expect.stringContaining("sandbox.allow") });
});

test("no point holds the seed's credentials, even if the app echoes them", async () => {
  const files = { "seed.json": '{ "headers": { "authorization": "Bearer made-up-9876", "x-pass": "k9z" } }' };
  const { points } = await createApp({ onRead: READ_OURS, api: "seed: cat seed.json", files, status: 200 }).probe();
  expect(points.find(({ outcome }) => outcome === "mismatch").reproduce).toContain('"$SEED_AUTHORIZATION"');
  expect(JSON.stringify(points)).not.toMatch(/made-up|k9z/);
});

test("nor a short one in a curl line's path or body", async () => {
  const seed = { params: { token: "t7" }, data: { password: "changeme", owner: { secret: 4242 } } };
  const request = ["password", "owner"].map((name) => ({ name, type: "", required: true, constraints: "" }));
  const endpoint = { ...DELETE_PEG, method: "PUT", path: "/pegs/{token}", request };
  const files = { "seed.json": JSON.stringify(seed) };
  const { points } = await createApp({
    onRead: READ_OURS,
    api: "seed: cat seed.json",
    files,
    status: 200,
    endpoint,
  }).probe();
  const lines = points.map(({ reproduce }) => reproduce).join();
  expect(lines).toContain('"password":"***"');
  expect(lines).not.toMatch(/t7|changeme|4242/);
});
