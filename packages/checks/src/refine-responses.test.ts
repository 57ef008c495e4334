import { expect, test } from "vitest";
import { refineResponses } from "./refine-responses.js";

const field = (name, notes = "", type = "") => ({ name, type, notes });

test.each([
  ["a model's name", 200, null, [field("Loan")], ["null:"]],
  ["a list of models", 200, null, [field("Loan[]")], ["null:"]],
  ["a reason phrase", 401, null, [field("Unauthorized")], ["null:"]],
  ["a lone field", 201, null, [field("id")], ["null:id"]],
  ["a capitalised field with a type", 200, null, [field("Total", "", "integer")], ["null:Total"]],
  ["a nested code", 403, null, [field("error", '{ "code": "DENIED", "message": "…" }')], ["DENIED:"]],
  ["a union of codes", 409, null, [field("error", '"ON_LOAN" | "RETIRED"')], ["ON_LOAN:", "RETIRED:"]],
  ["two codes in the Error column", 409, "`on_loan` or `too_many`", [], ["on_loan:", "too_many:"]],
  ["a code with a slash", 409, "loans/taken", [], ["loans/taken:"]],
  ["a phrase in the Error column", 404, "Loan not found", [], ["null:"]],
  ["a reason phrase in the Error column", 403, "Forbidden", [], ["null:"]],
  ["a placeholder", 400, null, [field("error", '"<message>"')], ["null:error"]],
])("reads %s", (_, status, error, fields, expected) => {
  const { responses } = refineResponses({ responses: [{ status, error, fields, description: "" }] });
  expect(responses.map((one) => `${one.error}:${one.fields.map(({ name }) => name)}`)).toEqual(expected);
});
