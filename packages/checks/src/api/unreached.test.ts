// Code that is written as the contract says, but that no request gets to, or that changes nothing.
import { expect, test } from "vitest";
import { judge } from "./test-support/judge-one.js";

const nest = (start, wide = '"tools"') => ({
  "main.ts": `import { Controller, Get, Module } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
    @Controller(${wide}) class Wide { @Get(":id") show() { return {}; } }
    @Controller("tools/spare") class Narrow { @Get() list() { return []; } }
    @Module({ controllers: [Narrow] }) class Inner {}
    ${start}`,
});
const root = (settings) => `@Module({ ${settings} }) class Root {} NestFactory.create(Root);`;
const fastApi = (code, more = {}) => ({
  "main.py": `from fastapi import APIRouter, FastAPI\napp = FastAPI()\n${code}`,
  ...more,
});
const flask = (code) => ({
  "main.py": `from flask import Blueprint, Flask\napp, tools = Flask("a"), Blueprint("b", "a", url_prefix="/tools")\n${code}`,
});
const SPARE = '@app.get("/tools/spare")\ndef spare(): return []\n';
const SHARED = {
  "shed/__init__.py": "",
  "shed/base.py": "from fastapi import APIRouter\nrouter = APIRouter()",
  "shed/views/__init__.py": "from . import tools",
  "shed/views/tools.py": `from ..base import router\n${SPARE.replace("app", "router")}`,
};
const WIDE = '@app.get("/tools/{id}")\ndef show(id: str): return {}\n';
const indent = (code) => code.replace(/^(?=.)/gm, "    ");
const PARTS = `import os\nwide, narrow = APIRouter(), APIRouter()\n${WIDE.replace("app", "wide")}${SPARE.replace("app", "narrow")}`;
const parts = (code) => fastApi(`${PARTS}${code}\napp.include_router(narrow)`);
const sharedPython = (start) =>
  fastApi("", { "a.py": `from main import app\n${WIDE}`, "b.py": `from main import app\n${SPARE}`, "run.py": start });
const sharedNode = (own, start, wide = 'app.get("/tools/:id", (req, res) => res.json({}));') => ({
  "app.js": `const app = require("express")(); module.exports = app; ${own}`,
  "routes/a.js": `const app = require("../app.js");\n${wide}`,
  "routes/b.js": 'const app = require("../app.js");\napp.get("/tools/spare", (req, res) => res.json([]));',
  "run.js": start,
});
const LOAD_ALL = 'for (const name of require("fs").readdirSync("routes")) require("./routes/" + name);';
const ENDS = "app.use((req, res) => res.sendStatus(404));";
const OUTER = '@Module({ controllers: [Wide] }) class Outer {} import { ConditionalModule } from "@nestjs/config";';
const INCLUDE = "from shed.base import router\napp.include_router(router)\n";
const go = (library, code) => ({
  "go.mod": "module shed\ngo 1.22\n",
  "main.go": `package main\nimport ("net/http"; "github.com/${library}")\nfunc main() { ${code}; http.ListenAndServe("", r) }`,
});
const gin = (code) => go("gin-gonic/gin", `r := gin.New(); h := func(c *gin.Context) {}; ${code}`);
const echo = (code) =>
  go("labstack/echo/v4", `r := echo.New(); h := func(c echo.Context) error { return nil }; ${code}`);
const fiber = (code) =>
  go("gofiber/fiber/v2", `r := fiber.New(); h := func(c *fiber.Ctx) error { return nil }; ${code}`);
const chi = (code) => go("go-chi/chi/v5", `r := chi.NewRouter(); h := http.NotFound; ${code}`);
const hono = (options, path) => ({
  "app.js": `import { Hono } from "hono";
    export default new Hono(${options}).route("/tools/spare", new Hono().get("/", (c) => c.json([]))).get("${path}", (c) => c.json([]));`,
});

