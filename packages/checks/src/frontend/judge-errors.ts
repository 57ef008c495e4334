import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import type { Client, ClientCall } from "@gatewright/routes/internal";
import { formatPlace } from "@gatewright/routes/internal";
import { distance } from "fastest-levenshtein";
import { aboutCallError } from "../endpoint-subjects.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";

export function judgeErrors(endpoint: Endpoint, calls: ClientCall[], client: Client): Point[] {
  const errors = endpoint.responses.filter(({ status }) => status >= 400);
  const compared = new Map(
    calls.flatMap(({ reaction, place }) => [...reaction.compared].map((value) => [value, place] as const)),
  );
  const [{ place: callPlace }] = calls as [ClientCall];
  const comparedElsewhere = new Set(client.calls.flatMap(({ reaction }) => [...reaction.compared]));

  const judge = (response: EndpointResponse): Point => {
    const subject = aboutCallError(endpoint, response);
    const { status, error } = response;
    const byCode = error === null ? undefined : compared.get(error);
    if (byCode !== undefined)
      return createPoint(subject, passed(`the client tests the response for ${error}`), inferred(byCode));
    const misspelt = [...compared.keys()].find(
      (value) => typeof value === "string" && error !== null && isMisspelling(value, error, errors),
    );
    const byStatus = compared.get(status);
    if (byStatus !== undefined && misspelt === undefined) {
      const rivals = errors.filter(
        (other) => other !== response && other.status === status && !compared.has(other.error ?? ""),
      );
      if (rivals.length === 0)
        return createPoint(subject, passed(`the client tests the response for status ${status}`), inferred(byStatus));
      return createPoint(subject, unchecked(`the client tests for status ${status}, which several errors share`));
    }
    if (error === null)
      return createPoint(subject, unchecked("there is no error code, and the client does not test for this status"));

    // A status that another call is tested for says nothing about this one.
    const mention =
      client.findMention(error) ?? (comparedElsewhere.has(status) ? undefined : client.findMention(status));
    if (mention !== undefined)
      return createPoint(
        subject,
        unchecked(`${formatPlace(mention)} names it, but this call's response could not be followed there`),
      );
    const [unread] = client.unread;
    if (unread !== undefined) return createPoint(subject, unchecked(`${formatPlace(unread.place)}: ${unread.reason}`));
    const expected = `the client handles ${error}`;
    if (misspelt !== undefined)
      return createPoint(
        subject,
        mismatch(expected, `it tests for ${misspelt}`, { expected: error, found: misspelt }),
        inferred(client.findMention(misspelt) ?? callPlace),
      );
    const sibling = errors.find((other) => other.error !== null && compared.has(other.error))?.error;
    if (!sibling && calls.some(({ reaction }) => reaction.passesOnError)) {
      return createPoint(
        subject,
        unchecked("the client passes on whatever error the server gives, without telling the codes apart"),
      );
    }
    const isUnshared =
      sibling &&
      client.calls.every(
        (call) => calls.some(({ reaction }) => reaction === call.reaction) || !call.reaction.compared.has(sibling),
      );
    return createPoint(
      subject,
      mismatch(expected, "the client never names this code", { expected: error, found: null }),
      inferred((isUnshared ? client.findMention(sibling) : undefined) ?? callPlace),
    );
  };
  return errors.map(judge);
}

function isMisspelling(text: string, code: string, errors: EndpointResponse[]): boolean {
  return (
    !errors.some(({ error }) => error === text) && distance(text.toLowerCase(), code.toLowerCase()) <= code.length / 3
  );
}
