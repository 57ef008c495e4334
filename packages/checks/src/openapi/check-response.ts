import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { Operation, SpecNode } from "@gatewright/routes/internal";
import { findContentSchema, readSchema } from "@gatewright/routes/internal";
import { aboutResponse, aboutResponseField } from "../endpoint-subjects.js";
import { judgeResponseField } from "../fields/judge-response-field.js";
import { createPoint, declared, type Point, type Subject } from "../point.js";
import { checkErrorCode } from "./error-code.js";
import { notStated, STATED, statedOtherwise, witnessAt } from "./results.js";

/** Gateways, middleware and frameworks give these, whatever an operation lists. */
const GIVEN_ELSEWHERE = new Set([401, 403, 405, 413, 415, 429]);

export function checkResponse(endpoint: Endpoint, response: EndpointResponse, operation: Operation): Point[] {
  const subject = aboutResponse(endpoint, response);
  const responses = operation.node.get("responses").resolve();
  const written = responses.get(String(response.status));
  const about = (field: ResponseField): Subject => aboutResponseField(endpoint, response, field.name);

  if (!written.exists) {
    const reason = `there is no ${response.status} response`;
    const fields = response.fields.map((field) => createPoint(about(field), notStated(reason)));
    return [judgeMissingStatus(subject, response.status, responses), ...fields];
  }
  const node = written.resolve();
  const body = readSchema([findContentSchema(node)], "response");
  const status =
    response.error === null
      ? createPoint(subject, STATED, declared(written.place))
      : checkErrorCode(subject, response.error, node, body);
  return [
    status,
    ...response.fields.map((field) => judgeResponseField(about(field), response, field, body, witnessAt(written))),
  ];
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
