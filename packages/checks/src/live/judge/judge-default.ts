import type { Endpoint } from "@gatewright/artifacts";
import type { Result } from "../../point.js";
import type { Input } from "../probes/request.js";
import { isSuccess, type Trial, type Trials } from "../probes/trial.js";
import { blame, isResponse } from "./answers.js";
import { readPath } from "./judge-body.js";

/** Leaving a field out must give what sending its default gives. Ids and times differ anyway, and tell nothing. */
export function findWrongDefault(input: Input, endpoint: Endpoint, { defaults }: Trials): Result | null {
  const pairs = defaults.find((trials) => trials.input === input);
  if (pairs === undefined || ![...pairs.sent, ...pairs.omitted].every(isSuccess)) return null;
  const [omitted] = pairs.omitted;
  const field = endpoint.responses
    .find((response) => isResponse(omitted, response))
    ?.fields.find(({ name }) => {
      const [sent, implied] = [readSteady(pairs.sent, name), readSteady(pairs.omitted, name)];
      return sent !== null && implied !== null && sent !== implied;
    });
  if (field === undefined) return null;
  const found = `without ${input.key}, ${field.name} differs from the answer to ${input.key} = ${input.rules.default}`;
  return blame(omitted, `default ${input.rules.default}`, found, {
    expected: { default: input.rules.default },
    found: { differs: field.name },
  });
}

function readSteady(trials: Trial[], name: string): string | null {
  const [first, second] = trials.map(({ answer }) => JSON.stringify(readPath(answer.json, name) ?? undefined));
  return first !== undefined && first === second ? first : null;
}
