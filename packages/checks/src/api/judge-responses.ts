import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import type { DeclaredResponse, Handler, HandlerResponse, Place } from "@gatewright/routes/internal";
import { aboutResponse } from "../endpoint-subjects.js";
import { createPoint, declared, inferred, mismatch, type Point, passed, unchecked } from "../point.js";
import { judgeBodyField } from "./judge-body.js";
import { couldGive, gives } from "./match-response.js";

/** Ranges, caching and size limits are dealt with before or after the handler. */
const FRAMEWORK_STATUSES = [206, 304, 413, 416];

export function judgeResponses(endpoint: Endpoint, handler: Handler, place: Place): Point[] {
  return endpoint.responses.flatMap((response) => [
    judgeDeclaredSuccess(endpoint, response, handler) ?? judgeResponse(endpoint, response, handler, place),
    ...response.fields.map((field) => judgeBodyField(endpoint, response, field, handler)),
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
    return createPoint(subject, unchecked(`the handler may send more than could be read: ${handler.hidden}`));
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
    mismatch(expected, "the handler never sends this response", { expected: status, found: null }),
    inferred(place),
  );
}

/** A library can throw, but cannot turn one success into another. So a declared one decides, whatever the handler calls. */
function judgeDeclaredSuccess(endpoint: Endpoint, response: EndpointResponse, handler: Handler): Point | undefined {
  const isSuccess = (status: number | null): status is number => status !== null && status >= 200 && status < 300;
  const successes = handler.declared?.filter(({ status }) => isSuccess(status)) ?? [];
  if (!isSuccess(response.status) || successes.length === 0) return undefined;
  const subject = aboutResponse(endpoint, response);
  const expected = `status ${response.status}`;
  const sent = handler.responses.filter(({ status }) => isSuccess(status));
  const own = successes.find(({ status }) => status === response.status);
  if (own !== undefined) {
    // Where the code is seen to send a success that is not declared, the declaration is only documentation.
    const isBelied = sent.some((one) => !successes.some(({ status }) => status === one.status));
    const isSent = sent.some((one) => gives(one, response));
    if (
      !isSent &&
      (isBelied || (handler.hidden === null && !handler.responses.some((one) => couldGive(one, response))))
    )
      return undefined;
    return createPoint(subject, passed(`the route declares ${expected}`), declared(own.place));
  }
  const others = [...handler.responses, ...handler.middleware.flatMap(({ responses }) => responses ?? [])];
  const mayBeSent = (one: HandlerResponse): boolean =>
    one.status === response.status || (handler.responses.includes(one) && couldGive(one, response));
  if (others.some(mayBeSent) || FRAMEWORK_STATUSES.includes(response.status)) return undefined;
  const [{ status, place }] = successes as [DeclaredResponse];
  const difference = { expected: response.status, found: { status } };
  return createPoint(subject, mismatch(expected, `the route declares status ${status}`, difference), declared(place));
}
