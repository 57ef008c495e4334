import { expect, test } from "vitest";
import { LARAVEL_APP as APP } from "../../../../../test/support/apps/laravel.js";
import { edit, judge } from "../test-support/judge-one.js";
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
