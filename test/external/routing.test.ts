// The real routers are the oracle for which requests get to which code. Every handler has a status of its own, and
// the check must pass `GET path status` just where the app answers so. scripts/install-test-stacks.sh and .ci/run install them.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@gatewright/project";
import { findRoutes } from "@gatewright/routes/internal";
import { expect, test } from "vitest";
import { judgeEndpoints } from "../../packages/checks/src/api/judge-endpoints.js";
import { endpoint } from "../../packages/checks/src/test-support/run-check.js";
import { REPO_ROOT } from "../support/cli.js";
import { createFolder, writeFiles } from "../support/project.js";

const TOOLS = `${REPO_ROOT}.tools`;

/** `ask` gives the status for each path, after redirects. */
async function compare(files, claims, ask) {
  const cwd = createFolder(files);
  const found = await findRoutes(loadConfig(cwd));
  const pairs = claims.map((claim) => claim.split(" "));
  const statuses = ask(
    cwd,
    pairs.map(([path]) => path.replace("{id}", "7")),
  )
    .trim()
    .split(/\s+/);
  const passed = claims.filter((_, index) => {
    const [path, status] = pairs[index];
    return judgeEndpoints([endpoint(`GET ${path}`, [status])], found).every(({ outcome }) => outcome === "passed");
  });
  expect(passed).toEqual(claims.filter((_, index) => statuses[index] === pairs[index][1]));
  expect(passed.length).toBeGreaterThan(1);
  expect(passed.length).toBeLessThan(claims.length);
}

const run = (program, args, cwd, env = {}) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" });

const GO_DRIVER = `package main
import ("fmt"; "net/http/httptest"; "os")
func main() {
  server := httptest.NewServer(app())
  for _, path := range os.Args[1:] { response, _ := server.Client().Get(server.URL + path); fmt.Println(response.StatusCode) }
}`;

function compareGo(imports, body, claims) {
  const app = `package main\nimport ("net/http"; ${imports})\nfunc app() http.Handler {\n${body}\nreturn r\n}\n`;
  const main = 'package main\nimport "net/http"\nfunc main() { http.ListenAndServe("", app()) }\n';
  const files = { "src/shed/go.mod": "module shed\ngo 1.22\n", "src/shed/app.go": app, "src/shed/main.go": main };
  return compare(files, claims, (cwd, paths) => {
    writeFiles(cwd, { "src/shed/main.go": GO_DRIVER });
    const env = { GO111MODULE: "off", GOPATH: `${cwd}:/usr/share/gocode`, CGO_ENABLED: "0", GIN_MODE: "release" };
    return run(`${TOOLS}/test-stacks/bin/go`, ["run", ".", ...paths], join(cwd, "src/shed"), env);
  });
}

function comparePython(app, ask, claims) {
  const driver = `import sys\nfrom shed import app\n${ask}\nfor path in sys.argv[1:]: print(get(path).status_code)`;
  return compare({ "shed.py": app }, claims, (cwd, paths) =>
    run(`${TOOLS}/test-stacks/bin/python`, ["-c", driver, ...paths], cwd),
  );
}

/** The app's `start` gives a function that answers a path. */
function compareNode(app, claims) {
  return compare({ "app.ts": app }, claims, (cwd, paths) => {
    symlinkSync(`${TOOLS}/node-frameworks/node_modules`, join(cwd, "node_modules"));
    const options = [
      "--format=cjs",
      "--outfile=app.cjs",
      '--tsconfig-raw={"compilerOptions":{"experimentalDecorators":true}}',
    ];
    run(`${REPO_ROOT}tools/node_modules/.bin/esbuild`, ["app.ts", ...options], cwd);
    const driver = `require("./app.cjs").start().then(async (get) => {
      for (const path of process.argv.slice(1)) console.log(String((await get(path)).status));
      process.exit();
    })`;
    return run(process.execPath, ["-e", driver, ...paths], cwd);
  });
}

