import { describe, expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";

const APP = 'import express from "express";\nexport const app = express();\nconst ok = (req, res) => res.json({});\n';
const check = (files, ...names) =>
  runCheck(
    apiSourceCheck,
    files,
    names.map((name) => endpoint(name.split(/ (?=\d)/)[0], name.split(/ (?=\d)/).slice(1))),
  );

describe("running out of steps", () => {
  const LIST = `[${Array.from({ length: 30 }, (_, index) => index)}]`;
  const LOOPS = `for (const a of ${LIST}) for (const b of ${LIST}) for (const c of ${LIST}) for (const d of ${LIST})`;

  test.each([
    ["a call", `import { price } from "./prices.js"; price();`],
    ["a statement", `${LOOPS} String(d);`],
  ])("in %s at start-up does not cost the routes after it", async (_title, code) => {
    const files = {
      "app.js": `${APP}${code}\napp.get("/seeds", ok);`,
      "prices.js": `export function price() { ${LOOPS} String(d); }`,
    };
    expect((await check(files, "GET /seeds")).outcomes).toEqual({ "GET /seeds": "passed" });
  });

  test("in a call that has nothing to do with routes hides no missing route", async () => {
    const files = {
      "app.js": `${APP}import { price } from "./prices.js"; price();`,
      "prices.js": `export function price() { ${LOOPS} String(d); }`,
    };
    expect((await check(files, "GET /seeds")).outcomes).toEqual({ "GET /seeds": "mismatch" });
  });

  test("in a call that registers routes is a doubt with its line", async () => {
    const code = `${APP}function mount() { ${LOOPS} String(d); app.get("/seeds", ok); }\nmount();`;
    expect((await check({ "app.js": code }, "GET /seeds")).unchecked).toEqual([
      "GET /seeds: app.js:5: mount() takes too many steps to follow",
    ]);
  });

  test("in such a call is no doubt about paths that it does not name", async () => {
    const code = `${APP}function mount() { ${LOOPS} String(d); app.get("/seeds/:id", ok); }\nmount();`;
    const { outcomes } = await check({ "app.js": code }, "GET /seeds/{id}", "GET /beds");
    expect(Object.values(outcomes)).toEqual(["unchecked", "mismatch"]);
  });

  test("in a browser's code that makes requests hides no missing route", async () => {
    const page = `"use client";\nfunction useSeeds(api) { ${LOOPS} String(d); api.post("/beds", {}); }\nuseSeeds();`;
    expect((await check({ "app.js": APP, "page.js": page }, "GET /seeds")).outcomes).toEqual({
      "GET /seeds": "mismatch",
    });
  });

  test("in a callback that uses the handler's response leaves its statuses unchecked", async () => {
    const code = `${APP}const run = (work) => work(); app.post("/seeds", (req, res) => { run(() => { ${LOOPS} String(d); res.status(201).end(); }); });`;
    expect((await check({ "app.js": code }, "POST /seeds 201")).outcomes["POST /seeds 201"]).toBe("unchecked");
  });

  test("does not stop at a long wrapper that has the response among its options", async () => {
    const code = `${APP}function send({ res }) { for (const a of ${LIST}) for (const b of ${LIST}) { String(a); String(b); } res.status(201).end(); }
      app.post("/seeds", (req, res) => send({ res }));`;
    expect((await check({ "app.js": code }, "POST /seeds 201")).outcomes["POST /seeds 201"]).toBe("passed");
  });

  test.each(["req.body", "res"])(
    "among 40 helpers that each give %s to the next three times costs only those calls",
    async (given) => {
      const helpers = Array.from(
        { length: 40 },
        (_, n) => `function h${n}(x) { if (x.locals === ${n}) throw new Error(); ${`h${n + 1}(x); `.repeat(3)}}`,
      );
      const code = `${APP}${helpers.join("\n")}\nfunction h40() {}\napp.post("/seeds", (req, res) => { h0(${given}); res.status(201).json({}); });`;
      const { outcomes } = await check({ "app.js": code }, "POST /seeds 201 409");
      expect(Object.values(outcomes)).toEqual(["passed", "passed", "unchecked"]);
    },
  );
});

test.each([
  [
    "mismatch",
    "a validator",
    'import v from "express-openapi-validator"; app.use(v.middleware({ apiSpec: "a.yaml" }));',
  ],
  [
    "unchecked",
    "a validator that has handlers",
    'import v from "express-openapi-validator"; app.use(v.middleware({ operationHandlers: "h" }));',
  ],
  ["mismatch", "a fork of a library for sockets", 'import sockets from "@kit/express-ws"; sockets(app);'],
  [
    "mismatch",
    "a socket's handler that is given the app",
    'import { chat } from "kit"; app.listen().on("upgrade", () => chat(app));',
  ],
  [
    "unchecked",
    "a start-up listener that is given the app",
    'import { db, add } from "kit"; db.once("open", () => add(app));',
  ],
  [
    "mismatch",
    "a method that only its caller prepares",
    `export function start() { const server = new Server(); server.prepare(); server.mount(); }
    class Server { web = express(); prepare() { this.login = { add: (web) => web.get("/login", ok) }; } mount() { this.web.use(ok2); this.login.add(this.web); } }
    const ok2 = (req, res, next) => next();`,
  ],
  [
    "passed",
    "the app that a library for sockets gives back",
    'import sockets from "express-ws"; sockets(app).app.get("/seeds", ok);',
  ],
  ["mismatch", "a docs generator", 'import docs from "express-jsdoc-swagger"; docs(app)({});'],
  [
    "mismatch",
    "a redirect to HTTPS",
    'app.use((req, res, next) => (req.secure ? next() : res.redirect("https://" + req.url)));',
  ],
  ["mismatch", "metrics", 'import metrics from "express-prom-bundle"; app.use(metrics());'],
  [
    "mismatch",
    "metrics that are kept across reloads",
    'import metrics from "express-prom-bundle"; app.use((globalThis.kept ??= metrics()));',
  ],
  ["mismatch", "an unknown router elsewhere", 'import { admin } from "admin-kit"; app.use("/admin", admin());'],
  ["mismatch", "a regular expression elsewhere", "app.get(/^\\/tools/, ok);"],
  ["mismatch", "a helper for tests", "export const wrap = (part) => express().use(part);"],
  ["unchecked", "a function that mounts its argument on the app", "export const add = (part) => app.use(part);"],
  [
    "passed",
    "a default version",
    'app.use((req, res, next) => { req.url = "/v1" + req.url; next(); }); app.get("/v1/seeds", ok);',
  ],
  [
    "unchecked",
    "another rewrite",
    'app.use((req, res, next) => { req.url = "/v1" + req.url.slice(3); next(); }); app.get("/v1/seeds", ok); app.use(process.env.A, express.Router().get("/seeds", ok));',
  ],
])("GET /seeds is %s with %s", async (outcome, _title, code) => {
  expect((await check({ "app.js": APP + code }, "GET /seeds")).outcomes).toEqual({ "GET /seeds": outcome });
});

test.each([
  ["mismatch", 'prefix="/graphql"'],
  ["unchecked", ""],
])("GET /seeds is %s beside a library's router with %j", async (outcome, settings) => {
  const code = `from fastapi import FastAPI\nfrom kit import QueryRouter\nFastAPI().include_router(QueryRouter(${settings}))`;
  expect((await check({ "main.py": code }, "GET /seeds")).outcomes).toEqual({ "GET /seeds": outcome });
});

test("a route is not missing while route files lie outside the backend layer", async () => {
  const files = {
    "gatewright.yaml": "layers: { backend: [worker/**] }",
    "worker/app.js": APP,
    "web/app/seeds/route.ts": "export const GET = () => new Response();",
  };
  expect((await check(files, "GET /seeds")).unchecked).toEqual([
    "GET /seeds: web/app/seeds/route.ts:1: this file seems to have routes of Next.js, and lies outside layers.backend",
  ]);
});

test.each([
  ["dependencies", "unchecked"],
  ["dev-dependencies", "mismatch"],
])("beside a Rust server among the %s, a route that is not found is %s", async (section, outcome) => {
  const files = {
    "app.js": APP,
    "kit/Cargo.toml": `[dependencies]\r\nserde = "1"\r\n[${section}]\r\naxum = "0.8"\r\n`,
  };
  expect((await check(files, "GET /seeds")).outcomes).toEqual({ "GET /seeds": outcome });
});

test("a Next.js project may lie in a folder named app", async () => {
  const files = { "app/package.json": "{}", "app/src/app/seeds/route.ts": "export const GET = () => new Response();" };
  expect((await check(files, "GET /seeds 200")).outcomes).toEqual({
    "GET /seeds": "passed",
    "GET /seeds 200": "passed",
  });
});

test("a handler that runs inside an AsyncLocalStorage is followed", async () => {
  const code =
    'import { AsyncLocalStorage } from "node:async_hooks"; const store = new AsyncLocalStorage(); export const GET = (request) => store.run(request, () => Response.json({}));';
  expect((await check({ "app/seeds/route.ts": code }, "GET /seeds 200")).outcomes["GET /seeds 200"]).toBe("passed");
});

test.each([
  ["a response", (status) => `return Response.json({ error: "a" }, { status: ${status} })`, "answer(error.kind)"],
  ["a status", (status) => `return ${status}`, "Response.json({}, { status: answer(error.kind) })"],
])(
  "a shared switch that gives %s for each kind of error proves only the kinds that are thrown",
  async (_, give, use) => {
    const cases = [400, 401, 403, 404, 409].map((status) => `case "e${status}": ${give(status)};`).join(" ");
    const code = `import { load } from "store"; function answer(kind) { switch (kind) { ${cases} } }
    export async function GET() { try { if (await load()) throw { kind: "e404" }; return Response.json({}); } catch (error) { return ${use}; } }`;
    const { outcomes } = await check({ "app/seeds/route.ts": code }, "GET /seeds 404 409");
    expect(Object.values(outcomes)).toEqual(["passed", "passed", "unchecked"]);
  },
);

test("a status that a test has ruled out is not taken for the default", async () => {
  const code = `const sow = (request) => (request.url ? { id: 1 } : { status: 409 });
    export const POST = (request) => { const sown = sow(request);
      return "status" in sown ? Response.json({}, { status: sown.status }) : Response.json(sown, { status: 201 }); };`;
  const { outcomes } = await check({ "app/seeds/route.ts": code }, "POST /seeds 200 201 409");
  expect(Object.values(outcomes)).toEqual(["passed", "unchecked", "passed", "passed"]);
});

test.each([
  ['"/api/v" + process.env.VERSION', "passed"],
  ['"/api/v1/" + process.env.AREA', "unchecked"],
])("with api.prefix set, a route below %s is %s", async (base, outcome) => {
  const files = {
    "gatewright.yaml": "api: { prefix: /api/v1 }",
    "app.js": `${APP}app.use(${base}, express.Router().get("/seeds", ok));`,
  };
  expect((await check(files, "GET /api/v1/seeds")).outcomes).toEqual({ "GET /api/v1/seeds": outcome });
});

describe("Express, by its version", () => {
  const withVersion = (version, code, more = "") => ({
    "package.json": `{ "dependencies": { "express": "^${version}.1.0"${more} } }`,
    "app.js": `${APP}import fail from "http-errors"; import wrap from "express-async-handler";\n${code}`,
  });
  const THROWS = "async (req, res) => { if (req.query.a) throw fail(404); res.end(); }";

  test.each([
    [4, THROWS, "mismatch"],
    [5, THROWS, "passed"],
    [4, THROWS.replace("async ", ""), "passed"],
    [4, `wrap(${THROWS})`, "passed"],
    [4, `(req, res, next) => (${THROWS})(req, res).catch(next)`, "passed"],
    [4, "async (req, res, next) => next(fail(404))", "passed"],
    [4, THROWS, "passed", ', "express-async-errors": "3"'],
  ])("in %i, the 404 of %s is %s", async (version, handler, outcome, more = "") => {
    const { outcomes } = await check(withVersion(version, `app.get("/seeds", ${handler});`, more), "GET /seeds 404");
    expect(outcomes["GET /seeds 404"]).toBe(outcome);
  });

  test.each([
    [4, "/seeds/:id?", "passed"],
    [5, "/seeds/:id?", "mismatch"],
    [5, "/seeds/:id([0-9]+)", "mismatch"],
    [5, "/seeds{/:id}", "passed"],
    [4, "/seeds{/:id}", "mismatch"],
  ])("in %i, the path %s is %s", async (version, path, outcome) => {
    const { outcomes } = await check(withVersion(version, `app.get("${path}", ok);`), "GET /seeds/{id}");
    expect(outcomes["GET /seeds/{id}"]).toBe(outcome);
  });
});

test("a Hono app in a Next.js route file has the routes whose methods the file exports, and no others", async () => {
  const code = `import { Hono } from "hono"; import { handle } from "hono/vercel";
    const app = new Hono().basePath("/api").get("/seeds", (c) => c.json([])).put("/seeds", (c) => c.json([]));
    export const GET = handle(app);`;
  const files = { "app/api/[[...all]]/route.ts": code };
  expect((await check(files, "GET /api/seeds", "PUT /api/seeds", "GET /api/beds")).outcomes).toEqual({
    "GET /api/seeds": "passed",
    "PUT /api/seeds": "unchecked",
    "GET /api/beds": "mismatch",
  });
});
