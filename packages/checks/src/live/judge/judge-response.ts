import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { passed, type Result, unchecked } from "../../point.js";
import type { Input } from "../probes/request.js";
import { type InputTrial, isRefusal, isSuccess, type Trial, type Trials } from "../probes/trial.js";
import { blame, describeResponse, describeTrial, isCrash, isResponse, provesNothing } from "./answers.js";

export interface Judgement {
  result: Result;
  /** The field whose value drew the answer. */
  input?: Input;
}

const ABOUT_VALIDATION = /valid|bad.?request|missing|malformed|required|range|unprocessable/i;
const ABOUT_DUPLICATES = /already|duplicate|exists|taken|twice|unique/i;
const SEED_ADVICE = "; api.seed can supply headers, params and data";

export function judgeResponse(response: EndpointResponse, endpoint: Endpoint, trials: Trials): Judgement {
  if (response.status < 400) return { result: judgeSuccess(response, endpoint, trials) };
  const culprit = findCulprit(response, endpoint, trials);
  if (culprit !== undefined) {
    return { result: blame(culprit, describeResponse(response)), input: (culprit as Partial<InputTrial>).input };
  }
  const witness = listTrials(trials).find((trial) => isResponse(trial, response));
  if (witness !== undefined && !trials.looksUnrouted) return { result: passed(describeTrial(witness)) };
  return {
    result: isSuccess(trials.valid) ? unchecked("no probe could provoke it") : provesNothing(trials.valid, SEED_ADVICE),
  };
}

export function listTrials({ valid, repeated, anonymous, variants }: Trials): Trial[] {
  return [valid, repeated, anonymous, ...variants].filter((trial) => trial !== null);
}

/** The 400s and 422s that are about the form of a request, not about a business rule. */
export function listValidationResponses({ responses }: Endpoint): EndpointResponse[] {
  return responses.filter(
    ({ status, error, description }) =>
      (status === 400 || status === 422) && (ABOUT_VALIDATION.test(`${error} ${description}`) || error === null),
  );
}

function judgeSuccess(response: EndpointResponse, endpoint: Endpoint, trials: Trials): Result {
  const { valid, looksUnrouted, inputs } = trials;
  if (looksUnrouted) return provesNothing(valid, SEED_ADVICE);
  if (isResponse(valid, response)) return passed(describeTrial(valid));
  const successes = endpoint.responses.filter(({ status }) => status < 400);
  if (response !== successes[0] || successes.some((other) => isResponse(valid, other))) {
    return unchecked("no probe could provoke it");
  }
  if (isSuccess(valid)) return blame(valid, describeResponse(response));
  // An invented id or value may be why the server failed. An error in the SQL itself cannot be.
  const isInvented = inputs.some(
    ({ isSeeded, place, key, rules }) =>
      !isSeeded && (place === "path" || /id$/i.test(key) || !/string|integer|number|boolean/.test(rules.type ?? "")),
  );
  const errors = valid.databaseErrors.map(({ code }) => code);
  const isOurData = errors.some((code) => /^(22|2350[35]|23514|P0)/.test(code));
  const isOwnFault = errors.some((code) => code.startsWith("42")) || (!isInvented && !isOurData);
  const isPromised = endpoint.responses.some((other) => other.status > 500 && isResponse(valid, other));
  if (isCrash(valid) && isOwnFault && !isPromised) return blame(valid, describeResponse(response));
  return provesNothing(valid, SEED_ADVICE);
}

/** A trial that should have drawn this response, and drew something that the contract does not know. */
function findCulprit(response: EndpointResponse, endpoint: Endpoint, trials: Trials): Trial | undefined {
  const { valid, repeated, anonymous } = trials;
  const isForeign = (trial: Trial): boolean =>
    !endpoint.responses.some((other) => other.status >= 400 && other.status < 500 && isResponse(trial, other));
  const peers = endpoint.responses.filter(({ status }) => status === response.status);

  if (response.status === 404) return findUnknownIdCulprit(response, peers, trials, isForeign);
  if (listValidationResponses(endpoint).includes(response))
    return findValidationCulprit(response, endpoint, trials, isForeign);
  if (peers.length > 1) return undefined;
  if (response.status === 401 && anonymous !== null && isSuccess(valid) && isForeign(anonymous)) {
    const hadCredentials = /authorization|cookie|token|key/i.test(
      valid.curl
        .replace(/ --data-raw .*/, "")
        .split(" -H ")
        .slice(1)
        .join(),
    );
    return hadCredentials && (isSuccess(anonymous) || anonymous.answer.status === 401) ? anonymous : undefined;
  }
  const isAboutDuplicates = ABOUT_DUPLICATES.test(`${response.error} ${response.description}`);
  if (response.status === 409 && repeated !== null && isForeign(repeated) && isAboutDuplicates) {
    return repeated.answer.status === 409 ? repeated : undefined;
  }
  return undefined;
}

function findValidationCulprit(
  response: EndpointResponse,
  endpoint: Endpoint,
  { valid, variants, inputs }: Trials,
  isForeign: (trial: Trial) => boolean,
): Trial | undefined {
  if (isRefusal(valid)) return undefined;
  // `invalid_days` answers for one field, and a general code for those that have none of their own.
  const candidates = listValidationResponses(endpoint);
  const isGeneral = (other: EndpointResponse): boolean => !inputs.some((input) => mentions(other.error ?? "", input));
  const pick = (input: Input): EndpointResponse | undefined => {
    const general = candidates.filter(isGeneral);
    return (
      candidates.find(({ error }) => mentions(error ?? "", input)) ?? (general.length === 1 ? general[0] : undefined)
    );
  };
  return variants
    .filter(({ kind, input }) => (kind === "invalid" || kind === "omitted") && input.place !== "header")
    .find((trial) => pick(trial.input) === response && isRefusal(trial) && isForeign(trial));
}

function findUnknownIdCulprit(
  response: EndpointResponse,
  peers: EndpointResponse[],
  { valid, variants, looksUnrouted }: Trials,
  isForeign: (trial: Trial) => boolean,
): Trial | undefined {
  if (looksUnrouted) return undefined;
  const lookups = variants.filter(({ kind }) => kind === "unknown-id");
  const isAbout = (other: EndpointResponse, input: Input): boolean =>
    mentions(`${other.error} ${other.description}`, input);
  const unclaimed = peers.filter((other) => !lookups.some(({ input }) => input.key !== "id" && isAbout(other, input)));
  const isMeant = ({ input }: InputTrial): boolean => {
    if (input.key !== "id" && peers.some((other) => isAbout(other, input))) return isAbout(response, input);
    return input.place === "path" && unclaimed.length === 1 && unclaimed[0] === response;
  };
  return lookups.filter(isMeant).find((trial) => {
    if (!isForeign(trial)) return false;
    // Any other answer says something only if a known id gets through.
    if (trial.answer.status === 404) return isSuccess(valid) || trial.answer.json !== undefined;
    return isSuccess(valid) && trial.input.isSeeded && (isSuccess(trial) || isRefusal(trial) || isCrash(trial));
  });
}

/** Whether the text has the field's name in it. `tool_id` is also `tool`. */
function mentions(text: string, { key }: Input): boolean {
  const words = (phrase: string): string =>
    ` ${phrase
      .replaceAll(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, " ")
      .toLowerCase()
      .trim()} `;
  return words(text).includes(words(key).replace(/(?<=\S) id $/, " "));
}
