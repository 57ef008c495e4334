import { describe, expect, test } from "vitest";
import { judge } from "./test-support/judge-one.js";

const judgeRoute = async (files, name) => (await judge(files, name)).route;
const FASTAPI = `from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
import kit
app = FastAPI()
@app.get("/api/v1/loans")
def list_loans(): return []
`;

describe("beside a server that has a resource", () => {
  const EXPRESS = `import express from "express"; import { createProxyMiddleware } from "http-proxy-middleware";
    const app = express(); app.listen(80);`;
  const WILDCARD = "web/app/api/[...path]/route.ts";
  const proxy = (options) => ({ "web/server.js": `${EXPRESS} app.use(createProxyMiddleware(${options}));` });
  const outsider = (path) => ({
    "gatewright.yaml": "layers: { backend: [main.py] }",
    "tools/server.js": `${EXPRESS} app.get("${path}", (req, res) => res.end());`,
  });

  test.each([
    ["a proxy", proxy("{}")],
    ["a proxy that names it", proxy('{ router: { "/api/v1/loans/late": process.env.LATE } }')],
    [
      "a proxy whose server names it",
      { ...proxy("{}"), "web/loans.js": "export default (app) => app.get(process.env.LATE, () => {});" },
    ],
    ["a wildcard that forwards", { [WILDCARD]: "export const GET = (request) => fetch(request.url);" }],
    ["a library's wildcard", { [WILDCARD]: 'import { serve } from "cms"; export const GET = serve();' }],
    [
      "a rewrite",
      {
        "web/app/health/route.ts": "export const GET = () => new Response();",
        "web/next.config.js":
          'export default { rewrites: () => [{ source: "/api/:path*", destination: process.env.API }] };',
      },
    ],
    ["routes outside the layer", outsider("/token")],
  ])("with %s, a route below it that is not seen is unchecked", async (_title, more) => {
    const files = { "main.py": FASTAPI, ...more };
    expect(await judgeRoute(files, "GET /api/v1/loans/late")).toBe("unchecked");
    expect(await judgeRoute(files, "GET /api/v1/tools")).toBe("unchecked");
  });
});

describe("FastAPI", () => {
  const pages = (method) =>
    `class Pages(StaticFiles):\n  async def ${method}(self, path, scope):\n    if path == "login": return kit.go()\napp.mount("/", Pages())`;
  const OPTIONAL = 'path = None\nif kit.on(): path = "/tools"\nif path is not None: app.mount(path, kit.app())';

  test.each([
    [pages("get_response"), "GET /seeds", "mismatch"],
    [pages("get_response"), "GET /login", "unchecked"],
    [pages("__call__"), "GET /seeds", "unchecked"],
    ["kit.server().lifespan(app)", "GET /seeds", "mismatch"],
    [OPTIONAL, "GET /seeds", "mismatch"],
    [OPTIONAL, "GET /tools/list", "unchecked"],
  ])("after %j, %s is %s", async (code, name, outcome) => {
    expect(await judgeRoute({ "main.py": FASTAPI + code }, name)).toBe(outcome);
  });

  test.each([
    ["app.include_router(loans)", "passed"],
    ['FastAPI().post("/loans")(list_loans)', "unchecked"],
  ])("a field of a route that is also served by %s is %s", async (rival, outcome) => {
    const code = `class Loan(BaseModel):\n  tool: str\nloans = APIRouter()\n@loans.post("/loans")
def lend(loan: Loan): return {}\nFastAPI().include_router(loans)\n${rival}`;
    const outcomes = await judge({ "main.py": FASTAPI + code }, "POST /loans", [], { request: ["tool: string"] });
    expect(outcomes["request.tool"]).toBe(outcome);
  });

  test("a NewType has the type that it is made of", async () => {
    const code = `from typing import NewType\nToolId = NewType("ToolId", int)\nclass Loan(BaseModel):\n  tool: ToolId
@app.post("/loans")\ndef lend(loan: Loan): return {}`;
    const outcomes = await judge({ "main.py": FASTAPI + code }, "POST /loans", [], { request: ["tool: string"] });
    expect(outcomes["request.tool"]).toBe("mismatch");
  });

  test("a body may have the name of a dependency's parameter", async () => {
    const code = `class Loan(BaseModel):\n  tool: str\ndef member(request: Request): return 1
@app.post("/loans")\ndef lend(request: Loan, who = Depends(member)): return {}`;
    const outcomes = await judge({ "main.py": FASTAPI + code }, "POST /loans", [], { request: ["tool: string"] });
    expect(outcomes["request.tool"]).toBe("passed");
  });
});

describe("Django", () => {
  const project = (pattern, returned = "None") => ({
    "settings.py": 'ROOT_URLCONF = "urls"',
    "urls.py": `from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, re_path
from kit.urls import urlpatterns as kit_patterns
def loans(request): return JsonResponse({})
def index(request):
  if request.method != "GET": return HttpResponse(status=405)
  return ${returned}
urlpatterns = [path("api/v1/loans", loans), ${pattern}]`,
  });
  const CATCH_ALL = 're_path(r"^.*$", index)';

  test.each([
    [project("*kit_patterns"), "PUT /api/v1/loans/late", "mismatch"],
    [project("*kit_patterns"), "GET /health", "unchecked"],
    [project(CATCH_ALL, 'render(request, "index.html")'), "PUT /api/v1/tools", "mismatch"],
    [project(CATCH_ALL, "forward(request)"), "PUT /api/v1/tools", "unchecked"],
  ])("case %#", async (files, name, outcome) => {
    expect(await judgeRoute(files, name)).toBe(outcome);
  });
});

