import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { FieldShape } from "@gatewright/project";
import { type Handler, type HandlerResponse, mergeAlternatives } from "@gatewright/routes/internal";
import { aboutResponseField } from "../endpoint-subjects.js";
import { findField } from "../fields/find-field.js";
import { isRenamed } from "../fields/is-renamed.js";
import { judgeResponseField } from "../fields/judge-response-field.js";
import { createPoint, type Point, unchecked } from "../point.js";
import { mayBeAbsent } from "../refine-responses.js";
import { couldGive, gives } from "./match-response.js";

/** A response's field, by the schema that the route declares, or else by the bodies that its handler sends. */
export function judgeBodyField(
  endpoint: Endpoint,
  response: EndpointResponse,
  field: ResponseField,
  handler: Handler,
): Point {
  const subject = aboutResponseField(endpoint, response, field.name);
  const { rewriter } = handler;
  const possible = handler.responses.filter((sent) => couldGive(sent, response));
  const withShape = handler.declared?.filter(({ shape }) => shape !== undefined) ?? [];
  const declaration =
    withShape.find(({ status }) => status === response.status) ??
    withShape.find(({ status }) => status === null && response.status < 300);
  if (declaration?.shape !== undefined) {
    const witness = { name: "the route's declaration", kind: "declared", place: declaration.place, rewriter } as const;
    const point = judgeResponseField(subject, response, field, declaration.shape, witness);
    // A schema may filter a body, or only describe it. It adds nothing but its defaults.
    const isNeverSent =
      handler.hidden === null &&
      possible.length > 0 &&
      possible.every((sent) => findField(readBody(sent), field.name).state === "absent") &&
      declaration.shape.properties?.[field.name]?.default === undefined;
    return point.outcome === "passed" && isNeverSent
      ? createPoint(subject, unchecked("the route declares the field, but the handler is not seen to send it"))
      : point;
  }

  const first = possible.find((sent) => gives(sent, response));
  const unseen = createPoint(subject, unchecked("source does not show the whole body; a test or api.start can"));
  if (first === undefined) return unseen;
  const witness = { name: "the handler's response", kind: "inferred", place: first.place, rewriter } as const;
  const bodies = possible.map(readBody);
  const having = bodies.filter((one) => findField(one, field.name).state === "found");
  const body = mergeAlternatives(bodies);
  const point = judgeResponseField(subject, response, field, body, witness);
  if (point.outcome === "mismatch") {
    const promised = response.fields.map(({ name }) => name);
    const mayBeRewritten =
      handler.hidden !== null ||
      (!isRenamed(field.name, promised, (name) => findField(body, name)) &&
        handler.middleware.some(({ responses }) => responses === null));
    return mayBeRewritten || (having.length > 0 && having.length < bodies.length) ? unseen : point;
  }
  // Which of a function's results a test lets through is not followed, so its errors seem to be sent as successes too.
  const isLacking = possible.some(
    (sent) => !(sent.isFailure && response.status < 400) && findField(readBody(sent), field.name).state === "absent",
  );
  return point.outcome === "passed" && isLacking && !mayBeAbsent(field)
    ? createPoint(subject, unchecked("the handler also sends this status without the field"))
    : point;
}

function readBody({ shape = {} }: HandlerResponse): FieldShape {
  return shape;
}
