// The fields that Python, Go and Java declare for a route.
import { loadConfig } from "@gatewright/project";
import { findRoutes } from "@gatewright/routes/internal";
import { describe, expect, test } from "vitest";
import { createFolder } from "../../../../../test/support/project.js";
import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

async function read(files) {
  const { routes } = await findRoutes(loadConfig(createFolder(files)));
  const { request = {}, declared = [], responses } = routes[0].readHandler();
  const response = [...declared, ...responses.filter(({ status }) => status < 300)].find(({ shape }) => shape)?.shape;
  return { ...request, response };
}
const names = (shape) => [...Object.keys(shape?.properties ?? {}), ...(shape?.hasAllProperties ? [] : ["…"])].join(" ");

describe("FastAPI", () => {
  const app = (models, parameters = "loan: Loan", { options = "", body = "return store.save()" } = {}) => ({
    "main.py": `import enum, store
from datetime import date
from typing import Annotated, ClassVar, Literal, Optional
from fastapi import Body, Depends, FastAPI, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field, computed_field, field_validator, model_validator
from pydantic.alias_generators import to_camel
app = FastAPI()
${models}
@app.post("/a"${options})
def a(${parameters}): ${body}
`,
  });
  const model = (...lines) => `class Loan(BaseModel):\n${lines.map((line) => `    ${line}\n`).join("")}`;
  const AROUND = 'class Kind(str, enum.Enum):\n    A = "a"\nclass Tool(BaseModel):\n    id: int\nMOST = 9\n';

  test.each([
    ["a: int", { types: ["integer"], required: true, nullable: false, hasAllRules: true }],
    ["a: Optional[str] = None", { types: ["string"], required: false, nullable: true }],
    ["a: float = Field(..., gt=-0.5, le=MOST)", { required: true, exclusiveMinimum: -0.5, maximum: 9 }],
    ["a: Annotated[str, Field(min_length=1)] | None = None", { minLength: 1, nullable: true }],
    [
      "a: list[date] = Field(default_factory=list, max_length=3)",
      { required: false, maxItems: 3, items: { format: "date" } },
    ],
    ['a: Literal["x", "y"] = "x"', { enum: ["x", "y"], default: "x" }],
    ["a: Kind", { types: ["string"], enum: ["a"] }],
    ['a: "Tool"', { properties: { id: { types: ["integer"] } } }],
    ['a: list["Loan"]', { items: { types: ["object"] } }],
    ['a: int\n    @field_validator("a")\n    def check(cls, a): return a', { hasAllRules: false }],
  ])("reads %s", async (line, shape) => {
    expect((await read(app(AROUND + model(line), undefined, { body: "return 1" }))).body.properties.a).toMatchObject(
      shape,
    );
  });

  test.each([
    ['T = TypeVar("T")\nclass Box(BaseModel, Generic[T]):', "Box[Tool]"],
    ['T = TypeVar("T")\nclass Box(BaseModel, Generic[T]):', "Tools"],
    ["class Box[T: BaseModel](BaseModel):", "Box[Tool]"],
  ])("puts the type argument into %j, as %s", async (head, type) => {
    const models = `from typing import Generic, TypeVar\n${AROUND}${head}\n    data: list[T]\nclass Tools(Box[Tool]): pass`;
    const { response } = await read(app(models, "", { options: `, response_model=${type}` }));
    expect(names(response.properties.data.items)).toBe("id");
  });

  test.each([
    [["a: int = Field(alias='b')", "_own: int", "shared: ClassVar[int] = 1"], "b", "b"],
    [["a: int = Field(serialization_alias='b')", "c: int = Field(exclude=True)"], "a c", "b"],
    [
      ["due_on: int", "model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)"],
      "dueOn due_on",
      "dueOn",
    ],
    [["due_on: int", "class Config:", "    alias_generator = store.rename"], "…", "…"],
    [["a: int", "model_config = {'extra': 'allow'}"], "a …", "a …"],
    [["a: int", "@model_validator(mode='before')", "def move(cls, data): return data"], "a …", "a"],
    [["a: int", "@computed_field", "@property", "def b(self) -> str: return ''"], "a", "a b"],
  ])("names the fields of %j", async (lines, inRequest, inResponse) => {
    const { body, response } = await read(app(model(...lines), undefined, { options: ", response_model=Loan" }));
    expect([names(body), names(response)]).toEqual([inRequest, inResponse]);
  });

  test.each([
    ["loan: Long", "a b", ""],
    ["loan: Loan, days: int = Body(1), page: int = Query(1, alias='p')", "loan days", "p"],
    ["loan: Loan = Body(embed=True), paging=Depends(page)", "loan", "limit"],
    ["request: Request, days: int", "…", "days …"],
  ])("sorts the parameters %s into body and query", async (parameters, inBody, inQuery) => {
    const { body, query } = await read(
      app(`${model("a: int")}class Long(Loan):\n    b: int\ndef page(limit: int = 5): pass`, parameters),
    );
    expect([names(body), names(query)]).toEqual([inBody, inQuery]);
  });

  test.each([
    ["store.save(); return {}", "", "mismatch"],
    ["return store.save()", ", response_model=Loan", "mismatch"],
    ["return store.save()", "", "unchecked"],
    ["store.save(response); return {}", "", "unchecked"],
    ["store.save(); response.status_code = 201; return {}", "", "passed"],
  ])("with %s%s, a promised 201 is %s", async (body, options, outcome) => {
    const files = app(model("a: int"), "response: Response", { options, body });
    expect((await runCheck(apiSourceCheck, files, [endpoint("POST /a", ["201"])])).outcomes["POST /a 201"]).toBe(
      outcome,
    );
  });
});

