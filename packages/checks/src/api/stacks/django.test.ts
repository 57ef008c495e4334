import { expect, test } from "vitest";
import { DJANGO_APP as APP } from "../../../../../test/support/apps/django.js";
import { edit, judge } from "../test-support/judge-one.js";
import { EVERY_ENDPOINT, testFixture } from "../test-support/stack-fixture.js";

testFixture(APP, {
  drifts: [
    ['API = "api/"', 'API = "rest/"', ...EVERY_ENDPOINT],
    ["@action(detail=False)", "@action(detail=True)", "GET /loans/overdue"],
    ["HTTP_201_CREATED", "HTTP_200_OK", "POST /loans 201"],
    ["HTTP_409_CONFLICT", "HTTP_400_BAD_REQUEST", "POST /loans 409 tool_on_loan"],
    ["def destroy(", "def remove(", "DELETE /loans/{id}"],
  ],
  doubts: [
    ['include("lending.urls")', 'include("elsewhere.urls")', "POST /loans"],
    ["*router.urls", "*make_urls()", "POST /loans"],
    ["trailing_slash=False", "", "POST /loans"],
    ['"shed.urls"', 'os.environ["URLS"]', "POST /loans"],
    ["status=204", "status=pick()", "DELETE /loans/{id} 204"],
    ['urlpatterns = [path("stock"', 'urlpatterns = = [path("stock"', "POST /loans"],
  ],
  refactors: [
    ['[path("stock", views.ToolViewSet.as_view({"get": "list"})), *router.urls]', "router.urls"],
    ["from . import views", "import lending.views as views"],
    ["return Response(status=204)", "response = Response(status=204)\n        return response"],
    ["SimpleRouter", "DefaultRouter"],
  ],
});

test("a model serializer gives the fields of both directions", async () => {
  const fields = {
    request: ["name: string", "kind: integer", "weight: integer", "title?", "id: integer"],
    body: ["id: integer", "label", "deposit", "note"],
  };
  expect(await judge(APP, "POST /api/v1/tools", ["201"], fields)).toEqual({
    route: "passed",
    "request.name": "passed",
    "request.kind": "mismatch",
    "request.weight": "mismatch",
    "request.title": "mismatch",
    "request.id": "unchecked",
    201: "passed",
    "201 body.id": "passed",
    "201 body.label": "passed",
    "201 body.deposit": "passed",
    "201 body.note": "mismatch",
  });
});

test.each([
  [
    "a serializer that changes its fields",
    "    class Meta:\n        model",
    "    def get_fields(self): return add(super().get_fields())\n    class Meta:\n        model",
  ],
  ["a renderer of another library", '"PAGE_SIZE": 20', '"DEFAULT_RENDERER_CLASSES": ["camel.Renderer"]'],
  [
    "a serializer that is chosen at run time",
    "    serializer_class = ToolSerializer",
    "    def get_serializer_class(self): return pick(self)",
  ],
])("%s leaves a missing field unchecked", async (_, before, after) => {
  expect(await judge(edit(APP, before, after), "GET /api/v1/tools/{id}", ["200"], { body: ["title"] })).toMatchObject({
    "200 body.title": "unchecked",
  });
});

test("an earlier pattern takes every method of its path", async () => {
  expect(await judge(edit(APP, 'path("stock"', 'path("loans"'), "POST /api/v1/loans")).toEqual({ route: "mismatch" });
});

