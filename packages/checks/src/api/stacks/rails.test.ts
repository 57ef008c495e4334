import { expect, test } from "vitest";
import { RAILS_APP as APP } from "../../../../../test/support/apps/rails.js";
import { edit, judge } from "../test-support/judge-one.js";
import { EVERY_ENDPOINT, testFixture } from "../test-support/stack-fixture.js";

testFixture(APP, {
  drifts: [
    ['scope "v1"', 'scope "v2"', ...EVERY_ENDPOINT],
    ["on: :collection", "on: :member", "GET /loans/overdue"],
    [":show, :destroy]", ":show]", "DELETE /loans/{id}"],
    ["def destroy; end", "", "DELETE /loans/{id}"],
    ["def destroy; end", "def destroy = head(:ok)", "DELETE /loans/{id} 204"],
    ["status: :created", "status: :ok", "POST /loans 201"],
    [
      "  namespace :api do",
      '  get "api/v1/loans/:name", to: "shelves#show"\n  namespace :api do',
      "GET /loans/overdue",
    ],
  ],
  doubts: [
    ['scope "v1"', 'scope ENV["VERSION"]', "POST /loans"],
    ["only: [:create, :show, :destroy]", "only: ACTIONS", "POST /loans"],
    ["get :overdue, on: :collection", "overdue_routes", "GET /loans/overdue"],
    ["def destroy; end", "def destroy = respond_with(1)", "DELETE /loans/{id} 204"],
    ["  namespace :api do", "  namespace(:api do", "POST /loans"],
  ],
  refactors: [
    ['scope "v1", module: :v1', "namespace :v1"],
    ["get :overdue, on: :collection", 'collection { get "overdue" }'],
    ["def destroy; end", "def destroy\n        head :no_content\n      end"],
    ["  namespace :api do", '  get "api/v1/loans/:id", to: "shelves#show", id: /x+/\n  namespace :api do'],
  ],
});

test("strong parameters give names and nesting, and a hash gives the body", async () => {
  const fields = {
    request: ["terms: object", "terms.tags?: array", "terms.days?: integer", "terms.weeks?"],
    body: ["id: integer", "closed"],
  };
  expect(await judge(APP, "POST /api/v1/loans", ["201"], fields)).toEqual({
    route: "passed",
    "request.terms": "passed",
    "request.terms.tags": "passed",
    "request.terms.days": "unchecked",
    "request.terms.weeks": "mismatch",
    201: "passed",
    "201 body.id": "passed",
    "201 body.closed": "mismatch",
  });
});

test("a flat body is wrapped in the controller's name", async () => {
  expect(
    await judge(edit(APP, "(:terms)", "(:loan)"), "POST /api/v1/loans", [], { request: ["tags?: array"] }),
  ).toEqual({ route: "passed", "request.tags": "passed" });
});

test("a Jbuilder template gives the body, with its partials", async () => {
  const files = {
    ...edit(APP, "render json: present(params[:id])", ""),
    "app/views/api/v1/loans/show.json.jbuilder":
      'json.partial! "loan", loan: @loan\njson.tools @tools do |tool|\n  json.name tool.name\nend\n',
    "app/views/api/v1/loans/_loan.json.jbuilder": "json.extract! loan, :id\njson.due loan.due.iso8601\n",
  };
  expect(
    await judge(files, "GET /api/v1/loans/{id}.json", ["200"], { body: ["due", "tools: array", "id", "fee"] }),
  ).toEqual({
    route: "passed",
    200: "passed",
    "200 body.due": "passed",
    "200 body.tools": "passed",
    "200 body.id": "unchecked",
    "200 body.fee": "mismatch",
  });
});

test("a gem's routes are a doubt below their path only", async () => {
  const files = edit(APP, "  draw :admin", '  devise_for :members\n  mount Jobs::Web => "/jobs"');
  expect(await judge(files, "POST /members/sign_in")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /jobs")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /queue")).toEqual({ route: "mismatch" });
});

test("an engine of the project is read below its mount", async () => {
  const files = {
    ...edit(APP, "  draw :admin", '  mount Fees::Engine, at: "/fees"'),
    "engines/fees/config/routes.rb": "Fees::Engine.routes.draw do\n  resources :rates, only: :index\nend\n",
  };
  expect(await judge(files, "GET /fees/rates")).toEqual({ route: "passed" });
  expect(await judge(files, "GET /rates")).toEqual({ route: "mismatch" });
});