describe("Go", () => {
  const BIND = "var loan Loan; c.BindJSON(&loan); c.JSON(200, loan)";
  const app = (fields, body = BIND) => ({
    "go.mod": "module shed\ngo 1.22\n",
    "main.go": `package main
import ("encoding/json"; "time"; "example.com/base"; "github.com/gin-gonic/gin"; "github.com/go-playground/validator/v10")
type Days int
type Money int
func (Money) MarshalJSON() ([]byte, error) { return nil, nil }
type Stamp struct { At time.Time }
type Envelope struct { Data any }
type Store interface { List() ([]*Loan, error) }
var store Store
type Loan struct {
${fields.replaceAll("'", "`")}
}
func main() { gin.New().POST("/a", func(c *gin.Context) { ${body} }) }
`,
  });

  test.each([
    [
      `A string 'json:"a" binding:"required,min=2,email"'`,
      { types: ["string"], required: true, minLength: 2, format: "email" },
    ],
    [
      `A Days 'json:"a" binding:"omitempty,gt=0,lte=9"'`,
      { types: ["integer"], required: false, exclusiveMinimum: 0, maximum: 9 },
    ],
    [`A string 'json:"a" binding:"omitempty,required"'`, { required: false }],
    [`A []string 'json:"a" binding:"max=3,dive,max=9"'`, { maxItems: 3, items: { types: ["string"] } }],
    [`A *string 'json:"a" binding:"oneof=x y"'`, { enum: ["x", "y"] }],
    [`A int64 'json:"a,string"'`, { types: ["string"] }],
    [`A []byte 'json:"a"'`, { types: ["string"] }],
    [`A Stamp 'json:"a"'`, { properties: { at: { format: "date-time" } } }],
  ])("reads %s", async (field, shape) => {
    expect((await read(app(field))).body.properties.a).toMatchObject(shape);
  });

  test.each([
    ["labstack/echo/v4", "echo.New().POST", "echo.Context", "c.Bind(&loan)"],
    ["gofiber/fiber/v2", "fiber.New().Post", "*fiber.Ctx", "c.BodyParser(&loan)"],
    ["gofiber/fiber/v3", "fiber.New().Post", "fiber.Ctx", "c.Bind().Body(&loan)"],
  ])("reads the body that %s binds", async (library, register, context, bind) => {
    const code = `package main
import "github.com/${library}"
type Loan struct { Days int \`json:"days"\` }
func main() { ${register}("/a", func(c ${context}) error { var loan Loan; return ${bind} }) }
`;
    expect(names((await read({ "go.mod": "module shed", "main.go": code })).body)).toBe("days");
  });

  test.each([
    [`A, b int\nC int 'json:"-"'`, "A"],
    [`Stamp\nInner Stamp 'json:"inner"'`, "inner At"],
    ["base.Model\nA int", "A …"],
    ["Money\nA int", "…"],
  ])("names the response's fields of %j", async (fields, expected) => {
    expect(names((await read(app(fields))).response)).toBe(expected);
  });

  test.each([
    ["", undefined],
    ["if validator.New().Struct(loan) != nil { c.Status(400) }", true],
    ["validator.New().Struct(loan); c.Status(400)", undefined],
  ])("counts a validate tag after %j as %s", async (call, required) => {
    const body = `var loan Loan; json.NewDecoder(c.Request.Body).Decode(&loan); ${call}`;
    expect((await read(app(`A int 'json:"a" validate:"required"'`, body))).body.properties.a.required).toBe(required);
  });

  test("takes a body's type from an interface's method, and from what an envelope is given", async () => {
    const { response } = await read(app("A int", "loans, _ := store.List(); c.JSON(200, Envelope{loans})"));
    expect(response.properties.Data.items.properties.A.types).toEqual(["integer"]);
  });

  test("lets a request, but not a response, spell a name in another case", async () => {
    const promised = endpoint("POST /a", ["200"], { request: ["toolid?: string", "tool?"], body: ["toolid"] });
    expect((await runCheck(apiSourceCheck, app("ToolID string"), [promised])).outcomes).toMatchObject({
      "POST /a request.toolid": "passed",
      "POST /a 200 body.toolid": "mismatch",
    });
  });
});

