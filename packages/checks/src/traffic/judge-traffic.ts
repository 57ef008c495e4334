import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { normalizeContractPath } from "@gatewright/routes/internal";
import type { Exchange } from "@gatewright/traffic";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../endpoint-subjects.js";
import { createPoint, mismatch, observed, type Point, passed, type Result, type Subject, unchecked } from "../point.js";
import {
  chooseWitness,
  findCode,
  hasCode,
  hasStatus,
  isResponse,
  listAnswered,
  listDrawn,
  nameSender,
  showsRoute,
} from "./drawn.js";
import { judgeReceivedField } from "./judge-received-field.js";
import { judgeSentField } from "./judge-sent-field.js";

export interface Context {
  /** What source and documents have said, by field. */
  earlier: Map<string, Point>;
  /** Where the contract says that an error's code stands. */
  codePath: string[] | null;
}

/** What one endpoint's exchanges show. Where they show nothing, what was found earlier stands, with its reason. */
export function judgeTraffic(endpoint: Endpoint, exchanges: Exchange[], { earlier, codePath }: Context): Point[] {
  const route = aboutRoute(endpoint);
  const outcomeOf = ({ field }: Subject): Point["outcome"] | undefined => earlier.get(field)?.outcome;
  const conclude = (subject: Subject, result: Result | null): Point[] => {
    const places = [earlier.get(subject.field), earlier.get(route.field)];
    const place = places.find((point) => point?.outcome !== "unchecked" && point?.file);
    return result === null
      ? []
      : [createPoint(subject, result, observed(place?.outcome === "unchecked" ? null : place))];
  };
  const answered = listAnswered(endpoint, exchanges);
  const existence = judgeRoute(endpoint, exchanges, answered, outcomeOf(route));
  // A route that is missing is one mismatch, and not one for each of its parts.
  if ((existence?.outcome ?? outcomeOf(route)) === "mismatch") return conclude(route, existence);

  const accepted = answered.filter(({ status }) => status >= 200 && status < 300);
  return [
    ...conclude(route, existence),
    ...endpoint.request.flatMap((field) => {
      const subject = aboutRequestField(endpoint, field.name);
      const result = judgeSentField(endpoint, field, accepted);
      // That one value was taken says nothing against a rule that the source shows to differ.
      return conclude(subject, result?.outcome === "passed" && outcomeOf(subject) === "mismatch" ? null : result);
    }),
    ...endpoint.responses.flatMap((response) => {
      const subject = aboutResponse(endpoint, response);
      const drawn = listDrawn(endpoint, response, answered);
      if (drawn.length === 0) return conclude(subject, judgeUndrawn(endpoint, response, answered, outcomeOf(subject)));
      return [
        ...conclude(subject, judgeDrawn(response, drawn, codePath)),
        ...response.fields.flatMap((field) =>
          conclude(aboutResponseField(endpoint, response, field.name), judgeReceivedField(field, response, drawn)),
        ),
      ];
    }),
  ];
}

function judgeRoute(
  endpoint: Endpoint,
  all: Exchange[],
  answered: Exchange[],
  earlier?: Point["outcome"],
): Result | null {
  const path = normalizeContractPath(endpoint.path);
  const witness = chooseWitness(answered.filter(showsRoute));
  if (witness !== undefined) {
    // The route that took it may be the wider one that the source shows to be in the way.
    const isWider = (witness.route?.split("{").length ?? 0) > path.split("{").length;
    return isWider && earlier === "mismatch" ? null : passed(`it answered ${nameSender(witness)}`);
  }
  const [refused] = all;
  const isMissing = answered.length === 0 && all.every(({ routed }) => routed === false);
  // A route may refuse a parameter of the wrong form, and a test may build only a part of the app.
  if (refused === undefined || !isMissing || path.includes("{}") || earlier === "passed") return null;
  const found = `no route took the request of ${nameSender(refused)}`;
  return earlier === "mismatch" ? null : mismatch("a route", found, { expected: "route", found: null });
}

function judgeDrawn({ status, error }: EndpointResponse, drawn: Exchange[], codePath: string[] | null): Result {
  const at = codePath?.filter((key) => !/^\d+$/.test(key)).join(".");
  const fitting = drawn.filter(
    ({ codes }) => at === undefined || error === null || codes.some((one) => one.at === at && one.code === error),
  );
  const witness = chooseWitness(fitting.length > 0 ? fitting : drawn) as Exchange;
  if (fitting.length > 0) return passed(`drawn by ${nameSender(witness)}`);
  const foundAt = witness.codes.find(({ code }) => code === error)?.at ?? "";
  return mismatch(`${status} ${error} in body.${at}`, `the code is in body.${foundAt}, for ${nameSender(witness)}`, {
    expected: { codePath },
    found: { codePath: foundAt.split(".") },
  });
}

function judgeUndrawn(
  endpoint: Endpoint,
  response: EndpointResponse,
  answered: Exchange[],
  earlier?: Point["outcome"],
): Result {
  const { status, error } = response;
  const unlisted = answered.filter((exchange) => !endpoint.responses.some((one) => isResponse(exchange, one)));
  const isSuccess = (one: { status: number }): boolean => one.status >= 200 && one.status < 300;
  const moved = unlisted.filter((exchange) => error !== null && hasCode(exchange, error));
  const hasListedSuccess = answered.filter(isSuccess).length > unlisted.filter(isSuccess).length;
  // An app may have more answers than its contract lists. One stands in the promised one's place only if nothing shows that one too.
  const rivals = unlisted.filter((exchange) =>
    isSuccess(response)
      ? isSuccess(exchange) && !hasListedSuccess
      : hasStatus(exchange, response) && findCode(exchange) !== null,
  );
  const witness = chooseWitness(moved.length > 0 || earlier === "passed" ? moved : rivals);
  if (witness === undefined) return unchecked("no test request produced this response");
  const found = { status: witness.status, error: moved.length > 0 ? error : findCode(witness) };
  return mismatch(describe({ status, error }), `${describe(found)} for ${nameSender(witness)}`, {
    expected: { status, error },
    found,
  });
}

function describe({ status, error }: Pick<EndpointResponse, "status" | "error">): string {
  return error === null ? String(status) : `${status} ${error}`;
}