test("Echo: groups, parameters, slashes, and returned errors", () =>
  compareGo(
    '"fmt"; "github.com/labstack/echo/v4"',
    `r := echo.New()
    send := func(status int) echo.HandlerFunc { return func(c echo.Context) error { return c.NoContent(status) } }
    beds := r.Group("/api").Group("/beds")
    beds.GET("/:id", send(201))
    beds.GET("/new", send(202))
    r.Group("/api").GET("glued", send(203))
    r.Group("/kilns").GET("/", send(201))
    r.GET("/braces/{id}", send(201))
    r.GET("/twice", send(201))
    r.GET("/twice", send(202))
    r.GET("/gone", func(echo.Context) error { return echo.NewHTTPError(410) })
    r.GET("/denied", func(echo.Context) error { return echo.ErrForbidden })
    r.GET("/wrapped", func(echo.Context) error { return fmt.Errorf("no: %w", echo.NewHTTPError(410)) })
    r.GET("/late", func(c echo.Context) error { c.NoContent(201); return c.NoContent(202) })`,
    [
      ...["/api/beds/{id} 201", "/api/beds/new 202", "/apiglued 203", "/api/glued 203", "/kilns 201", "/kilns/ 201"],
      ...["/braces/{id} 201", "/twice 201", "/twice 202", "/gone 410", "/denied 403", "/wrapped 410"],
      ...["/late 201", "/late 202"],
    ],
  ));

test("Gin: groups, redirects, and when the header goes out", () =>
  compareGo(
    '"github.com/gin-gonic/gin"',
    `r := gin.New()
    send := func(status int) gin.HandlerFunc { return func(c *gin.Context) { c.Status(status) } }
    beds := r.Group("api").Group("beds/")
    beds.GET(":id", send(201))
    beds.GET("/new", send(202))
    r.Group("/kilns").GET("/", send(201))
    r.GET("/braces/{id}", send(201))
    r.GET("/changed", func(c *gin.Context) { c.Status(201); c.JSON(202, 1) })
    r.GET("/late", func(c *gin.Context) { c.JSON(201, 1); c.Status(202) })`,
    [
      ...["/api/beds/{id} 201", "/api/beds/new 202", "/kilns 201", "/kilns/ 201", "/braces/{id} 201"],
      ...["/changed 201", "/changed 202", "/late 201", "/late 202"],
    ],
  ));

test("chi: mounts, slashes, and the handler of what is not found", () =>
  compareGo(
    '"github.com/go-chi/chi/v5"',
    `r, spare := chi.NewRouter(), chi.NewRouter()
    send := func(status int) http.HandlerFunc { return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) } }
    r.Route("/beds", func(r chi.Router) { r.Get("/", send(201)); r.Get("/{id}", send(202)); r.Get("/new", send(203)) })
    r.Group(func(r chi.Router) { r.Get("/kilns/", send(201)) })
    r.Get("/twice", send(201))
    r.Get("/twice", send(202))
    spare.Get("/old", send(201))
    r.NotFound(spare.ServeHTTP)`,
    [
      "/beds 201",
      "/beds/ 201",
      "/beds/{id} 202",
      "/beds/new 203",
      "/kilns 201",
      "/kilns/ 201",
      "/twice 201",
      "/old 201",
    ],
  ));

test("FastAPI: order, slashes, mounted apps, and context managers", () =>
  comparePython(
    `from contextlib import contextmanager
from fastapi import APIRouter, Depends, FastAPI, HTTPException
def refuse(): raise HTTPException(410)
@contextmanager
def quiet():
    try: yield
    except HTTPException: pass
app, inner, beds = FastAPI(), FastAPI(), APIRouter(prefix="/beds")
guarded, open_ = FastAPI(dependencies=[Depends(refuse)]), FastAPI()
beds.add_api_route("/", lambda: 1, status_code=201)
beds.add_api_route("/{id}", lambda id: 1, status_code=202)
beds.add_api_route("/new", lambda: 1, status_code=203)
beds.add_api_route("/old/", lambda: 1, status_code=203)
app.include_router(beds, prefix="/api")
inner.add_api_route("/own", lambda: 1, status_code=201)
app.mount("/v1", inner)
app.add_api_route("/v1/hidden", lambda: 1, status_code=201)
app.add_api_route("/v1", lambda: 1, status_code=202)
open_.add_api_route("/door", lambda: 1)
guarded.mount("/open", open_)
app.mount("/v2", guarded)
@app.get("/quiet")
def drop():
    with quiet(): refuse()
`,
    "from fastapi.testclient import TestClient\nget = TestClient(app).get",
    [
      ...["/api/beds 201", "/api/beds/{id} 202", "/api/beds/new 203", "/api/beds/old 203", "/api/beds/old/ 203"],
      ...["/v1/own 201", "/v1/hidden 201", "/v1 202", "/v2/open/door 410", "/quiet 410", "/quiet 200"],
    ],
  ));

