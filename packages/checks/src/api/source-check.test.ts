import { describe, expect, test } from "vitest";
import { createRepo } from "../../../../test/support/project.js";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";

const APP = 'import express from "express";\nexport const app = express();\nconst ok = (req, res) => res.json({});\n';
const judge = async (code, name, response, more = {}) => {
  const { outcomes } = await runCheck(apiSourceCheck, { "app.js": APP + code, ...more }, [
    endpoint(name, response ? [response] : []),
  ]);
  return outcomes[response ? `${name} ${response}` : name];
};

describe("GET /seeds/{id}", () => {
  test.each([
    [
      "passed",
      "a table of routes",
      'for (const { method, path } of [{ method: "GET", path: "/seeds/:a" }]) app[method.toLowerCase()](path, ok);',
    ],
    [
      "passed",
      "a map of routers",
      'const r = express.Router().get("/:a", ok); Object.entries({ seeds: r }).forEach(([k, v]) => app.use("/" + k, v));',
    ],
    ["passed", "a list of paths", 'app.get(["/a", "/seeds/:a"], ok);'],
    ["passed", "an optional parameter", 'app.get("/seeds/:a?", ok);'],
    ["passed", "an optional group", 'app.get("/seeds{/:a}", ok);'],
    ["passed", "a prefix with a default", 'app.use(process.env.BASE ?? "/seeds", express.Router().get("/:a", ok));'],
    [
      "passed",
      "a class that holds its router",
      'class R { router = express.Router(); constructor() { this.init(); } init() { this.router.get("/:a", ok); } } app.use("/seeds", new R().router);',
    ],
    [
      "passed",
      "an earlier route that passes on",
      'app.get("/*", (req, res, next) => next()); app.get("/seeds/:a", ok);',
    ],
    [
      "passed",
      "an earlier catch-all under a condition",
      'if (process.env.CLOSED) app.all("*", ok); app.get("/seeds/:a", ok);',
    ],
    ["mismatch", "an earlier catch-all in a table", 'for (const path of ["/:a/:b", "/seeds/:a"]) app.get(path, ok);'],
    ["unchecked", "a second app that nothing serves", 'app.listen(1); express().get("/seeds/:a", ok);'],
    ["mismatch", "an earlier catch-all", 'app.get("*", ok); app.get("/seeds/:a", ok);'],
    ["mismatch", "only a catch-all", 'app.get("*", (req, res) => res.sendFile("index.html"));'],
    ["mismatch", "only a guard", 'app.all("/seeds/:a", (req, res, next) => next());'],
    ["mismatch", "an app without routes", ""],
    ["mismatch", "a string that looks like a route", "const doc = 'app.get(\"/seeds/:a\", ok)';"],
    [
      "mismatch",
      "a client's call",
      'import axios from "axios"; axios.get("/seeds/:a", { timeout: 1 }); export const f = (api) => api.get("/seeds/:a", {});',
    ],
    ["mismatch", "a computed path elsewhere", 'app.get("/tools/" + process.env.X, ok);'],
    ["mismatch", "a computed path under another method", "app.post(process.env.X, ok);"],
    ["unchecked", "a computed path", "app.get(process.env.X, ok);"],
    ["unchecked", "a regular expression", "app.get(/seeds/, ok);"],
    ["unchecked", "an unknown prefix", 'app.use(process.env.BASE, express.Router().get("/:a", ok));'],
    [
      "unchecked",
      "routers loaded from a folder",
      'import fs from "fs"; for (const f of fs.readdirSync("r")) app.use("/" + f, (await import("./r/" + f)).default);',
    ],
    ["unchecked", "a router from a missing file", 'import seeds from "./generated.js"; app.use("/seeds", seeds);'],
    ["unchecked", "a router from a package", 'import { crud } from "crud-kit"; app.use("/seeds", crud());'],
    ["unchecked", "an app given to a package", 'import { mount } from "crud-kit"; mount(app);'],
    [
      "unchecked",
      "a registration that nothing calls",
      'export function register(router) { router.get("/seeds/:a", ok); }',
    ],
    ["unchecked", "a middleware that serves the path", 'app.use("/seeds", ok);'],
    [
      "unchecked",
      "a router that a middleware calls",
      'const r = express.Router().get("/seeds/:a", ok); app.use((req, res, next) => r(req, res, next));',
    ],
    ["unchecked", "a syntax error", "app.get(;"],
  ])("is %s with %s", async (outcome, _title, code) => {
    expect(await judge(code, "GET /seeds/{id}")).toBe(outcome);
  });

  test("is unchecked in a project of another framework", async () => {
    const { unchecked } = await runCheck(apiSourceCheck, { "config/routes.rb": "resources :seeds" }, [
      endpoint("GET /seeds/{id}"),
    ]);
    expect(unchecked).toEqual([expect.stringContaining("no route of a supported framework")]);
  });
});

