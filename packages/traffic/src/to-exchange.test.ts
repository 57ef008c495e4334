import fc from "fast-check";
import { expect, test } from "vitest";
import { findCodes } from "./codes.js";
import { toTemplate } from "./route-template.js";
import { describeValues } from "./shapes.js";
import { createExchangeMaker } from "./to-exchange.js";
import { maskToken } from "./tokens.js";

test.each([
  ["/:id/firings", "/v1/kilns/7/firings", "/v1/kilns/{id}/firings"],
  ["/kilns/<int:id>", "/kilns/7", "/kilns/{id}"],
  ["v1/^kilns/(?P<pk>[^/.]+)/$", "/v1/kilns/7/", "/v1/kilns/{pk}"],
  ["/kilns/:id{[0-9]+}", "/kilns/7", "/kilns/{id}"],
  ["/kilns/{id:int}", "/kilns/7", "/kilns/{id}"],
  ["/", "/kilns", "/kilns"],
  ["/*", "/kilns", null],
  ["/pots/:id", "/kilns/7", null],
])("the route %s at %s is %s", (route, path, template) => expect(toTemplate(route, path)).toBe(template));

test("tokens are masked, and names are not", () => {
  const names = [
    "7",
    "oauth2-authorization",
    "addressLine2",
    "INVALID_EMAIL_ADDRESS",
    "userID",
    "ValidationError",
    "parseURLInput",
    "@type",
  ];
  expect(names.map(maskToken)).toEqual(names);
  const tokens = [
    "3b8f1c52-6a0d-4e7b-9c34-5d2e8a71f906",
    "a@b.invalid",
    "xK9fQ2mZp7Lw",
    "made-up-token-4711",
    "qWzXrTbNmKpLvHsD",
  ];
  expect(new Set(tokens.map(maskToken))).toEqual(new Set(["***"]));
});

test.each([
  [{ error: { code: "kiln_hot", message: "It is hot" }, user: "ann" }, ["error.code kiln_hot"]],
  [{ type: "https://docs.invalid/problems/kiln-hot", status: 409 }, ["type kiln-hot", "status 409"]],
  [{ detail: [{ type: "missing", input: { code: "typed" } }] }, ["detail.type missing"]],
  [{ error: "kiln_hot: wait", name: "ann" }, ["error kiln_hot"]],
  [{ error: "taken", existing: { title: "Diary", type: "private" }, message: "Diary: is there" }, ["error taken"]],
  [{ data: { code: "kiln_hot" }, message: "KILN_HOT: wait" }, ["data.code kiln_hot", "message KILN_HOT"]],
  ["kiln_hot\n", [" kiln_hot"]],
])("the codes of %j", (body, codes) => expect(findCodes(body).map(({ at, code }) => `${at} ${code}`)).toEqual(codes));

test("a list's shape covers all its items", () => {
  expect(describeValues([[{ a: 1, b: null }, { a: 1.5 }]]).items.properties).toEqual({
    a: { types: ["number"], required: true },
    b: { types: [], nullable: true, required: false },
  });
});

test("no value of a successful exchange is kept, whatever the body's form", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      fc.constantFrom("hidden", 987654321, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("code", "error", "__proto__", "hidden@a.invalid"), tie("value"), { maxKeys: 3 }),
    ),
  }));
  const make = createExchangeMaker();
  const property = fc.property(value, (json) => {
    const data = Buffer.from(JSON.stringify(json));
    const body = { type: "application/json", size: data.length, data };
    const exchange = make({
      method: "put",
      url: "/a?b=hidden",
      status: 200,
      test: null,
      testFile: null,
      request: body,
      response: body,
    });
    expect(JSON.stringify(exchange)).not.toMatch(/hidden|987654321/);
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});