describe("Go", () => {
  const project = (main) => ({
    "go.mod": "module shed\ngo 1.22\n",
    "main.go": `package main
import ("compress/gzip"; "encoding/csv"; "encoding/json"; "errors"; "io"; "net/http"; "os"; "example.com/kit"; "github.com/gin-gonic/gin"; "github.com/unrolled/render")
type Loan struct { ID string \`json:"id"\` }
type Hook interface { Before(w http.ResponseWriter) }
type Deny struct{}
func (Deny) Before(w http.ResponseWriter) { if kit.On() { w.WriteHeader(403) } }
func created(w http.ResponseWriter, r *http.Request) { w.WriteHeader(201) }
func hooked(hooks ...Hook) http.HandlerFunc {
  return func(w http.ResponseWriter, r *http.Request) { for _, hook := range hooks { hook.Before(w) }; created(w, r) }
}
func main() { ${main}; http.ListenAndServe("", mux) }`,
  });
  const handler = (body) => `func(w http.ResponseWriter, r *http.Request) { ${body} }`;
  const serve = (code, path = "POST /loans") => project(`mux := http.NewServeMux(); mux.Handle("${path}", ${code})`);

  test.each([
    ["a library's wrapper", serve("kit.Guard(created)"), "passed mismatch unchecked"],
    ["a library's handler", serve("kit.Serve(kit.Options{}, created)"), "passed unchecked unchecked"],
    ["a library's JSON", serve(handler("kit.JSON(w, http.StatusCreated, 1)")), "passed mismatch mismatch"],
    [
      "a compressing writer",
      serve(handler("z := gzip.NewWriter(w); defer z.Close(); created(w, r); z.Write(nil)")),
      "passed mismatch mismatch",
    ],
    [
      "a writer of CSV",
      serve(handler("rows := csv.NewWriter(w); created(w, r); rows.Write(nil)")),
      "passed mismatch mismatch",
    ],
    [
      "a refusal where encoding fails",
      serve(handler('if json.NewEncoder(w).Encode(1) != nil { http.Error(w, "", 403) }; created(w, r)')),
      "mismatch mismatch unchecked",
    ],
    [
      "the status of a library's error",
      serve(handler("var e *kit.Error; if errors.As(kit.Do(), &e) { w.WriteHeader(e.Code); return }; created(w, r)")),
      "passed mismatch unchecked",
    ],
    [
      "hooks that are appended under a condition",
      project(`mux := http.NewServeMux(); hooks := []Hook{}; if kit.On() { hooks = append(hooks, Deny{}) }
        mux.Handle("POST /loans", hooked(hooks...))`),
      "passed mismatch passed",
    ],
  ])("201, 202 and 403 with %s", async (_title, files, expected) => {
    const outcomes = await judge(files, "POST /loans", ["201", "202", "403"]);
    expect([outcomes[201], outcomes[202], outcomes[403]].join(" ")).toBe(expected);
  });

  test.each([
    ["render.New()", "passed"],
    ["kit", "unchecked"],
  ])("a field that %s sends is %s", async (library, outcome) => {
    const files = serve(handler(`${library}.JSON(w, 201, Loan{})`));
    expect((await judge(files, "POST /loans", ["201"], { body: ["id"] }))["201 body.id"]).toBe(outcome);
  });

  test.each([
    ["os.Open", "mismatch"],
    ["kit.Fetch", "unchecked"],
  ])("beside a fallback that copies from %s, a route is %s", async (open, outcome) => {
    const files = serve(handler(`from, _ := ${open}(r.URL.Path); io.Copy(w, from)`), "/");
    expect(await judgeRoute(files, "GET /seeds")).toBe(outcome);
  });

  test("the refusal of a body that cannot be encoded is no part of that body", async () => {
    const files = serve(handler('if json.NewEncoder(w).Encode(Loan{}) != nil { http.Error(w, "", 500) }'));
    const outcomes = await judge(files, "POST /loans", ["200"], { body: ["id", "tool"] });
    expect(Object.values(outcomes)).toEqual(["passed", "passed", "passed", "mismatch"]);
  });

  test("an engine that a library keeps has the routes that it is given, and may have others", async () => {
    const files = project(`mux := kit.Engine().(*gin.Engine)
      mux.Group("/api").GET("/loans", func(c *gin.Context) { c.Status(204) })`);
    expect(await judge(files, "GET /api/loans", ["200"])).toEqual({ route: "passed", 200: "mismatch" });
    expect(await judgeRoute(files, "GET /api/tools")).toBe("unchecked");
  });

  test("a library's wrapper may redirect, and may serve paths of its own", async () => {
    expect((await judge(serve("kit.Guard(created)"), "POST /loans", ["302"]))[302]).toBe("unchecked");
    expect(await judgeRoute(serve("kit.Guard(created)", "/"), "GET /seeds")).toBe("unchecked");
  });
});
