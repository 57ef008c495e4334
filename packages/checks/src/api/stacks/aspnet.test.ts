import { expect, test } from "vitest";
import { ASPNET_APP as APP } from "../../../../../test/support/apps/aspnet.js";
import { edit, judge } from "../test-support/judge-one.js";
import { EVERY_ENDPOINT, testFixture } from "../test-support/stack-fixture.js";

testFixture(APP, {
  drifts: [
    ["api/v1/[controller]", "api/v2/[controller]", ...EVERY_ENDPOINT],
    ["[HttpPost]", "[HttpPut]", "POST /loans"],
    ['Route("overdue"), ', "", "GET /loans/overdue"],
    ["=> NoContent()", "=> Ok()", "DELETE /loans/{id} 204"],
    ["return Conflict(", "return BadRequest(", "POST /loans 409 tool_on_loan"],
  ],
  doubts: [
    ['"api/v1/[controller]"', "Elsewhere.Template", "POST /loans"],
    ["LoansController : ApiBase", "LoansController : CrudController", "POST /loans"],
    ["=> NoContent()", "=> _loans.Close(id).ToActionResult()", "DELETE /loans/{id} 204"],
  ],
  refactors: [
    [
      '[ApiController, Route("api/v1/[controller]")]',
      `class VersionedAttribute : Attribute, IRouteTemplateProvider {
        public VersionedAttribute(int version, string name) { Template = $"api/v{version}/{name}"; }
        public string Template { get; }
      }
      class FirstAttribute(string name = "[controller]") : VersionedAttribute(1, name);
      [ApiController, First]`,
    ],
    ['Route("api/v1/[controller]")', 'ApiVersion("1.0"), Route("api/v{version:apiVersion}/[controller]")'],
    ["=> NoContent()", "=> StatusCode((int)HttpStatusCode.NoContent)"],
    ["=> NoContent();", "{ return Done(); }\n    private IActionResult Done() => new NoContentResult();"],
    [
      '[ApiController, Route("api/v1/[controller]")]',
      'class V1Attribute : RouteAttribute { public V1Attribute(string name) : base($"api/v1/{name}") {} }\n[ApiController, V1("loans")]',
    ],
  ],
});

test("records and classes give the fields", async () => {
  const fields = {
    request: ["toolId: integer", "days?: string", "note?"],
    body: ["id: integer", "state: string", "tags: array", "secret"],
  };
  expect(await judge(APP, "POST /api/v1/loans", ["201"], fields)).toEqual({
    route: "passed",
    "request.toolId": "passed",
    "request.days": "mismatch",
    "request.note": "mismatch",
    201: "passed",
    "201 body.id": "passed",
    "201 body.state": "mismatch",
    "201 body.tags": "passed",
    "201 body.secret": "mismatch",
  });
});

test.each([
  ["passed", "JsonNamingPolicy.SnakeCaseLower"],
  ["mismatch", "null"],
  ["unchecked", "new Shouting()"],
])("url_code is %s with the naming policy %s", async (outcome, policy) => {
  const files = edit(
    APP,
    "AddControllers();",
    `ConfigureHttpJsonOptions(o => o.SerializerOptions.PropertyNamingPolicy = ${policy});`,
  );
  expect(await judge(files, "POST /sheds/{id}/shelves", ["201"], { body: ["url_code"] })).toMatchObject({
    "201 body.url_code": outcome,
  });
});

test("a group that nothing is seen to hand over may lie below any prefix", async () => {
  const files = edit(APP, 'sheds.MapGroup("{shed:int}").MapShelves();', "");
  expect(await judge(files, "POST /sheds/{id}/shelves")).toEqual({ route: "unchecked" });
  expect(await judge(files, "POST /sheds/{id}/drawers")).toEqual({ route: "mismatch" });
});

test("options that are handed to a class are read there", async () => {
  const files = {
    ...edit(APP, "AddControllers()", "AddControllers().AddJsonOptions(o => Json.Apply(o.JsonSerializerOptions))"),
    "Json.cs":
      "static class Json { static void Apply(Options o) { o.Converters.Add(new JsonStringEnumConverter()); } }",
    "Export.cs": "class Export { Options Own = new() { PropertyNamingPolicy = null }; }",
  };
  expect(await judge(files, "POST /api/v1/loans", ["201"], { body: ["state: string"] })).toMatchObject({
    "201 body.state": "passed",
  });
});

test("a path base is optional", async () => {
  const files = edit(APP, "app.MapControllers();", 'app.UsePathBase("/town"); app.MapControllers();');
  for (const path of ["/town/late", "/late"]) expect(await judge(files, `GET ${path}`)).toEqual({ route: "passed" });
});

test("a request may spell a field in any letter case", async () => {
  const files = {
    "Program.cs": `var app = WebApplication.Create();
app.MapPost("/sheds", (Shed shed) => Results.Ok());
app.Run();
record Shed(string OwnerName);`,
  };
  expect(await judge(files, "POST /sheds", [], { request: ["OwnerName?", "owner_name?"] })).toMatchObject({
    "request.OwnerName": "passed",
    "request.owner_name": "mismatch",
  });
});

test.each([
  ["mismatch", "var old = c.Response.Body; c.Response.Body = copy; await next(c); await copy.CopyToAsync(old);"],
  ["unchecked", "c.Response.Body = copy; await next(c); await Tidy.Send(copy, c);"],
  ["unchecked", "app.UseTidy();"],
  ["unchecked", "app.UseMiddleware<Tidy>();"],
  ["mismatch", "app.UseCors(); app.UseMiddleware<Layer>();"],
  ["unchecked", "c.Response.Body = copy; await next(c); await c.Response.WriteAsJsonAsync(new { envelope = copy });"],
  [
    "unchecked",
    "c.AddEndpointFilter(async (call, next) => { var result = await next(call); return new { envelope = result }; });",
  ],
])("a missing field is %s behind %s", async (outcome, code) => {
  const files = { ...APP, "Layer.cs": `class Layer { async Task Run(HttpContext c) { ${code} } }` };
  expect(await judge(files, "POST /api/v1/loans", ["201"], { body: ["envelope"] })).toMatchObject({
    "201 body.envelope": outcome,
  });
});

test.each([
  ["mismatch", "branch.UseEndpoints(all => all.MapControllers())"],
  ["unchecked", "branch.Run(Proxy.Pass)"],
])("a missing route is %s beside a branch with %s", async (route, code) => {
  const files = edit(APP, "app.MapControllers();", `app.MapWhen(IsPublic, branch => ${code});`);
  expect(await judge(files, "GET /drawers/7/keys/2")).toEqual({ route });
});
