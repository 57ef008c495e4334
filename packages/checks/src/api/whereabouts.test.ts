// Endpoints that are served from somewhere unusual, and look-alikes that serve nothing.
import { expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";

const express = (code) => `const express = require("express"), app = express(), ok = (q, r) => r.json({}); ${code}`;
const EMPTY = { "src/app.js": express("app.listen();") };
const STUB = express('app.get("/api/seeds", ok).listen();');
const fastify = (code) => ({ "app.js": `import Fastify from "fastify"; import fp from "fastify-plugin"; ${code}` });
const nest = (controller, setup = "") => ({
  "main.ts": `import { NestFactory } from "@nestjs/core"; import { Controller, Module } from "@nestjs/common";
    import { Cron } from "@nestjs/schedule"; import { Crud, TypedGet } from "route-kit";
    ${controller}
    @Module({ controllers: [Seeds] }) class App {}
    NestFactory.create(App).then((app) => { ${setup} });`,
});
const flask = (wrapper) => ({
  "app.py": `from flask import Flask
from werkzeug.middleware import dispatcher, proxy_fix
app = Flask(__name__)
@app.get("/seeds")
def seeds(): return []
app.wsgi_app = ${wrapper}\n`,
});

test.each([
  ["unchecked", "a Django app beside it", { ...EMPTY, "api/urls.py": "urlpatterns = []" }],
  ["unchecked", "a Phoenix app beside it", { ...EMPTY, "api/lib/router.ex": "use Phoenix.Router" }],
  [
    "unchecked",
    "a Django app outside the layer",
    { ...EMPTY, "api/urls.py": "urlpatterns = []", "gatewright.yaml": "layers: { backend: [src] }" },
  ],
  ["mismatch", "a stub among the tests", { ...EMPTY, "src/tests/stub.js": STUB }],
  ["mismatch", "a mock server", { ...EMPTY, "mock/server.js": STUB }],
  [
    "unchecked",
    "a middleware that rewrites the URL",
    { "app.js": express('app.use((q, r, next) => { q.url = q.url.slice(4); next(); }).get("/seeds", ok);') },
  ],
  [
    "unchecked",
    "a cloud function",
    { "app.js": express('exports.api = require("firebase-functions").https.onRequest(app.get("/seeds", ok));') },
  ],
  ["unchecked", "rewriteUrl", fastify('Fastify({ rewriteUrl }).get("/seeds", () => []);')],
  [
    "passed",
    "an encapsulated plugin",
    fastify('Fastify().register(fp((f) => f.get("/seeds", () => []), { encapsulate: true }), { prefix: "/api" });'),
  ],
  ["unchecked", "a package's route decorator", nest('@Controller("api") class Seeds { @TypedGet("seeds") all() {} }')],
  ["unchecked", "generated routes", nest('@Crud({}) @Controller("api/seeds") class Seeds {}')],
  ["mismatch", "a decorator of Nest's own", nest('@Controller("api") class Seeds { @Cron("0 * * * *") all() {} }')],
  ["unchecked", "a router mounted on Nest", nest("@Controller() class Seeds {}", 'app.use("/api", legacy);')],
  ["unchecked", "a WSGI dispatcher", flask('dispatcher.DispatcherMiddleware(None, {"/api": app.wsgi_app})')],
  ["mismatch", "ProxyFix", flask("proxy_fix.ProxyFix(app.wsgi_app)")],
  [
    "passed",
    "a Go package that enlists itself",
    {
      "go.mod": "module shed\ngo 1.22\n",
      "main.go": `package main
import ("github.com/gin-gonic/gin"; "shed/parts"; _ "shed/seeds")
func main() { r := gin.New(); for _, add := range parts.All { add(r.Group("/api")) }; r.Run() }\n`,
      "parts/parts.go": 'package parts\nimport "github.com/gin-gonic/gin"\nvar All []func(*gin.RouterGroup)\n',
      "seeds/seeds.go": `package seeds
import ("github.com/gin-gonic/gin"; "shed/parts")
func init() { parts.All = append(parts.All, func(g *gin.RouterGroup) { g.GET("/seeds", func(c *gin.Context) {}) }) }\n`,
    },
  ],
])("the endpoint is %s with %s", async (outcome, _, files) => {
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("GET /api/seeds")]);
  expect(outcomes["GET /api/seeds"]).toBe(outcome);
});