describe("409 sown", () => {
  const REFUSE = 'res.status(409).json({ error: "sown" })';
  const post = (body) => `app.post("/seeds", async (req, res, next) => { ${body}; res.json({}); });`;

  test.each([
    [
      "passed",
      "a helper",
      `const refuse = (r, s, error) => r.status(s).send({ error }); ${post('if (req.body.a) return refuse(res, 409, "sown")')}`,
    ],
    [
      "passed",
      "a result that names it",
      `const sow = (a) => (a ? { error: "sown" } : {}); ${post("const r = sow(req.body.a); if (r.error) return res.status(409).json({ error: r.error })")}`,
    ],
    [
      "passed",
      "a flag that another request sets",
      `let sown = false; ${post(`if (sown) return ${REFUSE}; sown = true`)}`,
    ],
    [
      "passed",
      "state that another request sets",
      `const bed = { state: "bare" }; ${post(`if (bed.state === "sown") return ${REFUSE}; bed.state = "sown"`)}`,
    ],
    [
      "passed",
      "a list that another request fills",
      `const beds = []; ${post(`for (const bed of beds) if (bed.sown) return ${REFUSE}`)}`,
    ],
    [
      "passed",
      "a list of problems",
      post(
        `const found = {}; for (const k of req.body.a) found[k] = 1; if (Object.keys(found).length) return ${REFUSE}`,
      ),
    ],
    ["passed", "a callback", `import db from "sqlite3"; ${post(`db.run("", (error) => { if (error) ${REFUSE}; })`)}`],
    [
      "passed",
      "a flag that a callback may set",
      `import job from "jobs"; ${post(`let bad; bad = false; job({ on: { fail() { bad = true; } } }); if (bad) return ${REFUSE}`)}`,
    ],
    [
      "passed",
      "a flag that a failure leaves set",
      `import job from "jobs"; ${post(`let bad; try { bad = true; job(); bad = false; } catch {} if (bad) return ${REFUSE}`)}`,
    ],
    ["passed", "a switch", post(`switch (req.body.a) { case 1: case 2: return ${REFUSE}; default: break; }`)],
    [
      "passed",
      "a library's wrapper",
      `import wrap from "some-wrapper"; app.post("/seeds", wrap((req, res) => ${REFUSE}));`,
    ],
    ["mismatch", "another route's answer", `app.post("/beds", (req, res) => ${REFUSE}); ${post("")}`],
    ["mismatch", "a helper that is not called", `const refuse = (res) => ${REFUSE}; ${post("")}`],
    ["mismatch", "code after a return", post(`return res.end(); ${REFUSE}`)],
    [
      "mismatch",
      "status and code in different answers",
      post(
        'if (req.body.a) return res.status(409).json({ error: "dry" }); if (req.body.b) return res.status(400).json({ error: "sown" })',
      ),
    ],
    ["mismatch", "middleware that comes later", `${post("")} app.use((req, res) => ${REFUSE});`],
    ["mismatch", "middleware on another path", `app.use("/beds", (req, res) => ${REFUSE}); ${post("")}`],
    [
      "mismatch",
      "middleware that gives another error",
      `app.use((req, res, next) => (req.user ? next() : res.sendStatus(401))); ${post("")}`,
    ],
    [
      "unchecked",
      "middleware that gives it",
      `app.use((req, res, next) => (req.body.a ? next() : ${REFUSE})); ${post("")}`,
    ],
    ["unchecked", "middleware from a package", `import once from "only-once"; app.use(once()); ${post("")}`],
    ["unchecked", "a request that is passed on", post("if (req.body.a) return next()")],
    ["unchecked", "a computed status", post('if (req.body.a) return res.status(req.body.a).json({ error: "sown" })')],
    ["unchecked", "a computed code", post("if (req.body.a) return res.status(409).json({ error: req.body.a })")],
    ["unchecked", "a response given away", `import { reply } from "replies"; ${post("reply(res)")}`],
    ["unchecked", "a handler that cannot be found", 'import { sow } from "./gone.js"; app.post("/seeds", sow);'],
  ])("is %s with %s", async (outcome, _title, code) => {
    expect(await judge(code, "POST /seeds", "409 sown")).toBe(outcome);
  });

  test.each([
    ["unchecked", "crop"],
    ["mismatch", "width"],
  ])("without its code is %s when the handler reads the %s of a model that a query gives", async (outcome, key) => {
    const model = `import { Model } from "sequelize"; import fail from "http-errors";
      class Bed extends Model { get crop() { if (this.sown) throw fail(409); } }`;
    expect(await judge(model + post(`(await Bed.findByPk(1)).${key}`), "POST /seeds", "409")).toBe(outcome);
  });
});

