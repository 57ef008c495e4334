import { expect, test } from "vitest";
import { LARAVEL_APP as APP, LARAVEL_MODELS_APP as MODELS } from "../../../../../test/support/apps/laravel.js";
import { edit, judge, judgeFields } from "../test-support/judge-one.js";
import { EVERY_ENDPOINT, testFixture } from "../test-support/stack-fixture.js";

const OVERDUE = "Route::get('loans/overdue', [LoanController::class, 'overdue']);";

testFixture(APP, {
  drifts: [
    ["prefix('api')", "prefix('rest')", ...EVERY_ENDPOINT],
    ["'update']", "'update', 'destroy']", "DELETE /loans/{id}"],
    ["function destroy() { return response", "function remove() { return response", "DELETE /loans/{id}"],
    ["HTTP_CREATED", "HTTP_OK", "POST /loans 201"],
    ["$status = 409", "$status = 400", "POST /loans 409 tool_on_loan"],
    [OVERDUE, `Route::get('loans/{name}', fn () => []); ${OVERDUE}`, "GET /loans/overdue"],
  ],
  doubts: [
    ["prefix('v1')", "prefix(config('api.version'))", "POST /loans"],
    ["Route::prefix('api')->group(base_path('routes/api.php'));", "", "POST /loans"],
    [OVERDUE, "Route::reports('loans');", "GET /loans/overdue"],
    ["return response()->noContent();", "return $this->loans->close();", "DELETE /loans/{id} 204"],
    ["->response()->setStatusCode(Response::HTTP_CREATED)", "", "POST /loans 201"],
    [OVERDUE, "Route::get('loans/overdue',, [", "GET /loans/overdue"],
  ],
  refactors: [
    ["Route::prefix('v1')->name('v1.')->group(", "Route::group(['prefix' => '/v1/'], "],
    ["return response()->noContent();", "$done = response(null, status: 204); return $done;"],
  ],
});

test("bootstrap/app.php gives the prefix", async () => {
  const { "app/Providers/RouteServiceProvider.php": _, ...rest } = APP;
  const start =
    "<?php return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: 'rest', health: '/up');";
  const files = { ...rest, "bootstrap/app.php": start };
  expect(await judge(files, "GET /rest/v1/loans/overdue")).toEqual({ route: "passed" });
  expect(await judge(files, "GET /api/v1/loans/overdue")).toEqual({ route: "mismatch" });
  expect(await judge(files, "GET /up", ["200"])).toEqual({ route: "passed", 200: "passed" });
});

test("a form request and a resource give the fields", async () => {
  const fields = {
    request: ["tool_id: integer", "days: integer", "pickup: string", "weeks?"],
    body: ["data.id: integer", "data.due"],
  };
  expect(await judge(APP, "POST /api/v1/loans", ["201"], fields)).toEqual({
    route: "passed",
    "request.tool_id": "passed",
    "request.days": "mismatch",
    "request.pickup": "passed",
    "request.weeks": "mismatch",
    201: "passed",
    "201 body.data.id": "passed",
    "201 body.data.due": "mismatch",
  });
});

test.each([
  ["passed", "$request->input('weeks')"],
  ["unchecked", "count($request->all())"],
  ["unchecked", "check($request)"],
])("a field without a rule is %s where the handler has %s", async (outcome, code) => {
  const files = edit(APP, "$request->tool_id", code);
  expect(await judge(files, "POST /api/v1/loans", [], { request: ["weeks?"] })).toMatchObject({
    "request.weeks": outcome,
  });
});

test("a package's routes are a doubt below their path only", async () => {
  const files = { ...APP, "composer.json": '{ "require": { "laravel/passport": "^12" } }' };
  expect(await judge(files, "POST /oauth/token")).toEqual({ route: "unchecked" });
  expect(await judge(files, "POST /token")).toEqual({ route: "mismatch" });
});

test("a route that is marked as a fallback shadows none", async () => {
  const files = edit(APP, OVERDUE, `Route::get('loans/{name}', fn () => [])->fallback();\n${OVERDUE}`);
  expect(await judge(files, "GET /api/v1/loans/overdue")).toEqual({ route: "passed" });
});

test("a route that answers all else with 404 hides no missing route", async () => {
  const files = {
    ...edit(
      APP,
      "Route::group(['prefix' => 'staff']",
      "Route::any('{any}', fn () => lost())->where('any', '.*');\nRoute::group(['prefix' => 'staff']",
    ),
    "app/helpers.php": "<?php\nfunction lost() { return response()->json([], 404); }",
  };
  expect(await judge(files, "GET /drawers")).toEqual({ route: "mismatch" });
  expect(await judge(edit(files, "=> lost()", "=> Proxy::pass()"), "GET /drawers")).toEqual({ route: "unchecked" });
});

test.each([
  ["unchecked", "GET /manage/users"],
  ["unchecked", "GET /api/v1/ledger/entries"],
  ["unchecked", "GET /api/books/7"],
  ["mismatch", "GET /api/v1/drawers"],
])("with an unknown package, %s is the outcome of %s", async (route, name) => {
  const files = {
    ...APP,
    "composer.json": '{ "require": { "php": "^8", "acme/laravel-ledger": "^1" } }',
    "config/ledger.php": "<?php return ['route_prefix' => env('LEDGER', 'api/books')];",
  };
  expect(await judge(files, name)).toEqual({ route });
});

test.each([
  ["mismatch", { description: "Sums" }],
  ["unchecked", { description: "CRUD for your models", extra: { laravel: { providers: [] } } }],
])("a missing route is %s where the lock file says %j", async (route, entry) => {
  const files = {
    ...APP,
    "composer.json": '{ "require": { "acme/ledger": "^1" } }',
    "composer.lock": JSON.stringify({ packages: [{ name: "acme/ledger", ...entry }] }),
  };
  expect(await judge(files, route === "mismatch" ? "GET /manage" : "GET /api/v1/drawers")).toEqual({ route });
});