test.each([
  ["after another controller's parameter", "mismatch", nest(root("controllers: [Wide, Narrow]"))],
  ["before another controller's parameter", "passed", nest(root("controllers: [Narrow, Wide]"))],
  ["in a module that a parameter's module imports", "mismatch", nest(root("imports: [Inner], controllers: [Wide]"))],
  ["after one host's parameter", "passed", nest(root("controllers: [Wide, Narrow]"), '{ path: "tools", host: "a" }')],
  [
    "in a dynamic module's own import",
    "passed",
    nest(`@Module({ controllers: [Wide] }) class Other {} @Module({ imports: [Other] }) class Shed {}
      ${root("imports: [{ module: Shed, imports: [Inner] }]")}`),
  ],
  [
    "after a parameter, on a Fastify adapter of the app's own",
    "passed",
    nest(`import { FastifyAdapter } from "@nestjs/platform-fastify"; class Own extends FastifyAdapter {}
      @Module({ controllers: [Wide, Narrow] }) class Root {} NestFactory.create(Root, new Own());`),
  ],
  ...[
    "...(process.env.A ? [Outer] : [])",
    "process.env.A && Outer",
    "...(process.env.A ? [{ module: Outer }] : [])",
    'ConditionalModule.registerWhen(Outer, "A")',
  ].map((item) => [`after the parameter of ${item}`, "passed", nest(OUTER + root(`imports: [${item}, Inner]`))]),
  [
    "after a controller that is pushed under a setting",
    "passed",
    nest(`const all = []; if (process.env.A) all.push(Wide); ${root("controllers: [...all, Narrow]")}`),
  ],
  [
    "under a setting, after a parameter",
    "mismatch",
    nest(OUTER + root("imports: [Outer, ...(process.env.A ? [Inner] : [])]")),
  ],
  ["in a conditional module", "passed", nest(OUTER + root('imports: [ConditionalModule.registerWhen(Inner, "A")]'))],
  ["after a parameter under a setting", "passed", fastApi(`import os\nif os.getenv("A"):\n${indent(WIDE)}${SPARE}`)],
  ["under one setting with a parameter", "mismatch", fastApi(`import os\nif os.getenv("A"):\n${indent(WIDE + SPARE)}`)],
  ["after a router under a setting", "passed", parts('if os.getenv("A"): app.include_router(wide)')],
  ["after one of two routers", "passed", parts('app.include_router(wide if os.getenv("A") else APIRouter())')],
  ["after a router in a list", "mismatch", parts("for one in [wide]: app.include_router(one)")],
  [
    "after a router that a setting adds to a list",
    "passed",
    parts('every = []\nif os.getenv("A"): every.append(wide)\nfor one in every: app.include_router(one)'),
  ],
  [
    "after a router that an early return may leave out",
    "passed",
    parts('def add():\n    if not os.getenv("A"): return\n    app.include_router(wide)\nadd()'),
  ],
  ["in a module that is imported after a parameter's", "mismatch", sharedPython("import a, b")],
  ["in a module that is imported before a parameter's", "passed", sharedPython("import b, a")],
  ["after a module that a setting imports", "passed", sharedPython('import os\nif os.getenv("A"): import a\nimport b')],
  ["among modules in no known order", "unchecked", sharedPython("")],
  ["among scripts in no known order", "unchecked", sharedNode("", LOAD_ALL)],
  [
    "in a script after a parameter's",
    "mismatch",
    sharedNode("", 'require("./routes/a.js"); require("./routes/b.js");'),
  ],
  [
    "after a script that a setting loads",
    "passed",
    sharedNode("", 'if (process.env.A) require("./routes/a.js");\nrequire("./routes/b.js");'),
  ],
  ["loaded by a computed name before the 404", "passed", sharedNode(LOAD_ALL + ENDS, "", "")],
  ["in a program that adds it after the 404", "mismatch", sharedNode(ENDS, "", "")],
  ["among controllers in no known order", "unchecked", nest("")],
  ["below an earlier mount", "mismatch", fastApi(`app.mount("/tools", FastAPI())\n${SPARE}`)],
  ["below a later mount", "passed", fastApi(`${SPARE}app.mount("/tools", FastAPI())`)],
  ["at the very path of a mount", "passed", fastApi(`app.mount("/tools/spare", FastAPI())\n${SPARE}`)],
  ["imported before its router is included", "passed", fastApi(`import shed.views\n${INCLUDE}`, SHARED)],
  ["imported after its router is included", "unchecked", fastApi(`${INCLUDE}import shed.views`, SHARED)],
  ["in a file that nothing imports", "unchecked", fastApi(INCLUDE, SHARED)],
  [
    "added to a registered blueprint",
    "unchecked",
    flask('app.register_blueprint(tools)\ntools.add_url_rule("/spare", "a", lambda: [])'),
  ],
  ["with a slash that FastAPI redirects to", "passed", fastApi(SPARE.replace('e"', 'e/"'))],
  ["with a slash that Gin redirects to", "passed", gin('r.Group("/tools/spare").GET("/", h)')],
  ["with a slash, beside a parameter", "unchecked", gin('r.GET("/tools/spare/", h); r.GET("/tools/:id", h)')],
  ["with a slash that Echo insists on", "unchecked", echo('r.Group("/tools/spare").GET("/", h)')],
  ["with a slash that is added", "passed", echo('r.Pre(middleware.AddTrailingSlash()); r.GET("/tools/spare/", h)')],
  ["with a slash that chi insists on", "unchecked", chi('r.Get("/tools/spare/", h)')],
  ["with no leading slash in chi", "mismatch", chi('r.Get("tools/spare", h)')],
  [
    "in the router that chi falls back on",
    "passed",
    chi('o := chi.NewRouter(); o.Get("/tools/spare", h); r.NotFound(o.ServeHTTP)'),
  ],
  [
    "with a slash, after a parameter in Fiber",
    "mismatch",
    fiber('r.Get("/tools/:id", h); r.Group("/tools/spare").Get("/", h)'),
  ],
  [
    "with a slash and no redirects",
    "unchecked",
    fastApi(`app.router.redirect_slashes = False\n${SPARE.replace('e"', 'e/"')}`),
  ],
  ["at the root of a chi router", "passed", chi('r.Route("/tools/spare", func(r chi.Router) { r.Get("/", h) })')],
])("a route %s is %s", async (_, outcome, files) => {
  expect(await judge(files, "GET /tools/spare")).toEqual({ route: outcome });
});

