import type { Endpoint } from "@gatewright/artifacts";
import { passed, type Result, unchecked } from "../../point.js";
import type { Input } from "../probes/request.js";
import { type InputTrial, isRefusal, isSuccess, type Trials } from "../probes/trial.js";
import { blame, describeAnswer, isCrash, isResponse, provesNothing } from "./answers.js";
import { findWrongDefault } from "./judge-default.js";
import { listValidationResponses } from "./judge-response.js";

const SEED_ADVICE = "; api.seed can supply data that it accepts";

/** A request field passes when all that the contract forbids was refused, while the valid request was not. */
export function judgeInput(input: Input, endpoint: Endpoint, trials: Trials): Result {
  const { valid, variants, looksUnrouted } = trials;
  if (looksUnrouted && isSuccess(valid)) return provesNothing(valid);
  const own = variants.filter((trial) => trial.input === input);
  const forbidden = own.filter(({ kind }) => kind === "invalid" || (kind === "omitted" && input.required === true));
  const allowed = own.filter(({ kind }) => kind === "edge" || (kind === "omitted" && input.required === false));
  const promisesRefusal = endpoint.responses.some(({ status }) => status === 400 || status === 422);

  // A query's bad value is often clamped or ignored, which is wrong only where the contract promises a refusal.
  const accepted = forbidden.find((trial) => isSuccess(trial) && !(trial.kind === "omitted" && input.rules.default));
  if (accepted !== undefined && (input.place === "body" || accepted.kind === "omitted" || promisesRefusal)) {
    return blame(accepted, `a refusal of ${accepted.label}`, describeAnswer(accepted));
  }
  const ordinary = own.find(({ kind }) => kind === "ordinary");
  if (ordinary !== undefined && isRefusal(ordinary)) return provesNothing(ordinary, SEED_ADVICE);
  if (isSuccess(valid)) {
    const crashed = forbidden.find(isCrash);
    if (crashed !== undefined) return blame(crashed, `a refusal of ${crashed.label}`, describeAnswer(crashed));
    const refused = allowed.find((trial) => isRefusedAsInvalid(trial, endpoint, trials));
    if (refused !== undefined) return blame(refused, `acceptance of ${refused.label}`, describeAnswer(refused));
    const wrongDefault = findWrongDefault(input, endpoint, trials);
    if (wrongDefault !== null) return wrongDefault;
  }

  if (isRefusal(valid)) return provesNothing(valid, SEED_ADVICE);
  if (forbidden.length === 0) {
    return own.length === 0 && !isSuccess(valid)
      ? provesNothing(valid)
      : unchecked("the contract gives no rule to break");
  }
  const unclear = forbidden.find((trial) => !isRefusal(trial));
  if (unclear !== undefined) return provesNothing(unclear);
  if (variants.at(-1)?.answer.status === 0 && variants.at(-1)?.input === input)
    return unchecked("its probes were cut short");
  const doubtful = isSuccess(valid) ? allowed.find((trial) => isRefusal(trial) || isCrash(trial)) : undefined;
  if (doubtful !== undefined) return provesNothing(doubtful);
  const [unread] = input.rules.unread;
  if (unread !== undefined) return unchecked(`no probe can be built for "${unread}"; its other rules hold`);
  return passed(`refused ${forbidden.map(({ label }) => label.replace("a request ", "")).join(", ")}`);
}

/** An allowed value may break a business rule. It counts only where the contract leaves no room for one. */
function isRefusedAsInvalid(trial: InputTrial, endpoint: Endpoint, { inputs }: Trials): boolean {
  const { valid, rules: own } = trial.input;
  const isPlainValue =
    own.allowed !== null ||
    typeof valid === "number" ||
    (typeof valid === "string" && /^(probe)*p?r?o?b?$/.test(valid));
  // A change that changes nothing is often refused.
  if (
    trial.kind === "omitted" &&
    endpoint.method === "PATCH" &&
    inputs.filter(({ place }) => place === "body").length === 1
  )
    return false;
  if (trial.kind === "edge" && !isPlainValue) return false;
  if (inputs.some(({ rules }) => rules.unread.length > 0) || endpoint.notes !== "") return false;
  // Two bounded numbers may be tied to each other, as a minimum and a maximum are.
  const isTied = inputs.filter(({ key }) => /^(min|max|from|to|start|end)|(min|max|from|to)$/i.test(key)).length > 1;
  return (
    !isTied &&
    listValidationResponses(endpoint).some((response) => response.error !== null && isResponse(trial, response))
  );
}