test.each([
  [["unchecked", "unchecked"], "$middleware->append(Keys::class)"],
  [["unchecked", "unchecked"], "$middleware->alias(['keys' => Keys::class]); $middleware->api(append: ['keys'])"],
  [["mismatch", "mismatch"], "$middleware->alias(['keys' => Keys::class])"],
  [["mismatch", "mismatch"], "$middleware->web(append: [Keys::class])"],
  [["unchecked", "unchecked"], "$middleware->append(\\Acme\\Http\\Middleware\\Tidy::class)"],
  [["mismatch", "mismatch"], "$middleware->web(append: [\\Acme\\Http\\Middleware\\Tidy::class])"],
  [["mismatch", "mismatch"], "$middleware->append(\\Illuminate\\Http\\Middleware\\HandleCors::class)"],
])("fields are %j where a middleware that rewrites bodies is added by %s", async (outcomes, code) => {
  const files = {
    ...edit(APP, "Route::prefix('api')", "Route::middleware('api')->prefix('api')"),
    "bootstrap/app.php": `<?php $app->withMiddleware(function ($middleware) { ${code}; });`,
    "app/Keys.php": `<?php class Keys { function handle($request, $next) {
      $request->replace(snake($request->all())); $sent = $next($request); return $sent->setData(camel($sent->getData())); } }`,
  };
  const fields = { request: ["toolId?"], body: ["envelope"] };
  expect(await judgeFields(files, "POST /api/v1/loans", "201", fields)).toEqual(outcomes);
});

test.each([
  ["mismatch", "tool_idd"],
  ["unchecked", "toolId"],
  ["unchecked", "shelf"],
])("behind a library's middleware, a request field is %s as %s", async (outcome, name) => {
  const files = edit(APP, "->name('v1.')", "->middleware(\\Acme\\TidyMiddleware::class)");
  const outcomes = await judge(files, "POST /api/v1/loans", [], { request: [name, "pickup"] });
  expect(outcomes).toMatchObject({ [`request.${name}`]: outcome, "request.tool_id": "unchecked" });
});

test("a field that a middleware fills in is not demanded of the client", async () => {
  const files = {
    ...edit(APP, "->name('v1.')", "->middleware(Desk::class)"),
    "app/Desk.php":
      "<?php class Desk { function handle($request, $next) { $request->merge(['pickup' => 'desk']); return $next($request); } }",
  };
  expect(await judgeFields(files, "POST /api/v1/loans", "201", { request: ["tool_id: integer"] })).toEqual(["passed"]);
});

test.each([
  ["GET /api/tools", "200", ["data[].id: integer", "data[].title: string"], ["data[].name"]],
  [
    "GET /api/tools/{id}",
    "200",
    ["data.age: integer", "data.shelf: string", "data.sharp: boolean", "data.label"],
    ["data.id: string"],
  ],
  ["GET /api/tools/{id}/plain", "200", ["deposit: string", "created_at: string"], ["sharp: integer"]],
  ["POST /api/tools", "201", ["tool.id: integer", "tool.name: string", "saved: boolean"], ["tool.note"]],
  ["GET /api/tag", "200", ["id: integer", "colour: string"], ["isNew", "made"]],
  ["GET /api/page", "200", ["total: integer", "data[].name: string"], ["data: object"]],
])("the migrations and the models give the types of %s", async (name, status, kept, broken) => {
  expect(await judgeFields(MODELS, name, status, { body: [...kept, ...broken] })).toEqual([
    ...kept.map(() => "passed"),
    ...broken.map(() => "mismatch"),
  ]);
});

test.each([
  ["'sharp' => 'boolean', ", ""],
  ["['secret']", "['sharp']"],
  ["public function age()", "public function getSharpAttribute() { return grind(); } public function age()"],
  ["$table->text('note')->nullable()", "$table->dropColumn('sharp')"],
  ["{ return $tool; }", "{ return response()->json(Tool::create(['name' => 'saw'])); }"],
  ["{ return $tool; }", "{ return response()->json(Tool::first(['id'])); }"],
  ["{ return $tool; }", "{ $tool->makeHidden('sharp'); return $tool; }"],
])("a column proves nothing with %j as %j", async (before, after) => {
  const fields = { body: ["sharp: boolean"] };
  expect(await judgeFields(edit(MODELS, before, after), "GET /api/tools/{id}/plain", "200", fields)).toEqual([
    "unchecked",
  ]);
});

test.each([
  ["passed", "$request->validate(RULES);"],
  ["passed", "if (Validator::make($request->all(), RULES)->fails()) abort(422);"],
  ["passed", "$checks = check($request->all(), RULES); if ($checks->fails()) abort(422);"],
  ["unchecked", "Validator::make($request->all(), RULES);"],
])("a rule is %s in %s", async (outcome, code) => {
  const files = {
    ...edit(MODELS, "return $this->save($request);", code.replace("RULES", "['days' => 'required|integer']")),
    "app/helpers.php": "<?php\nfunction check($data, $rules) { return Validator::make($data, $rules); }",
  };
  expect(await judgeFields(files, "POST /api/tools", "200", { request: ["days: integer"] })).toEqual([outcome]);
});

test("the path that a documentation generator describes is not one that it serves", async () => {
  const files = {
    ...APP,
    "composer.json": '{ "require": { "dedoc/scramble": "^0.12" } }',
    "config/scramble.php": "<?php return ['api_path' => 'api'];",
  };
  expect(await judge(files, "GET /api/v1/drawers")).toEqual({ route: "mismatch" });
});