describe("Spring", () => {
  const app = (types, parameters = "@Valid @RequestBody Loan loan", returns = "ResponseEntity<Loan>", more = {}) => ({
    "src/main/java/A.java": `import java.util.*; import com.fasterxml.jackson.annotation.*; import jakarta.validation.constraints.*;
import lombok.*; import org.springframework.http.*; import org.springframework.web.bind.annotation.*;
enum Kind { A, B }
record Tool(@NotNull Long id) {}
record Envelope<T>(T data) {}
${types}
@RestController class A { static final int MOST = 9; @PostMapping("/a") ${returns} a(${parameters}) { return com.acme.Store.save(); } }`,
    ...more,
  });

  test.each([
    ["@NotBlank @Size(max = A.MOST) String a", { types: ["string"], required: true, minLength: 1, maxLength: 9 }],
    ["@Min(1) @Max(5) int a", { types: ["integer"], minimum: 1, maximum: 5 }],
    ["@NotEmpty List<UUID> a", { minItems: 1, items: { format: "uuid" } }],
    ["Kind a", { enum: ["A", "B"] }],
    ["@Valid Tool a", { properties: { id: { required: true } } }],
  ])("reads %s", async (component, shape) => {
    expect((await read(app(`record Loan(${component}) {}`))).body.properties.a).toMatchObject(shape);
  });

  test("counts no constraint that nothing checks", async () => {
    expect(
      (await read(app("record Loan(@NotNull String a) {}", "@RequestBody Loan loan"))).body.properties.a.required,
    ).toBeUndefined();
    expect((await read(app("record Loan(Tool a) {}"))).body.properties.a.properties.id.required).toBeUndefined();
  });

  test.each([
    ['record Loan(@JsonProperty("b") int a, @JsonIgnore int c) {}', "b", "b"],
    ["@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class) record Loan(int dueOn) {}", "due_on", "due_on"],
    [
      "@Data class Base { private long id; } @Data class Loan extends Base { private boolean isLate; static int count; }",
      "id late",
      "id late",
    ],
    [
      "class Loan { private int a; private int b; public int getA() { return a; } public int getSum() { return 1; } }",
      "a b",
      "a sum",
    ],
    ["record Loan(@JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String secret, int a) {}", "secret a", "a"],
    ["@Data class Loan extends com.acme.Entity { int a; }", "a …", "a …"],
    ["@JsonSerialize(using = Own.class) record Loan(int a) {}", "…", "…"],
  ])("names the fields of %s", async (types, inRequest, inResponse) => {
    const { body, response } = await read(app(types));
    expect([names(body), names(response)]).toEqual([inRequest, inResponse]);
  });

  test("follows type arguments, the naming setting and parameters", async () => {
    const settings = {
      "src/main/resources/application.properties": "spring.jackson.property-naming-strategy=SNAKE_CASE",
    };
    const parameters = '@RequestParam("p") int page, @RequestParam(defaultValue = "5") int size';
    const { query, response } = await read(
      app("record Loan(int dueOn) {}", parameters, "Envelope<List<Loan>>", settings),
    );
    expect(names(response.properties.data.items)).toBe("due_on");
    expect(query).toMatchObject({
      properties: { p: { required: true }, size: { required: false, default: "5" } },
      hasAllProperties: true,
    });
  });

  test.each([
    ["mismatch", "chain.doFilter(request, response)"],
    ["unchecked", "chain.doFilter(request, new ContentCachingResponseWrapper(response))"],
  ])("a missing field is %s behind a filter that calls %s", async (outcome, code) => {
    const files = app(`class Keys implements Filter { void doFilter() { ${code}; } }`, "", "Tool");
    const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("POST /a", ["200"], { body: ["envelope"] })]);
    expect(outcomes["POST /a 200 body.envelope"]).toBe(outcome);
  });

  test.each([
    ["Tool", "", "mismatch"],
    ["Tool", "HttpServletResponse response", "unchecked"],
    ["ResponseEntity<Tool>", "", "unchecked"],
  ])(
    "with a result %s from code out of sight and parameters %j, a promised 201 is %s",
    async (returns, parameters, outcome) => {
      const { outcomes } = await runCheck(apiSourceCheck, app("", parameters, returns), [endpoint("POST /a", ["201"])]);
      expect(outcomes["POST /a 201"]).toBe(outcome);
    },
  );
});
