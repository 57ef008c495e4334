import type { Endpoint, EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { Handler, HandlerResponse, Place } from "@gatewright/routes/internal";
import { aboutResponse, aboutResponseField } from "../endpoint-subjects.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";
import { isHeader, mayBeAbsent } from "../refine-responses.js";

/** Ranges, caching and size limits are dealt with before or after the handler. */
const FRAMEWORK_STATUSES = [206, 304, 413, 416];
const ENVELOPES = ["data", "result", "items", "error"];

export function judgeResponses(endpoint: Endpoint, handler: Handler, place: Place): Point[] {
  return endpoint.responses.flatMap((response) => [
    judgeResponse(endpoint, response, handler, place),
    ...response.fields.map((field) => judgeField(endpoint, response, field, handler)),
  ]);
}

function judgeResponse(endpoint: Endpoint, response: EndpointResponse, handler: Handler, place: Place): Point {
  const subject = aboutResponse(endpoint, response);
  const { status, error } = response;
  const expected = error === null ? `status ${status}` : `status ${status} with ${error}`;
  const proof = handler.responses.find((answer) => gives(answer, response));
  if (proof !== undefined)
    return createPoint(subject, passed(`the handler answers ${expected}`), inferred(proof.place));

  if (/^\d+$/.test(error ?? "") && handler.responses.some((answer) => answer.status === status))
    return createPoint(subject, unchecked("a code that is a number is not followed"));
  if (handler.hidden !== null)
    return createPoint(subject, unchecked(`the handler is not wholly visible: ${handler.hidden}`));
  const strays = handler.responses.filter(
    (answer) => answer.status !== null && !endpoint.responses.some((promised) => gives(answer, promised)),
  );
  const moved = strays.find(({ texts }) => error !== null && texts.includes(error));
  // Where the handler itself gives the code under another status, what might give any error explains nothing.
  const mayGive = (answer: HandlerResponse): boolean =>
    moved === undefined
      ? couldGive(answer, response)
      : gives(answer, response) || (answer.status === null && answer.texts.includes(error ?? ""));
  if (handler.responses.some(mayGive))
    return createPoint(subject, unchecked("the handler computes a status or an error code"));
  const isError = status >= 400;
  const middleware = handler.middleware.find(({ responses }) => {
    if (responses === null) return isError && moved === undefined;
    return responses.some((answer) => (isError ? mayGive(answer) : answer.status === status));
  });
  if (middleware !== undefined) return createPoint(subject, unchecked(`${middleware.name} may produce it`));
  if ((status >= 500 || FRAMEWORK_STATUSES.includes(status)) && error === null)
    return createPoint(subject, unchecked("the framework or a proxy may produce it"));

  if (moved !== undefined)
    return createPoint(
      subject,
      mismatch(expected, `${error} is answered with status ${moved.status}`, {
        expected: status,
        found: { status: moved.status, error },
      }),
      inferred(moved.place),
    );
  const renamed = strays.find((answer) => answer.status === status);
  if (renamed !== undefined) {
    const texts = renamed.texts.length === 0 ? "no error code" : renamed.texts.join(", ");
    return createPoint(
      subject,
      mismatch(expected, `status ${status} is answered with ${texts}`, {
        expected: status,
        found: { status, errors: renamed.texts },
      }),
      inferred(renamed.place),
    );
  }
  const other = strays.find((answer) => (answer.status ?? 0) >= 400 === isError && (answer.status ?? 0) < 500);
  if (other !== undefined && error === null)
    return createPoint(
      subject,
      mismatch(expected, `the handler answers status ${other.status}`, {
        expected: status,
        found: { status: other.status },
      }),
      inferred(other.place),
    );
  return createPoint(
    subject,
    mismatch(expected, "the handler never gives this answer", { expected: status, found: null }),
    inferred(place),
  );
}

function judgeField(endpoint: Endpoint, response: EndpointResponse, stated: ResponseField, handler: Handler): Point {
  const { name } = stated;
  const subject = aboutResponseField(endpoint, response, name);
  if (isHeader(stated)) return createPoint(subject, unchecked("it is a header"));
  const responses = handler.responses.filter((answer) => couldGive(answer, response));
  const [first] = responses;
  const key = /^[\w$-]+/.exec(name)?.[0];
  const mayBeRewritten =
    handler.hidden !== null || handler.middleware.some((middleware) => middleware.responses === null);
  if (
    first?.fields === undefined ||
    key === undefined ||
    mayBeRewritten ||
    responses.some(({ fields }) => fields === undefined)
  ) {
    return createPoint(subject, unchecked("source does not show the whole body; set api.start or api.openapi"));
  }
  const keys = new Set(responses.flatMap(({ fields = [] }) => fields));
  if (keys.has(key)) return createPoint(subject, unchecked("the body has this key, but source does not show its type"));
  if (mayBeAbsent(stated)) return createPoint(subject, unchecked("the body lacks this key, which the contract allows"));
  const isWrapped =
    ENVELOPES.some((envelope) => keys.has(envelope)) && !response.fields.some((promised) => keys.has(promised.name));
  if (isWrapped) return createPoint(subject, unchecked("the body is an envelope, and the field may be inside it"));
  const found = keys.size === 0 ? "the body has no fields" : `the body has ${[...keys].join(", ")}`;
  return createPoint(
    subject,
    mismatch(`a field ${name} in the body`, found, { expected: name, found: [...keys] }),
    inferred(first.place),
  );
}

function gives(answer: HandlerResponse, { status, error }: EndpointResponse): boolean {
  return answer.status === status && (error === null || answer.texts.includes(error));
}

function couldGive(answer: HandlerResponse, { status, error }: EndpointResponse): boolean {
  if (answer.status === null && status < 400 && answer.isFailure) return false;
  return (answer.status ?? status) === status && (error === null || answer.open || answer.texts.includes(error));
}