test.each([
  ["", "/tools/spare", "passed"],
  ["", "/tools/spare/", "unchecked"],
  ["", "/lent/", "passed"],
  ["", "/lent", "unchecked"],
  ["{ strict: false }", "/tools/spare/", "passed"],
])("with Hono(%s), %s is %s", async (options, path, outcome) => {
  expect(await judge(hono(options, "/lent/"), `GET ${path}`)).toEqual({ route: outcome });
});

const express = (body) => ({
  "app.js": `import express from "express"; import { z } from "zod"; const Tool = z.object({ name: z.string() });
    express().post("/tools", (req, res) => { ${body}; res.status(204).json({ id: "a" }); }).listen();`,
});
const fastify = (body) => ({
  "app.js": `import fastify from "fastify"; const body = { type: "object", required: ["name"], properties: { name: {} } };
    fastify().post("/tools", { schema: { body }, attachValidation: true }, async (request) => { ${body} }).listen();`,
});
const bind = (body) =>
  gin(`type Tool struct { Name string \`json:"name" binding:"required"\` }
    r.POST("/tools", func(c *gin.Context) { var tool Tool; ${body}; c.Status(204) })`);

test.each([
  ["passed", express, "Tool.parse(req.body)"],
  ["passed", express, "const { error } = Tool.safeParse(req.body); if (error) throw error"],
  ["passed", express, "try { Tool.parse(req.body); } catch { return res.sendStatus(422); }"],
  ["unchecked", express, "const { data } = Tool.safeParse(req.body); if (req.query.a) return res.sendStatus(400)"],
  ["unchecked", express, "if (!Tool.safeParse(req.body).success) console.log(1)"],
  ["unchecked", express, "try { Tool.parse(req.body); } catch {}"],
  ["passed", fastify, "if (request.validationError) throw request.validationError"],
  ["unchecked", fastify, "return {}"],
  ["passed", bind, "if c.ShouldBindJSON(&tool) != nil { c.Status(400); return }"],
  ["passed", bind, "c.BindJSON(&tool)"],
  ["unchecked", bind, "if err := c.ShouldBindJSON(&tool); err != nil { println(err) }"],
  ["unchecked", bind, "_ = c.ShouldBindJSON(&tool); if c.IsWebsocket() { c.Status(400); return }"],
])("a required field is %s in case %#", async (outcome, app, body) => {
  expect((await judge(app(body), "POST /tools", [], { request: ["name"] }))["request.name"]).toBe(outcome);
});

test.each([
  [4, "mismatch"],
  [5, "passed"],
])("in Echo %i, the status of an error's own StatusCode is %s", async (major, outcome) => {
  const code = 'r := echo.New(); r.GET("/tools", func(c echo.Context) error { return Gone{} })';
  const files = go(`labstack/echo/v${major}`, code);
  files["main.go"] += "\ntype Gone struct{}\nfunc (Gone) StatusCode() int { return 410 }\n";
  expect((await judge(files, "GET /tools", ["410"]))[410]).toBe(outcome);
});

test("a 204 has no field, whatever the handler gives it", async () => {
  const outcomes = await judge(express(""), "POST /tools", ["204"], { body: ["id"] });
  expect(outcomes).toEqual({ route: "passed", 204: "passed", "204 body.id": "mismatch" });
});