test("Flask: nested blueprints, slashes, and tuples", () =>
  comparePython(
    `from flask import Blueprint, Flask, abort, jsonify
app, api, beds = Flask("shed"), Blueprint("api", "shed", url_prefix="/unused"), Blueprint("beds", "shed", url_prefix="/beds/")
beds.add_url_rule("/", "all", lambda: ({}, 201))
beds.add_url_rule("<id>", "one", lambda id: (jsonify(), 202, {}))
beds.add_url_rule("/new", "new", lambda: ({}, {"X-New": "1"}))
api.register_blueprint(beds)
app.register_blueprint(api, url_prefix="/api")
app.add_url_rule("/gone", "gone", lambda: abort(410))
app.add_url_rule("/either", "either", lambda: {}, strict_slashes=False)
`,
    "get = lambda path: app.test_client().get(path, follow_redirects=True)",
    [
      ...["/api/beds 201", "/api/beds/ 201", "/api/beds/{id} 202", "/api/beds/new 200", "/unused/beds/new 200"],
      ...["/gone 410", "/gone/ 410", "/either/ 200"],
    ],
  ));

test("Hono: order, slashes, and what a mount copies", () =>
  compareNode(
    `import { Hono } from "hono"; import { HTTPException } from "hono/http-exception";
    const send = (status) => (c) => c.json({}, status);
    const beds = new Hono().get("/", send(201)).get("/:id", send(202)).get("/new", send(203));
    const app = new Hono().basePath("/api").route("/beds", beds).get("/kilns/", send(201));
    beds.get("/late/one", send(201));
    app.get("/gone", () => { throw new HTTPException(410); });
    export const start = async () => app.request;`,
    [
      ...["/api/beds 201", "/api/beds/ 201", "/api/beds/{id} 202", "/api/beds/new 203", "/api/beds/late/one 201"],
      ...["/api/kilns 201", "/api/kilns/ 201", "/api/gone 410"],
    ],
  ));

test("NestJS: the order of modules and controllers, prefixes and versions", () =>
  compareNode(
    `import { Controller, Get, GoneException, HttpCode, Module } from "@nestjs/common";
    import { NestFactory } from "@nestjs/core";
    @Controller("beds/new") class NewBeds { @Get() @HttpCode(201) show() {} }
    @Controller("beds") class Beds { @Get(":id") @HttpCode(202) show() {} }
    @Controller("beds/old") class OldBeds { @Get() @HttpCode(203) show() {} }
    @Controller({ path: "kilns/", version: "2" }) class Kilns { @Get() show() { throw new GoneException(); } }
    @Controller("unlisted") class Unlisted { @Get() show() {} }
    @Module({ controllers: [Beds] }) class Deep {}
    @Module({ imports: [Deep], controllers: [NewBeds] }) class First {}
    @Module({ controllers: [OldBeds, Kilns] }) class Second {}
    @Module({ imports: [First, Second] }) class Root {}
    export async function start() {
      const app = await NestFactory.create(Root, { logger: false });
      app.setGlobalPrefix("api").enableVersioning();
      await app.listen(0, "127.0.0.1");
      return async (path) => fetch((await app.getUrl()) + path);
    }`,
    [
      ...["/api/beds/new 201", "/api/beds/{id} 202", "/api/beds/old 203", "/api/v2/kilns 410", "/api/kilns 410"],
      "/api/unlisted 200",
    ],
  ));
