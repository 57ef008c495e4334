import { loadConfig } from "@gatewright/project";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { createFolder } from "../../../../test/support/project.js";
import { checkOpenApi } from "./check-openapi.js";

const FILES = {
  "gatewright.yaml": "api:\n  openapi: api/openapi.yaml\n",
  "api/openapi.yaml": `openapi: 3.1.0
servers:
  - url: https://{host}/api/{version}/
    variables: { host: { default: shed.test }, version: { default: v1 } }
paths:
  /loans:
    post:
      requestBody: { $ref: "#/components/requestBodies/Loan" }
      responses:
        201:
          content: { application/json: { schema: { $ref: "schemas.yaml#/Loan" } } }
        "404": { description: "tool_not_found: no tool has this id" }
        "409":
          content:
            application/problem+json:
              schema:
                properties: { error: { properties: { code: { enum: [tool_on_loan, tool_broken] } } } }
  /loans/{loanId}: { $ref: "paths/loan.yaml" }
components:
  requestBodies:
    Loan: { content: { application/json: { schema: { $ref: "schemas.yaml#/NewLoan" } } } }
`,
  "api/paths/loan.yaml": `parameters:
  - { name: loanId, in: path, required: true, schema: { type: string, format: uuid } }
get:
  parameters:
    - { name: view, in: query, schema: { type: string, enum: [short, full] } }
  responses:
    "200": { content: { application/json: { schema: { $ref: "../schemas.yaml#/Loan" } } } }
    "422": { description: Validation error }
`,
  "api/schemas.yaml": `NewLoan:
  type: object
  required: [borrower]
  properties:
    borrower: { type: string, minLength: 1, maxLength: 60 }
    days:
      anyOf: [{ type: integer, exclusiveMinimum: 0, maximum: 14 }, { type: "null" }]
      default: 7
Loan:
  allOf:
    - $ref: "#/NewLoan"
    - properties:
        id: { type: string, format: uuid }
        renewals: { type: array, items: { $ref: "#/Loan" } }
`,
};

const ask = (name, type, required, constraints = "") => ({ name, type, required, constraints });
const answer = (status, error = null, fields = {}) => ({
  status,
  error,
  description: "",
  fields: Object.entries(fields).map(([name, type]) => ({ name, type, notes: "" })),
});
const ENDPOINTS = [
  {
    method: "POST",
    path: "/api/v1/loans",
    request: [ask("borrower", "string", true, "1-60 chars"), ask("days", "integer", false, "min 1, max 14, default 7")],
    responses: [
      answer(201, null, { id: "UUID", "renewals[].days": "integer | null" }),
      answer(404, "tool_not_found"),
      answer(409, "tool_on_loan"),
    ],
  },
  {
    method: "GET",
    path: "/api/v1/loans/:id",
    request: [ask("id", "UUID", true), ask("view (query)", "string", false, "one of short, full")],
    responses: [answer(200)],
  },
];

async function check(files = FILES, endpoints = ENDPOINTS) {
  const root = createFolder(files);
  return checkOpenApi({ root, config: loadConfig(root), endpoints });
}

function edit(before, after) {
  const [path, text] = Object.entries(FILES).find(([, text]) => text.includes(before));
  return { ...FILES, [path]: text.replace(before, () => after) };
}

const fieldsOf = (points, outcome) => points.filter((point) => point.outcome === outcome).map(({ field }) => field);

test("a document over several files proves every point", async () => {
  const points = await check();
  expect(points.filter(({ outcome }) => outcome !== "passed")).toEqual([]);
  expect(points).toHaveLength(12);
  expect(points).toContainEqual(
    expect.objectContaining({ field: "POST /api/v1/loans request.days", file: "api/schemas.yaml", line: 6 }),
  );
});

