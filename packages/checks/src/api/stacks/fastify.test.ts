import { expect, test } from "vitest";
import { endpoint, plant, runCheck, testFixture } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const FILES = {
  "tsconfig.json": `{ // aliases
  "extends": "./tsconfig.base", }`,
  "tsconfig.base.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
  "src/app.ts": `import Fastify, { type FastifyInstance } from "fastify";
import cors from "@fastify/cors";
import { hiveRoutes, servicePlugin } from "@/plugins";
export async function build(options = {}): Promise<FastifyInstance> {
  const app = Fastify(options);
  await app.register(cors);
  await app.register(servicePlugin, { prefix: "/ignored" });
  app.register(async (api) => {
    api.register(hiveRoutes, { prefix: "/hives" });
    api.register(import("./health.js"));
  }, { prefix: "/api" });
  return app;
}`,
  "src/health.ts": `export default function health(app, _options, done) {
  app.route({ method: ["GET", "HEAD"], url: "/health", handler: async () => ({ ok: true }) });
  done();
}`,
  "src/plugins/index.ts": `export * from "./service";
export { default as hiveRoutes } from "./hives.js";`,
  "src/plugins/service.ts": `import fp from "fastify-plugin";
import createError from "@fastify/error";
const Missing = createError("hive_not_found", "No such hive", 404);
const hives = new Map();
export const servicePlugin = fp(async (app) => {
  app.decorate("hives", { find(id: string) { if (!hives.has(id)) throw new Missing(); return hives.get(id); } });
  app.get("/version", async () => "1");
});`,
  "src/plugins/hives.ts": `export default async function (app) {
  app.get<{ Params: { id: string } }>("/:id", async function (request) { return this.hives.find(request.params.id); });
  app.get("/busiest", { handler: async () => ({ name: "north" }) });
  app.post("/", { schema: { body: {} } }, async (request, reply) => {
    if (request.body.frames > 10) {
      reply.code(409);
      return { error: "hive_full" };
    }
    return reply.code(201).send({ id: 1 });
  });
}`,
};

const ENDPOINTS = [
  endpoint("GET /api/hives/{hive}", ["200", "404 hive_not_found"]),
  endpoint("GET /api/hives/busiest", ["200"]),
  endpoint("POST /api/hives", ["201", "409 hive_full"], { body: ["id: integer"] }),
  endpoint("GET /api/health", ["200"]),
  endpoint("GET /version", ["200"]),
];

const HIVES = "src/plugins/hives.ts";

testFixture(apiSourceCheck, FILES, ENDPOINTS, [
  ["a renamed route", "src/health.ts", '"/health"', '"/healthz"', "GET /api/health @ src/health.ts:2"],
  ["another method", HIVES, "app.post", "app.put", `POST /api/hives @ ${HIVES}:4`],
  ["another status of success", HIVES, ".code(201)", "", `POST /api/hives 201 @ ${HIVES}:9`],
  ["a renamed error code", HIVES, "hive_full", "full", `POST /api/hives 409 hive_full @ ${HIVES}:7`],
  [
    "another status in a decorator",
    "src/plugins/service.ts",
    "404",
    "410",
    "GET /api/hives/{hive} 404 hive_not_found @ src/plugins/service.ts:6",
  ],
  ["a dropped response field", HIVES, "{ id: 1 }", "{}", `POST /api/hives 201 body.id @ ${HIVES}:9`],
]);

test("leaves to the schema and to hooks what they may produce", async () => {
  const hook =
    'app.addHook("onRequest", async (request, reply) => { if (!request.user) reply.code(401).send({ error: "who" }); });';
  const files = plant(FILES, HIVES, "  app.post", `${hook}\n  app.post`);
  const endpoints = [endpoint("POST /api/hives", ["400 invalid", "401 who"]), endpoint("GET /api/health", ["401 who"])];
  expect((await runCheck(apiSourceCheck, files, endpoints)).outcomes).toMatchObject({
    "POST /api/hives 400 invalid": "unchecked",
    "POST /api/hives 401 who": "unchecked",
    "GET /api/health 401 who": "mismatch",
  });
});

test("takes prefixes from the folders that autoload reads", async () => {
  const files = {
    "app.js": `const path = require("node:path");
      const app = require("fastify")();
      app.register(require("@fastify/autoload"), { dir: path.join(__dirname, "routes"), options: { prefix: "/api" } });`,
    "routes/hives/index.js": `module.exports = async (app) => { app.get("/:id", async () => ({})); };`,
  };
  const { outcomes } = await runCheck(apiSourceCheck, files, [
    endpoint("GET /api/hives/{id}"),
    endpoint("GET /api/queens"),
  ]);
  expect(outcomes).toEqual({ "GET /api/hives/{id}": "passed", "GET /api/queens": "mismatch" });
});
