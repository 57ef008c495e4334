import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { Operation, SpecNode } from "@gatewright/routes/internal";
import { findProperty, readContentShape, type Shape } from "@gatewright/routes/internal";
import { aboutResponse, aboutResponseField } from "../endpoint-subjects.js";
import { readFieldRules } from "../field-rules.js";
import { createPoint, declared, type Point, type Subject } from "../point.js";
import { isHeader } from "../refine-responses.js";
import { compareField } from "./compare-field.js";
import { checkErrorCode } from "./error-code.js";
import { notStated, STATED, statedOtherwise } from "./results.js";

/** Gateways, middleware and frameworks give these, whatever an operation lists. */
const GIVEN_ELSEWHERE = new Set([401, 403, 405, 413, 415, 429]);

export function checkResponse(endpoint: Endpoint, response: EndpointResponse, operation: Operation): Point[] {
  const subject = aboutResponse(endpoint, response);
  const responses = operation.node.get("responses").resolve();
  const written = responses.get(String(response.status));
  const about = (field: ResponseField): Subject => aboutResponseField(endpoint, response, field.name);

  if (!written.exists) {
    const reason = `the document has no ${response.status} response`;
    const fields = response.fields.map((field) => createPoint(about(field), notStated(reason)));
    return [judgeMissingStatus(subject, response.status, responses), ...fields];
  }
  const node = written.resolve();
  const body = readContentShape(node);
  const status =
    response.error === null
      ? createPoint(subject, STATED, declared(written.place))
      : checkErrorCode(subject, response.error, node, body);
  return [status, ...response.fields.map((field) => checkField(about(field), field, body, written))];
}

function judgeMissingStatus(subject: Subject, status: number, responses: SpecNode): Point {
  const listed = responses.keys.filter((key) => !key.startsWith("x-"));
  const failure = status >= 400;
  const range = listed.find((key) => key.toUpperCase() === `${Math.floor(status / 100)}XX`);
  const catchAll = range ?? (failure ? listed.find((key) => key === "default") : undefined);
  if (catchAll !== undefined)
    return createPoint(subject, notStated(`\`${catchAll}\` may or may not stand for ${status}`));

  // A generator adds its validation error by itself, which does not show that anybody listed the errors.
  const peers = listed.filter((key) => (failure ? /^4\d\d$/.test(key) && key !== "422" : /^[123]\d\d$/.test(key)));
  const telling = peers.some((key) => !GIVEN_ELSEWHERE.has(Number(key)));
  if (!telling || status >= 500 || GIVEN_ELSEWHERE.has(status)) {
    return createPoint(
      subject,
      notStated(responses.gap ?? `${status} is not listed, but the app may give it all the same`),
    );
  }
  return createPoint(
    subject,
    statedOtherwise(`status ${status}`, `only ${listed.join(", ")}`, { expected: status, found: { statuses: listed } }),
    declared(responses.place),
  );
}

function checkField(subject: Subject, field: ResponseField, body: Shape, response: SpecNode): Point {
  const found = findProperty(body, field.name);
  const expected = field.type === "" ? "the field" : field.type;
  if (found.state === "unknown") return createPoint(subject, notStated(found.reason));
  if (found.state === "absent") {
    if (isHeader(field)) return createPoint(subject, notStated("it is a header"));
    if (!/^[\w$@.[\]-]+$/.test(field.name)) return createPoint(subject, notStated("this is not the name of one field"));
    return createPoint(
      subject,
      statedOtherwise(expected, `no such field (only ${found.listed.join(", ")})`, {
        expected: field.name,
        found: found.listed,
      }),
      declared(response.place),
    );
  }
  // JavaScript's `Date` is a time as often as it is a day.
  const rules = readFieldRules(field.type.replace(/^Date$/, "string"), "");
  const { differences, stated, unstated } = compareField(rules, found.shape, false);
  if (differences.length > 0)
    return createPoint(
      subject,
      statedOtherwise(expected, differences.join(", "), { expected: field.type, found: stated }),
      declared(found.node.place),
    );
  if (unstated.length === 0) return createPoint(subject, STATED, declared(found.node.place));
  return createPoint(
    subject,
    notStated(found.shape.gap ?? `the field is there, but nothing confirms: ${unstated.join(", ")}`),
  );
}
