import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { Operation, SpecNode } from "@gatewright/routes/internal";
import { findProperty, readContentShape, type Shape } from "@gatewright/routes/internal";
import { nameResponse, nameResponseField } from "../endpoint-fields.js";
import { readFieldRules } from "../field-rules.js";
import type { Point } from "../point.js";
import { isHeader } from "../refine-responses.js";
import { compareField } from "./compare-field.js";
import { checkErrorCode } from "./error-code.js";
import { leaveUnchecked, mismatch, pass } from "./points.js";

/** Gateways, middleware and frameworks give these, whatever an operation lists. */
const GIVEN_ELSEWHERE = new Set([401, 403, 405, 413, 415, 429]);

export function checkResponse(endpoint: Endpoint, response: EndpointResponse, operation: Operation): Point[] {
  const label = nameResponse(endpoint, response);
  const responses = operation.node.get("responses").resolve();
  const written = responses.get(String(response.status));
  const name = (field: ResponseField): string => nameResponseField(endpoint, response, field.name);

  if (!written.exists) {
    const reason = `the document has no ${response.status} response`;
    const fields = response.fields.map((field) => leaveUnchecked(name(field), reason));
    return [judgeMissingStatus(label, response.status, responses), ...fields];
  }
  const node = written.resolve();
  const body = readContentShape(node);
  const status = response.error === null ? pass(label, written) : checkErrorCode(label, response.error, node, body);
  return [status, ...response.fields.map((field) => checkField(name(field), field, body, written))];
}

function judgeMissingStatus(label: string, status: number, responses: SpecNode): Point {
  const listed = responses.keys.filter((key) => !key.startsWith("x-"));
  const failure = status >= 400;
  const range = listed.find((key) => key.toUpperCase() === `${Math.floor(status / 100)}XX`);
  const catchAll = range ?? (failure ? listed.find((key) => key === "default") : undefined);
  if (catchAll !== undefined) return leaveUnchecked(label, `\`${catchAll}\` may or may not stand for ${status}`);

  // A generator adds its validation error by itself, which does not show that anybody listed the errors.
  const peers = listed.filter((key) => (failure ? /^4\d\d$/.test(key) && key !== "422" : /^[123]\d\d$/.test(key)));
  const telling = peers.some((key) => !GIVEN_ELSEWHERE.has(Number(key)));
  if (!telling || status >= 500 || GIVEN_ELSEWHERE.has(status)) {
    return leaveUnchecked(label, responses.gap ?? `${status} is not listed, but the app may give it all the same`);
  }
  return mismatch(label, `status ${status}`, `only ${listed.join(", ")}`, responses);
}

function checkField(label: string, field: ResponseField, body: Shape, response: SpecNode): Point {
  const found = findProperty(body, field.name);
  const expected = field.type === "" ? "the field" : field.type;
  if (found.state === "unknown") return leaveUnchecked(label, found.reason);
  if (found.state === "absent") {
    if (isHeader(field)) return leaveUnchecked(label, "it is a header");
    if (!/^[\w$@.[\]-]+$/.test(field.name)) return leaveUnchecked(label, "this is not the name of one field");
    return mismatch(label, expected, `no such field (only ${found.listed.join(", ")})`, response);
  }
  // JavaScript's `Date` is a time as often as it is a day.
  const rules = readFieldRules(field.type.replace(/^Date$/, "string"), "");
  const { differences, unstated } = compareField(rules, found.shape, false);
  if (differences.length > 0) return mismatch(label, expected, differences.join(", "), found.node);
  if (unstated.length === 0) return pass(label, found.node);
  return leaveUnchecked(label, found.shape.gap ?? `the field is there, but nothing confirms: ${unstated.join(", ")}`);
}
