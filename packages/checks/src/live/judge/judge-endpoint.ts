import type { Endpoint } from "@gatewright/artifacts";
import { nameEndpoint } from "../../endpoint-fields.js";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../../endpoint-subjects.js";
import { passed, type Result, type Subject, unchecked } from "../../point.js";
import { isSuccess, type Trials } from "../probes/trial.js";
import { blame, describeTrial, isResponse, provesNothing } from "./answers.js";
import { judgeCodePath } from "./error-body.js";
import { judgeBodyField } from "./judge-body.js";
import { judgeInput } from "./judge-input.js";
import { judgeResponse, listTrials } from "./judge-response.js";

interface Context {
  /** The database layer's mismatches. */
  drifts: string[];
  /** Where the contract puts an error's code, if it says. */
  codePath: string[] | null;
}

/** What the trials show about each point of the endpoint. */
export function judgeEndpoint(endpoint: Endpoint, trials: Trials, { drifts, codePath }: Context): [Subject, Result][] {
  const route = judgeRoute(endpoint, trials);
  const results: [Subject, Result][] = [[aboutRoute(endpoint), route]];
  if (route.outcome === "mismatch") return results;

  // The backend may leave a rule to the database, or hand on what it stores. Then the drift is the database's.
  const unlessDrifted = (name: string, result: Result): Result => {
    const drift = drifts.find((field) => squash(/^\S+\.(\S+)/.exec(field)?.[1] ?? "") === squash(name));
    if (result.outcome !== "mismatch" || drift === undefined) return result;
    return unchecked(`the app gave ${result.found}, but the database differs from the contract at ${drift}`);
  };
  for (const input of trials.inputs.filter(({ isListed }) => isListed)) {
    results.push([
      aboutRequestField(endpoint, input.name),
      unlessDrifted(input.key, judgeInput(input, endpoint, trials)),
    ]);
  }
  for (const response of endpoint.responses) {
    const { result, input } = judgeResponse(response, endpoint, trials);
    const shown = listTrials(trials).find((trial) => isResponse(trial, response));
    const misplaced =
      result.outcome === "passed" && codePath && shown ? judgeCodePath(codePath, response, shown) : null;
    results.push([aboutResponse(endpoint, response), misplaced ?? (input ? unlessDrifted(input.key, result) : result)]);
    for (const field of response.fields) {
      const judged = shown ? judgeBodyField(field, response, shown) : unchecked("no probe drew this response");
      results.push([aboutResponseField(endpoint, response, field.name), unlessDrifted(field.name, judged)]);
    }
  }
  return results;
}

function judgeRoute(endpoint: Endpoint, { valid, looksUnrouted, inputs }: Trials): Result {
  const expected = `a route for ${nameEndpoint(endpoint)}`;
  const promises = (status: number): boolean => endpoint.responses.some((response) => response.status === status);
  if (valid.answer.status === 405 && !promises(405)) return blame(valid, expected);
  if (!looksUnrouted) {
    const isPromised = endpoint.responses.some(
      // Middleware turns a request away before any route is looked up.
      (response) =>
        response.error !== null && ![401, 403, 429].includes(response.status) && isResponse(valid, response),
    );
    return isSuccess(valid) || isPromised ? passed(describeTrial(valid)) : provesNothing(valid);
  }
  // Where an id is looked up, a 404 may be the handler's own.
  const looksUp = promises(404) || inputs.some(({ place, key }) => place === "path" || /id$/i.test(key));
  if (looksUp || isSuccess(valid)) return unchecked("the app answers it as it answers a path that does not exist");
  return blame(valid, expected, "404, as for a path that does not exist");
}

function squash(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