test("does not take a parameter's route for a literal one, unless it tests for the word", async () => {
  expect(await judge('app.get("/seeds/:a", ok);', "GET /seeds/rare")).toBe("mismatch");
  expect(await judge('app.get("/seeds/:a", (req, res) => res.json(req.params.a === "rare"));', "GET /seeds/rare")).toBe(
    "unchecked",
  );
});

test("is held back by a file that does not parse only if the file may bear on the point", async () => {
  const broken = { "sums.js": "export const add = (;" };
  expect(await judge("", "GET /seeds", null, broken)).toBe("mismatch");
  expect(await judge('import { add } from "./sums.js"; app.get("/seeds", add);', "GET /seeds", "200", broken)).toBe(
    "unchecked",
  );
});

test("takes a prefix from the configuration, whether or not the source shows it", async () => {
  const config = { "gatewright.yaml": "api:\n  prefix: /api\n" };
  expect(await judge('app.get("/seeds", ok);', "GET /api/seeds", null, config)).toBe("passed");
  expect(await judge('app.get("/api/seeds", ok);', "GET /api/seeds", null, config)).toBe("passed");
});

test("counts no route in tests, dependencies, build output, ignored files or other layers", async () => {
  const route = `${APP}app.get("/seeds", ok);`;
  const others = [
    "src/a.test.js",
    "test/a.js",
    "src/__mocks__/a.js",
    "node_modules/a/a.js",
    "dist/a.js",
    "src/made.js",
    "checks/a.js",
    "web/mock.js",
  ];
  const files = {
    ".gitignore": "made.js\n",
    "gatewright.yaml": 'layers:\n  tests: ["checks/**"]\n  backend: ["**", "!web/**"]\n',
    "src/app.js": APP,
    ...Object.fromEntries(others.map((file) => [file, route])),
  };
  const endpoints = [endpoint("GET /seeds")];
  expect((await runCheck(apiSourceCheck, files, endpoints, createRepo)).mismatches).toEqual([
    "GET /seeds @ src/app.js:2",
  ]);
  expect(
    (await runCheck(apiSourceCheck, { ...files, "src/build/a.js": route }, endpoints, createRepo)).mismatches,
  ).toEqual([]);
});

test("ends on cycles of imports, exports, mounts and calls", async () => {
  const files = {
    "a.js":
      'export * from "./b.js"; export { loop } from "./b.js"; export const ping = (n) => ping(n) + ping(n) + ping(n);',
    "b.js": 'export * from "./a.js"; export { loop } from "./a.js";',
  };
  const code =
    'import { ping } from "./b.js"; const r = express.Router(); r.use("/r", r); app.use("/r", r); app.get("/seeds", (req, res) => res.json(ping(req.body)));';
  expect(await judge(code, "GET /seeds", "200", files)).toBe("passed");
  expect(await judge('import { loop } from "./b.js"; app.use(loop);', "GET /seeds", null, files)).toBe("unchecked");
});
