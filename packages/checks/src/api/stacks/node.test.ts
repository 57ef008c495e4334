import { expect, test } from "vitest";
import { endpoint, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const APP = 'import express from "express";\nexport const app = express();\nconst ok = (req, res) => res.json({});\n';
const LOST = "const lost = (req, res) => res.sendStatus(404);";
const NEW = 'app.get("/seeds/new", ok);';

test.each([
  ["unchecked", "HEAD /seeds/new", "a GET route", NEW],
  ["unchecked", "OPTIONS /seeds/new", "a GET route", NEW],
  ["mismatch", "HEAD /seeds/new", "only a POST route", 'app.post("/seeds/new", ok);'],
  ["unchecked", "GET /Seeds/new", "a route in another letter case", NEW],
  ["unchecked", "GET /seeds/new 304", "no code for caching", NEW],
  ["mismatch", "GET /seeds/new", "the 404 handler before it", `${LOST} app.use(lost); ${NEW}`],
  ["passed", "GET /seeds/new", "the 404 handler after it", `${LOST} ${NEW} app.use(lost);`],
  ["passed", "GET /seeds/new", "the 404 handler of another path", `${LOST} app.use("/tools", lost); ${NEW}`],
  [
    "passed",
    "GET /seeds/new",
    "a 404 handler behind a flag",
    `${LOST} app.use(process.env.OFF ? lost : (q, r, next) => next()); ${NEW}`,
  ],
  [
    "passed",
    "GET /seeds/new",
    "an earlier route whose middleware skips it",
    `app.get("/seeds/:id", (q, r, next) => next(q.params.id > 0 ? undefined : "route"), ok); ${NEW}`,
  ],
  [
    "mismatch",
    "GET /seeds/new",
    "an earlier route whose middleware goes on",
    `app.get("/seeds/:id", (q, r, next) => next(), ok); ${NEW}`,
  ],
  ["passed", "GET /seeds/new", "an earlier expression that leaves it out", `app.get(/^(?!\\/seeds).*/, ok); ${NEW}`],
  ["mismatch", "GET /seeds/new", "only a catch-all expression", "app.get(/.*/, ok);"],
  ["mismatch", "GET /seeds/new", "an expression for other paths", "app.get(/^\\/tools\\/(\\d+)$/, ok);"],
  ["unchecked", "GET /seeds/new", "an expression that may be it", "app.get(/^\\/seeds\\/(\\w+)$/, ok);"],
  [
    "unchecked",
    "GET /seeds/new 201",
    "a status that middleware sets",
    'app.get("/seeds/new", (q, res, next) => { res.status(201); next(); }, ok);',
  ],
  [
    "passed",
    "GET /seeds/new 409",
    "a test of a key that a loop may set",
    'app.get("/seeds/new", (req, res) => { const o = { a: "" }; for (const k of req.body) o[k] = "x"; res.sendStatus(o.a ? 409 : 200); });',
  ],
])("%s: %s with %s", async (outcome, field, _title, code) => {
  const [method, path, ...responses] = field.split(" ");
  const { outcomes } = await runCheck(apiSourceCheck, { "app.js": APP + code }, [
    endpoint(`${method} ${path}`, responses),
  ]);
  expect(outcomes[field]).toBe(outcome);
});

test("api.prefix stands for a prefix from the environment", async () => {
  const files = { "app.js": `${APP}app.use(process.env.BASE, express.Router().get("/seeds", ok));` };
  const judge = async (more) =>
    (await runCheck(apiSourceCheck, { ...files, ...more }, [endpoint("GET /api/seeds")])).outcomes["GET /api/seeds"];
  expect(await judge({})).toBe("unchecked");
  expect(await judge({ "gatewright.yaml": "api:\n  prefix: /api\n" })).toBe("passed");
});

test.each([
  ["module-alias", "@routes/seeds", { "package.json": '{ "_moduleAliases": { "@routes": "src/routes" } }' }],
  ["a bundler's alias for src", "~/routes/seeds", {}],
])("follows an import through %s", async (_title, source, more) => {
  const files = {
    "src/app.js": `${APP}app.use("/seeds", require("${source}"));`,
    "src/routes/seeds.js": 'module.exports = require("express").Router().get("/", (req, res) => res.json([]));',
    ...more,
  };
  expect((await runCheck(apiSourceCheck, files, [endpoint("GET /seeds")])).outcomes).toEqual({
    "GET /seeds": "passed",
  });
});

// An app that fastify-cli starts never calls `fastify()`.
testFixture(
  apiSourceCheck,
  {
    "package.json": '{ "scripts": { "start": "tsc && fastify start -l info --prefix /api dist/app.js" } }',
    "src/app.ts": `import { join } from "node:path";
import autoload from "@fastify/autoload";
export default async function app(fastify, options) {
  void fastify.register(autoload, { dir: join(__dirname, "routes") });
}`,
    "src/routes/seeds/index.ts": `export default async function seeds(fastify) {
  fastify.post("/", async (request, reply) => {
    if (request.body.isKnown) return reply.conflict("seed_known");
    return reply.code(201).send({});
  });
}`,
  },
  [endpoint("POST /api/seeds", ["201", "409 seed_known"])],
  [
    ["a changed method", "src/routes/seeds/index.ts", ".post", ".put", "POST /api/seeds @ src/routes/seeds/index.ts:2"],
    [
      "another error",
      "src/routes/seeds/index.ts",
      ".conflict",
      ".gone",
      "POST /api/seeds 409 seed_known @ src/routes/seeds/index.ts:3",
    ],
  ],
);
