import { expect, test } from "vitest";
import { RAILS_APP as APP, RAILS_MODELS_APP as MODELS } from "../../../../../test/support/apps/rails.js";
import { edit, judge, judgeFields } from "../test-support/judge-one.js";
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
    ["reply(present(1), status: :created)", "code = @new ? :created : :ok\nreply(present(1), status: code)"],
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
    "engines/fees/app/controllers/fees/rates_controller.rb": "class Fees::RatesController\n  def index; end\nend\n",
  };
  expect(await judge(files, "GET /fees/rates")).toEqual({ route: "passed" });
  expect(await judge(files, "GET /rates")).toEqual({ route: "mismatch" });
});

test.each([
  ["/tools", ["id: integer", "state: string", "deposit: string", "weight: number"], ["name"]],
  [
    "/tools/{id}",
    ["shelf.code: string", "neighbours[].name: string", "others[].weight: number", "size.long: boolean"],
    ["shelf.id"],
  ],
  ["/tools/{id}/plain", ["sharp: boolean", "created_at: string"], ["title", "state: integer", "deposit: number"]],
  ["/tools/{id}/card", ["id: integer", "title: string", "heavy: boolean"], ["name"]],
  ["/tools/{id}/label", ["code: string", "made: string", "sharp: boolean"], ["id"]],
  ["/tools/{id}/picked", ["sharp: boolean", "title: string", "shelf: object"], ["name"]],
])("the schema and the models give the types of %s", async (path, kept, broken) => {
  expect(await judgeFields(MODELS, `GET ${path}`, "200", { body: [...kept, ...broken] })).toEqual([
    ...kept.map(() => "passed"),
    ...broken.map(() => "mismatch"),
  ]);
});

test.each([
  ["  belongs_to :shelf", "  attribute :sharp, :string"],
  ["  belongs_to :shelf", "  def sharp = Grinder.ask(self)"],
  ["  belongs_to :shelf", "  delegate :sharp, to: :blade"],
  ["  belongs_to :shelf", "  def as_json(*) = super.camelize"],
  ["  belongs_to :shelf", '  self.table_name = "implements"'],
  ["Tool.find(params[:id])", "Catalogue.tools.find(params[:id])"],
  ["Tool.find(params[:id])", "params[:id] ? Tool.first : Shelf.first"],
  ["render json: @tool.as_json\n", "body = @tool.as_json\nbody.delete('sharp')\nrender json: body\n"],
])("a column proves nothing with %j as %j", async (before, after) => {
  const fields = { body: ["sharp: boolean"] };
  expect(await judgeFields(edit(MODELS, before, after), "GET /tools/{id}/plain", "200", fields)).toEqual(["unchecked"]);
});

test("structure.sql gives the types too", async () => {
  const { "db/schema.rb": _, ...rest } = MODELS;
  const sql =
    "CREATE TABLE public.tools (\n    id bigint NOT NULL,\n    tags text[] NOT NULL,\n    note character varying\n);\n";
  const fields = { body: ["id: integer", "tags: array", "note: string", "sharp"] };
  expect(await judgeFields({ ...rest, "db/structure.sql": sql }, "GET /tools/{id}/plain", "200", fields)).toEqual([
    "passed",
    "passed",
    "unchecked",
    "mismatch",
  ]);
});

test.each([
  ["passed", "Tool.create!(tool_params)"],
  ["unchecked", 'Tool.create!(tool_params.merge(name: "saw"))'],
])("a parameter has the type of its column, and the model's demand is %s after %s", async (outcome, code) => {
  const fields = { request: ["name: string", "weight?: number", "note?: boolean"] };
  const files = edit(MODELS, "Tool.create!(tool_params)", code);
  expect(await judgeFields(files, "POST /tools", "201", fields)).toEqual([outcome, "passed", "mismatch"]);
});

test("a flat body is not wrapped under the defaults of Rails 6", async () => {
  const files = { ...edit(APP, "(:terms)", "(:loan)"), "config/application.rb": "config.load_defaults 6.1\n" };
  expect(await judgeFields(files, "POST /api/v1/loans", "201", { request: ["tags?: array"] })).not.toContain("passed");
});

test.each([
  [["mismatch", "mismatch"], "status, headers, body = @app.call(env)\n[status, headers.merge(A), body]"],
  [["mismatch", "unchecked"], "s, h, body = @app.call(env)\n[s, h, body.map { |part| camelize(JSON.parse(part)) }]"],
  [["unchecked", "mismatch"], 'env["rack.input"] = underscore(env)\n@app.call(env)'],
  [["unchecked", "unchecked"], "s, h, body = @app.call(env)\n[s, h, Tidy.run(body)]"],
  [["unchecked", "unchecked"], "config.middleware.insert_before 0, Acme::Tidy"],
  [
    ["mismatch", "mismatch"],
    "config.middleware.insert_before 0, Rack::Cors\nconfig.middleware.use Keys\n@app.call(env)",
  ],
])("fields are %j behind the middleware %j", async (outcomes, code) => {
  const files = { ...APP, "lib/keys.rb": `class Keys\ndef call(env)\n${code}\nend\nend\n` };
  const fields = { request: ["terms.toolId?"], body: ["envelope"] };
  expect(await judgeFields(files, "POST /api/v1/loans", "201", fields)).toEqual(outcomes);
});

test.each([
  ["passed", "render json: { id: current_keeper.id, tool: current_user.tools.first }.to_json"],
  ["mismatch", "render json: { id: @tool.name, tool: @tool.to_json }"],
])("a number and an object are %s in %s", async (outcome, code) => {
  const files = {
    ...edit(MODELS, "render json: @tool.as_json\n", `${code}\n`),
    "app/models/keeper.rb":
      'class Keeper < ActiveRecord::Base\n  self.table_name = "shelves"\n  devise :lockable\nend\n',
  };
  const fields = { body: ["id: integer", "tool: object"] };
  expect(await judgeFields(files, "GET /tools/{id}/plain", "200", fields)).toEqual([outcome, outcome]);
});
