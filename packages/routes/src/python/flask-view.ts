import { callUnprompted, callValue } from "../interpreter/calls.js";
import { throwValue } from "../interpreter/execute.js";
import type { Machine, Outcome } from "../interpreter/machine.js";
import { readMember } from "../interpreter/members.js";
import { createLibraryObject } from "../interpreter/records.js";
import {
  createResponses,
  declareSuccesses,
  describeOwnResponses,
  findStatus,
  listGuards,
  observeMiddleware,
  readStatuses,
} from "../interpreter/responses.js";
import {
  ANYTHING,
  argumentOf,
  type Call,
  constant,
  type Foreign,
  isNothing,
  lastName,
  mapOptions,
  optionsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import type { Handler, HandlerResponse, Place } from "../route.js";
import { type ErrorHandler, type ErrorRules, listGlobalHandlers, respondToExceptions } from "./exceptions.js";
import { isLibraryObject } from "./framework.js";
import { describeReturned } from "./models.js";

export interface FlaskSetup {
  prefix?: Value;
  before: Value[];
  handlers: ErrorHandler[];
}

const RESPONSE = /^(flask|werkzeug)\.([\w()]+\.)*(Response|response_class)(\(\))?$/;
const HTTP_EXCEPTION = /^werkzeug\.exceptions\.[A-Z]\w+(\(\))?$/;

export function modelFlaskCall(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const { name } = callee;
  const [first, second] = call.args;
  const respond = (body: Value | undefined, status_code: Value = constant(200)): Value =>
    createLibraryObject(machine, "flask.Response", { body, status_code });
  const raise = (code: Value | undefined, description: Value = constant("")): void =>
    throwValue(machine, {
      value: createLibraryObject(machine, "werkzeug.exceptions.HTTPException", { code, description }),
      place: call.place,
    });

  if (/^(flask|werkzeug\.exceptions)\.abort$/.test(name)) {
    if (isLibraryObject(first, RESPONSE)) throwValue(machine, { value: first, place: call.place });
    else raise(argumentOf(call, "code", 0), argumentOf(call, "description", 1));
    return unite([]);
  }
  // Flask-SQLAlchemy's look-ups.
  if (/^(get|first|one)_or_404$/.test(lastName(callee))) {
    raise(constant(404), call.keywords.get("description"));
    return { kind: "foreign", name: "sqlalchemy.row()" };
  }
  if (/^flask\.(json\.)?jsonify$/.test(name))
    return respond(first ?? { ...machine.createInstance(null, call.keywords), open: call.open });
  if (name === "flask.make_response")
    return toResponse(
      machine,
      second ? { kind: "list", items: call.args, open: false, tuple: true } : (first ?? constant("")),
    );
  if (name === "flask.redirect") return respond(undefined, argumentOf(call, "code", 1) ?? constant(302));
  if (RESPONSE.test(name)) return respond(argumentOf(call, "response", 0), argumentOf(call, "status", 1));
  if (!HTTP_EXCEPTION.test(name)) return undefined;
  return createLibraryObject(machine, name, {
    code: constant(findStatus(name)),
    description: argumentOf(call, "description", 0) ?? constant(""),
  });
}

/** `setups` are those of the app and of each blueprint on the way, outermost first. */
export function readView(machine: Machine, setups: FlaskSetup[], view: Value, place: Place): Handler {
  const answer = (call: () => Value): HandlerResponse[] => {
    machine.lastReturns = [];
    call();
    const returns = machine.lastReturns;
    const responses = returns.flatMap((outcome) => readReturn(machine, outcome));
    machine.lastReturns = returns;
    return responses;
  };
  const rules: ErrorRules = {
    handlers: setups.toReversed().flatMap(({ handlers }) => handlers),
    readHttpError: (exception, at) => readHttpError(machine, exception, at),
    callHandler: (handler, exception) =>
      answer(() => callValue(machine, handler, machine.createCall([exception]))).map((one) => ({
        ...one,
        isFailure: true,
      })),
  };
  const follow = (target: Value): HandlerResponse[] => [
    ...answer(() => callUnprompted(machine, target)),
    ...respondToExceptions(machine, rules),
  ];
  const { result, run } = machine.observe(() => {
    const given = answer(() => callUnprompted(machine, view));
    // Code that cannot be read may raise, but it changes the status only through a response.
    const mayBeChanged = (one: Value): boolean =>
      one.kind === "foreign" || (isLibraryObject(one, RESPONSE) && one.open);
    const isSettled = !machine.lastReturns.some(({ value }) => optionsOf(value).some(mayBeChanged));
    const declared = isSettled && machine.run.guards.size === 0 ? declareSuccesses(given, place) : undefined;
    return { declared, responses: [...given, ...respondToExceptions(machine, rules)] };
  });
  const hooks = setups
    .flatMap(({ before }) => before)
    .map((hook) => observeMiddleware(machine, "a before_request function", () => follow(hook)));
  const middleware = [
    ...listGuards(run),
    ...hooks,
    ...listGlobalHandlers(machine, rules),
    describeOwnResponses("Flask's reading of the request", [400, 413, 415], place),
  ];
  return { ...result, hidden: run.hidden, middleware, comparedTexts: [...run.comparedTexts] };
}

function readReturn(machine: Machine, { value, place }: Outcome): HandlerResponse[] {
  return optionsOf(value)
    .filter((one) => !isNothing(one))
    .flatMap((one) => {
      const error = isLibraryObject(one, HTTP_EXCEPTION) ? readHttpError(machine, one, place) : null;
      if (error !== null) return error;
      return optionsOf(toResponse(machine, one)).flatMap((response) => readHttpError(machine, response, place) ?? []);
    });
}

/** A view returns a response, a body, or a tuple of one of those with a status, headers or both. */
function toResponse(machine: Machine, value: Value): Value {
  return mapOptions(value, (one) => {
    if (isLibraryObject(one, RESPONSE)) return one;
    const [content = ANYTHING, second] = one.kind === "list" && one.tuple ? one.items : [one];
    const inner = isLibraryObject(content, RESPONSE) ? content.fields : undefined;
    const status = second?.kind === "instance" || second?.kind === "list" ? undefined : second;
    const usual = content.kind === "foreign" && content.name.startsWith("?") ? ANYTHING : constant(200);
    return createLibraryObject(machine, "flask.Response", {
      body: inner ? inner.get("body") : content,
      status_code: status ?? inner?.get("status_code") ?? usual,
    });
  });
}

function readHttpError(machine: Machine, value: Value, place: Place): HandlerResponse[] | null {
  if (isLibraryObject(value, RESPONSE)) {
    const body = value.fields.get("body");
    const shape = body && describeReturned(machine, body);
    const status = value.fields.get("status") ?? readMember(machine, value, "status_code");
    return createResponses(status, body, place).map((given) => ({ ...given, shape }));
  }
  if (!isLibraryObject(value, HTTP_EXCEPTION)) return null;
  const code = readMember(machine, value, "code");
  return createResponses(
    readStatuses(code).length > 0 ? code : ANYTHING,
    readMember(machine, value, "description"),
    place,
  );
}
