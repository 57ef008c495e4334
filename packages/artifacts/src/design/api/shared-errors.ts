import type { Endpoint, EndpointResponse } from "../model.js";
import { LONGEST_LINE, splitSentences, straighten } from "../text.js";
import type { NamedTypes } from "./shape-fields.js";
import { parseResponses } from "./status-text.js";

const ALL_ANSWER =
  /^\W*(?:all|every|any|each|both)(?: of)?(?: the| these)? (?:endpoints?|routes?)(?: below| above| here)?\W*? ((?!except|but|that|which|under|with)[^.]*?\band )?(?:(?:may|can|will|also) ){0,2}(?:returns?|responds?|answers?|gives?|fails?)(?: with)?:? (?=\W*[45][\dx]{2})/i;

/** The errors of sentences such as "Every endpoint answers `401` without a session", and the sentences that say more. */
export function readSharedErrors(text: string, types: NamedTypes): { errors: EndpointResponse[]; rest: string } {
  if (text.length > LONGEST_LINE || !/[45](?:\d\d|xx)/.test(text)) return { errors: [], rest: text };
  const errors: EndpointResponse[] = [];
  const rest = splitSentences(text).filter((sentence) => {
    const [opening, more] = ALL_ANSWER.exec(straighten(sentence)) ?? [];
    const found =
      opening === undefined || /\bexcept\b/i.test(sentence)
        ? undefined
        : parseResponses(straighten(sentence).slice(opening.length), types);
    errors.push(...(found ?? []));
    return found === undefined || more !== undefined;
  });
  return { errors, rest: rest.length === splitSentences(text).length ? text : rest.join(" ") };
}

/** What an endpoint says of a status itself comes first. */
export function shareErrors(endpoint: Endpoint, errors: EndpointResponse[]): Endpoint {
  if (endpoint.unchanged || endpoint.change === "removed") return endpoint;
  const lacking = errors.filter(
    ({ status, error }) =>
      !endpoint.responses.some((own) => own.status === status && (error === null || own.error === error)),
  );
  // A code for a status that the endpoint gives bare completes that response.
  const responses = [...endpoint.responses];
  for (const shared of lacking) {
    const index = responses.findIndex(
      ({ status, error }) => status === shared.status && (error === null || error === shared.error),
    );
    const own = responses[index];
    if (own === undefined) responses.push(structuredClone(shared));
    else responses[index] = { ...own, error: shared.error };
  }
  return lacking.length === 0 ? endpoint : { ...endpoint, responses };
}