test("a library's patterns are a doubt below their prefix only", async () => {
  const files = edit(APP, "urlpatterns += [", 'urlpatterns += [path("sso/", include("sso.urls")),');
  expect(await judge(files, "GET /sso/start")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /start")).toEqual({ route: "mismatch" });
});

test("a nested router lies below one item of its parent", async () => {
  const nested = `from rest_framework_nested.routers import NestedSimpleRouter
inner = NestedSimpleRouter(router, "loans", lookup="loan")
inner.register("tools", views.ToolViewSet)
urlpatterns = inner.urls + [path("stock"`;
  const files = edit(APP, 'urlpatterns = [path("stock"', nested);
  expect(await judge(files, "DELETE /api/v1/loans/{loan}/tools/{id}", ["204"])).toEqual({
    route: "passed",
    204: "passed",
  });
});

test("a router that adds patterns of its own is a doubt below its prefix", async () => {
  const own =
    "class Router(routers.SimpleRouter):\n    def get_urls(self): return super().get_urls() + more()\nrouter = Router(";
  const files = edit(APP, "router = routers.SimpleRouter(", own);
  expect(await judge(files, "GET /api/v1/tools")).toEqual({ route: "passed" });
  expect(await judge(files, "GET /api/v1/profile")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /profile")).toEqual({ route: "mismatch" });
});

test.each([
  ["mismatch", "shed.layers.stamp", 'response["X-Shed"] = "1"'],
  [
    "mismatch",
    "shed.layers.stamp",
    'if "text/html" in response["Content-Type"]: response.content = minify(response.content)',
  ],
  ["unchecked", "shed.layers.stamp", "response.content = wrap(response.content)"],
  ["unchecked", "shed.layers.stamp", "response = seal(request, response)"],
  ["unchecked", "keys.middleware.Tidy", "pass"],
  ["mismatch", "corsheaders.middleware.CorsMiddleware", "pass"],
  ["unchecked", "keys.middleware.CamelCaseMiddleware", "pass"],
])("a missing field is %s behind %s, which does %s", async (outcome, name, code) => {
  const files = {
    ...edit(APP, "ROOT_URLCONF", `MIDDLEWARE = ["${name}"]\nROOT_URLCONF`),
    "shed/layers.py": `def stamp(get_response):\n    def run(request):\n        response = get_response(request)\n        ${code}\n        return response\n    return run\n`,
  };
  expect(await judge(files, "GET /api/v1/tools/{id}", ["200"], { body: ["envelope"] })).toMatchObject({
    "200 body.envelope": outcome,
  });
});

test.each([
  ["mismatch", "encoder_class = Encoder"],
  ["unchecked", "def render(self, data): return seal(data)"],
])("a missing field is %s with a renderer that has %s", async (outcome, code) => {
  const files = {
    ...edit(APP, "ROOT_URLCONF", 'OWN = {"DEFAULT_RENDERER_CLASSES": ["shed.output.Own"]}\nROOT_URLCONF'),
    "shed/output.py": `from rest_framework.renderers import JSONRenderer\nclass Own(JSONRenderer):\n    ${code}\n`,
  };
  expect(await judge(files, "GET /api/v1/tools/{id}", ["200"], { body: ["envelope"] })).toMatchObject({
    "200 body.envelope": outcome,
  });
});

test("a library that is included without a prefix hides nothing below the app's own resources", async () => {
  const files = edit(APP, "urlpatterns = [", 'urlpatterns = [path("", include("acme.health.urls")), ');
  expect(await judge(files, "GET /api/v1/health")).toEqual({ route: "unchecked" });
  expect(await judge(files, "PUT /api/v1/loans")).toEqual({ route: "mismatch" });
});

test("a version in the path is written out", async () => {
  const files = {
    "settings.py": 'ROOT_URLCONF = "urls"\n',
    "urls.py":
      'from django.urls import re_path\ndef hours(request): pass\nurlpatterns = [re_path(r"^v(?P<version>\\d+)/hours$", hours)]\n',
  };
  expect(await judge(files, "GET /v1/hours")).toEqual({ route: "passed" });
  expect(await judge(files, "GET /v2/hours")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /v1/days")).toEqual({ route: "mismatch" });
});

test.each([
  ["mismatch", ""],
  ["unchecked", 'if settings.SSO:\n    login = path("login", sso.login)'],
])("another status is %s where the pattern is followed by %j", async (outcome, code) => {
  const files = {
    "settings.py": 'ROOT_URLCONF = "urls"\n',
    "urls.py": `import sso\nfrom django.http import HttpResponse\nfrom django.urls import path
def refuse(request): return HttpResponse(status=405)\nlogin = path("login", refuse)\n${code}\nurlpatterns = [login]\n`,
  };
  expect(await judge(files, "GET /login", ["200"])).toEqual({ route: "passed", 200: outcome });
});
