// The real frameworks are the oracle for what is read from their source. Each app prints what it really does.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { listRoutes } from "@gatewright/routes";
import { expect, test } from "vitest";
import { REPO_ROOT } from "../support/cli.js";
import { createFolder } from "../support/project.js";

const MODULES = `${REPO_ROOT}.tools/node-frameworks/node_modules`;

/** Asks a server on loopback for each route that was read, and for `others`. One that never answers gives 0. */
const ASK = `const [requests, app] = [JSON.parse(process.argv[2]), require("../app.js")];
process.on("unhandledRejection", () => {});
(async () => {
  await app.ready?.();
  const server = require("node:http").createServer(app.routing ?? app.callback?.() ?? app).listen(0, "127.0.0.1");
  await new Promise((done) => server.on("listening", done));
  const ask = ([method, path]) => fetch("http://127.0.0.1:" + server.address().port + path, { method, signal: AbortSignal.timeout(3000) });
  console.log(JSON.stringify(await Promise.all(requests.map((one) => ask(one).then(({ status }) => status, () => 0)))));
  process.exit();
})();`;

async function compare(files, { others = [], prepare = "" } = {}) {
  const cwd = createFolder({ ...files, "test/ask.js": prepare + ASK });
  const { routes } = await listRoutes({ cwd });
  symlinkSync(MODULES, join(cwd, "node_modules"));
  const requests = [
    ...routes.map(({ method, path }) => [method, path.replace(/\{\w+\}/g, "7")]),
    ...others.map((path) => ["GET", path]),
  ];
  const statuses = JSON.parse(
    execFileSync(process.execPath, ["test/ask.js", JSON.stringify(requests)], { cwd, encoding: "utf8", stdio: "pipe" }),
  );
  const read = routes.map(({ responses }) => responses.map(({ status }) => status).join() || "0");
  expect(statuses.map(String)).toEqual([...read, ...others.map(() => "404")]);
  return routes.map(({ method, path }) => `${method} ${path}`);
}

test("Koa: prefixes, nested routers, and what a context ends up sending", async () => {
  const routes = await compare(
    {
      "app.js": `const Koa = require("koa"); const Router = require("@koa/router");
        const beds = new Router({ prefix: "/beds" });
        beds.get("/", (ctx) => { ctx.body = []; });
        beds.post("/", (ctx) => { ctx.body = {}; ctx.status = 201; });
        beds.get("bed", "/:id", (ctx) => ctx.throw(410));
        beds.del("/:id", (ctx) => { ctx.body = null; });
        beds.put("/:id", (ctx) => { ctx.status = 202; ctx.body = {}; });
        new Router().get("/unmounted", (ctx) => { ctx.body = {}; });
        const api = new Router().use("/v1", beds.routes());
        api.prefix("/api");
        module.exports = new Koa().use(api.routes());`,
    },
    { others: ["/v1/beds", "/api/beds", "/unmounted"] },
  );
  expect(routes).toHaveLength(5);
});

test("@fastify/autoload: folders, autoPrefix, autoConfig, prefixOverride and route objects", async () => {
  const plugin = (more = "") => `module.exports = async (app) => { app.get("/", async () => ({})); }; ${more}`;
  const routes = await compare(
    {
      "app.js": `module.exports = require("fastify")().register(require("@fastify/autoload"),
        { dir: require("node:path").join(__dirname, "routes"), routeParams: true, options: { prefix: "/api" } });`,
      "routes/beds/index.js": plugin(),
      "routes/beds/_id/index.js": plugin(),
      "routes/kilns/index.js": plugin('module.exports.autoPrefix = "/ovens";'),
      "routes/tools/index.js": plugin('module.exports.prefixOverride = "/shed";'),
      "routes/seeds/index.js": plugin('module.exports.autoConfig = { prefix: "/ignored" };'),
      "routes/off/index.js": plugin("module.exports.autoload = false;"),
      "routes/clay.js":
        'module.exports = { method: "POST", url: "/clay", handler: async (_, reply) => reply.code(201).send({}) };',
    },
    { others: ["/api/kilns", "/api/kilns/ovens", "/api/tools", "/api/off"] },
  );
  expect(routes).toHaveLength(6);
});

test.each([
  [4, "/beds/:id([0-9]+)"],
  [5, "/beds{/:id}"],
])("Express %i: its path syntax, and what becomes of a rejection", async (major, path) => {
  const prepare =
    major === 4 ? 'require.cache[require.resolve("express")] = { loaded: true, exports: require("express4") };\n' : "";
  const files = {
    "package.json": `{ "dependencies": { "express": "^${major}.0.0" } }`,
    "app.js": `const app = (module.exports = require("express")());
      const gone = () => Object.assign(new Error(), { status: 410 });
      app.get("${path}", (req, res) => res.sendStatus(202));
      app.get("/thrown", () => { throw gone(); });
      app.get("/rejected", async () => { throw gone(); });
      app.get("/passed", async (req, res, next) => next(gone()));`,
  };
  expect(await compare(files, { prepare })).toHaveLength(major === 4 ? 4 : 5);
});