test.each([
  ["JSON with tabs", (text) => JSON.stringify(parse(text), null, "\t")],
  ["compact JSON", (text) => JSON.stringify(parse(text))],
  ["CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("reads %s", async (_, save) => {
  const points = await check({ ...FILES, "api/openapi.yaml": save(FILES["api/openapi.yaml"]) });
  expect(fieldsOf(points, "passed")).toHaveLength(12);
});

test("reads a 3.0 exclusive bound", async () => {
  const points = await check(edit("exclusiveMinimum: 0", "minimum: 0, exclusiveMinimum: true, nullable: true"));
  expect(fieldsOf(points, "passed")).toHaveLength(12);
});

test("takes a prefix that the document does not show from the configuration", async () => {
  const files = { ...edit("/api/{version}/", "/v1"), "gatewright.yaml": `${FILES["gatewright.yaml"]}  prefix: /api\n` };
  expect(fieldsOf(await check(files), "passed")).toHaveLength(12);
});

describe("a drift is a mismatch", () => {
  test.each([
    ["  /loans:", "  /lendings:", "POST /api/v1/loans"],
    ["    post:", "    put:", "POST /api/v1/loans"],
    ["201:", "200:", "POST /api/v1/loans 201"],
    ['"409":', '"400":', "POST /api/v1/loans 409 tool_on_loan"],
    ["tool_on_loan,", "tool_out,", "POST /api/v1/loans 409 tool_on_loan"],
    ["maximum: 14", "maximum: 30", "POST /api/v1/loans request.days"],
    ["exclusiveMinimum: 0", "minimum: 0", "POST /api/v1/loans request.days"],
    ["default: 7", "default: 3", "POST /api/v1/loans request.days"],
    ["[borrower]", "[borrower, days]", "POST /api/v1/loans request.days"],
    ["[borrower]", "[]", "POST /api/v1/loans request.borrower"],
    ["borrower: { type: string", "borrower: { type: integer", "POST /api/v1/loans request.borrower"],
    ["[borrower]\n  properties:", "[borrower, pin]\n  properties:\n    pin: {}", "POST /api/v1/loans request.pin"],
    ["id: { type: string, format: uuid }", "id: { type: string, writeOnly: true }", "POST /api/v1/loans 201 body.id"],
    ["borrower: { type", "borrower: { readOnly: true, type", "POST /api/v1/loans request.borrower"],
    ["        id: {", "        key: {", "POST /api/v1/loans 201 body.id"],
    ["[short, full]", "[short]", "GET /api/v1/loans/:id request.view (query)"],
    ["name: view", "name: mode", "GET /api/v1/loans/:id request.view (query)"],
  ])("%j to %j", async (before, after, field) => {
    expect(fieldsOf(await check(edit(before, after)), "mismatch")).toEqual([field]);
  });

  test("another base path", async () => {
    expect(fieldsOf(await check(edit("default: v1", "default: v2")), "mismatch")).toHaveLength(2);
  });
});

describe("what the document leaves open is unchecked", () => {
  test.each([
    ["paths/loan.yaml", "https://shed.test/loan.yaml", "nothing is fetched"],
    ["paths/loan.yaml", "../..", "leads out of the project"],
    ["paths/loan.yaml", "#/paths/~1loans~1%7BloanId%7D", "circle"],
    ["schemas.yaml#/NewLoan", "schemas.yaml#/Gone", "leads nowhere"],
    ["id: { type: string, format: uuid }", "id: { type: string, nullable: true }", "it may be null"],
    [", maxLength: 60", "", "nothing confirms: max"],
    ['"409":', '"4XX":', "may or may not stand for 409"],
    ["enum: [tool_on_loan, tool_broken]", "type: string", "not its error code"],
  ])("%j to %j", async (before, after, reason) => {
    const points = await check(edit(before, after));
    expect(fieldsOf(points, "mismatch")).toEqual([]);
    expect(points.find(({ outcome }) => outcome === "unchecked").reason).toContain(reason);
  });

  test("an error that a generated document does not list", async () => {
    const points = await check(FILES, [{ ...ENDPOINTS[1], responses: [answer(404)] }]);
    expect(fieldsOf(points, "unchecked")).toEqual(["GET /api/v1/loans/:id 404"]);
  });
});

test.each([
  ["openapi: 3.1.0", 'swagger: "1.2"', "api/openapi.yaml:1: expected OpenAPI 3 or Swagger 2.0, found version 1.2"],
  ["    post:", "   post: [", /^api\/openapi.yaml:\d+: /],
  ["api/openapi.yaml", "gone.yaml", "gone.yaml does not exist"],
])("refuses %j changed to %j", async (before, after, message) => {
  await expect(check(edit(before, after))).rejects.toThrow(message);
});

test("reads Swagger 2.0, with the lines of the document as it is written", async () => {
  const swagger = `swagger: 2.0
basePath: /api/v1
paths:
  /loans:
    post:
      parameters:
        - { in: body, name: loan, schema: { $ref: "#/definitions/NewLoan" } }
      responses:
        201: { description: made, schema: { $ref: "schemas.yaml#/Loan" } }
        404: { description: tool_not_found }
        409: { description: tool_on_loan }
  /loans/{loanId}:
    get:
      parameters:
        - { in: path, name: loanId, type: string }
        - { in: query, name: view, type: string, enum: [short, full] }
      responses: { 200: { description: found } }
definitions:
  NewLoan:
    required: [borrower]
    properties:
      borrower: { type: string, minLength: 1, maxLength: 50 }
      days: { type: integer, minimum: 1, maximum: 14, default: 7 }
`;
  const points = await check({ ...FILES, "api/openapi.yaml": swagger });
  expect(points.filter(({ outcome }) => outcome !== "passed")).toMatchObject([
    { field: "POST /api/v1/loans request.borrower", found: "max 50 in the OpenAPI document", line: 22 },
  ]);
});

test("reads a document of more than 1 MiB, and refuses one of more than 32", async () => {
  const padded = (size) => edit("openapi: 3.1.0", `openapi: 3.1.0\n#${" ".repeat(size * 2 ** 20)}`);
  expect(fieldsOf(await check(padded(2)), "passed")).toHaveLength(12);
  await expect(check(padded(32))).rejects.toThrow("over the limit of 32 MiB");
});
