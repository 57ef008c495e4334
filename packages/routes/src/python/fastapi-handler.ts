import { createAnswers, describeOwnAnswers, listGuards, observeMiddleware } from "../interpreter/answers.js";
import { callUnprompted, callValue } from "../interpreter/calls.js";
import { CONSTRUCTOR } from "../interpreter/code.js";
import { evaluate } from "../interpreter/evaluate.js";
import type { Machine, Outcome } from "../interpreter/machine.js";
import { findMember, readMember } from "../interpreter/members.js";
import { standInFor } from "../interpreter/types.js";
import {
  ANYTHING,
  argumentOf,
  type Call,
  constant,
  type Foreign,
  foreign,
  type Instance,
  isUnknown,
  itemsOf,
  lastName,
  listContents,
  nativeFunction,
  optionsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import type { Handler, HandlerResponse, Middleware } from "../route.js";
import type { Router } from "../router-tree.js";
import { answerExceptions, type ErrorHandler, type ErrorRules, listGlobalHandlers } from "./exceptions.js";
import { createLibraryObject, isLibraryObject } from "./framework.js";

export interface FastApiSetup {
  prefixes: string[];
  dependencies: Value[];
  middleware: Value[];
  handlers: ErrorHandler[];
}

const RESPONSE = /^(fastapi|starlette)\.(\w+\.)?\w*Response(\(\))?$/;
const HTTP_EXCEPTION = /^(fastapi|starlette)\.(\w+\.)?HTTPException(\(\))?$/;
const DEPENDS = /^fastapi\.(\w+\.)?(Depends|Security)(\(\))?$/;

export function modelFastApiObject(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const { name } = callee;
  if (DEPENDS.test(name)) return { kind: "foreign", name: `${name}()`, call };
  if (name === "fastapi.encoders.jsonable_encoder") return call.args[0];
  if (HTTP_EXCEPTION.test(name)) {
    return createLibraryObject(machine, name, {
      status_code: argumentOf(call, "status_code", 0),
      detail: argumentOf(call, "detail", 1) ?? constant(""),
    });
  }
  if (!RESPONSE.test(name)) return undefined;
  const status_code = argumentOf(call, "status_code", 1) ?? constant(name.includes("Redirect") ? 307 : 200);
  return createLibraryObject(machine, name, { status_code, body: argumentOf(call, "content", 0) });
}

export function readOperation(machine: Machine, chain: Router<FastApiSetup>[], route: Call, handler: Value): Handler {
  const rules = createRules(machine, chain);
  const status = argumentOf(route, "status_code") ?? constant(200);
  const isFiltered =
    route.keywords.has("response_model") || optionsOf(handler).some((one) => one.kind !== "closure" || one.def.returns);
  const { result: responses, run } = machine.observe(() => {
    const response = createLibraryObject(machine, "fastapi.Response", { status_code: status });
    for (const dependency of [
      ...chain.flatMap(({ setup }) => setup.dependencies),
      ...itemsOf(route.keywords.get("dependencies")),
    ]) {
      if (dependency.kind === "foreign" && DEPENDS.test(dependency.name))
        inject(machine, dependency.call?.args[0] ?? ANYTHING, response, 1);
      else machine.hide("one of its dependencies could not be worked out");
    }
    machine.lastReturns = [];
    inject(machine, handler, response, 0);
    const returns = machine.lastReturns;
    // An earlier return may come before the status is set.
    const usual = unite([response.fields.get("status_code"), returns.length > 1 ? status : undefined]);
    const given = returns.flatMap((outcome) => readReturn(machine, outcome, usual, isFiltered));
    return [...given, ...answerExceptions(machine, rules)];
  });
  const outer = chain.flatMap(({ setup }) => setup.middleware).flatMap((one) => readMiddleware(machine, one));
  const validation = describeOwnAnswers("FastAPI's validation", [400, 422], route.place);
  const overridden = rules.handlers.some(
    ({ key }) => key.kind === "foreign" && lastName(key) === "RequestValidationError",
  );
  const middleware = [
    ...listGuards(run),
    ...outer,
    ...listGlobalHandlers(machine, rules),
    ...(overridden ? [] : [validation]),
  ];
  return { responses, hidden: run.hidden, middleware, comparedTexts: [...run.comparedTexts] };
}

/** Calls a function as FastAPI does: each parameter is a dependency, the response, or a part of the request. */
function inject(machine: Machine, target: Value, response: Instance, depth: number): Value {
  if (depth > 12 || machine.run.stepsLeft < 0) return callUnprompted(machine, ANYTHING);
  if (target.kind === "foreign" && target.name.startsWith("fastapi.security")) {
    machine.run.guards.add(`the dependency ${lastName(target)}`);
    return foreign("builtins.str()");
  }
  const inner =
    target.kind === "class"
      ? findMember(machine, target, CONSTRUCTOR)
      : target.kind === "instance"
        ? findMember(machine, target, "__call__")
        : target;
  if (inner?.kind !== "closure") return callUnprompted(machine, target);
  const { def, scope } = inner.wraps ?? inner;
  const keywords = new Map<string, Value>();
  for (const { name, type, fallback, rest } of def.parameters.slice(def.receives === "nothing" ? 0 : 1)) {
    if (rest) continue;
    const annotation = type ? evaluate(machine, type, scope) : foreign("builtins.str");
    const annotated =
      annotation.kind === "foreign" && annotation.name.endsWith("Annotated[]")
        ? itemsOf(annotation.call?.args[0])
        : [annotation];
    const [declared = ANYTHING] = annotated;
    const marks = [...annotated, ...optionsOf(fallback && evaluate(machine, fallback, scope))];
    const mark = marks.find((one): one is Foreign => one.kind === "foreign" && DEPENDS.test(one.name));
    if (mark?.call)
      keywords.set(name, inject(machine, argumentOf(mark.call, "dependency", 0) ?? declared, response, depth + 1));
    else
      keywords.set(
        name,
        declared.kind === "foreign" && RESPONSE.test(declared.name) ? response : standInFor(machine, declared),
      );
    if (mark === undefined && marks.some(isUnknown)) machine.hide(`its parameter ${name} may be a dependency`);
    if (mark === undefined && declared.kind === "class") runValidators(machine, keywords.get(name));
  }
  return callValue(machine, target, machine.createCall([], keywords));
}

function runValidators(machine: Machine, model: Value | undefined): void {
  if (model?.kind !== "instance") return;
  for (const { name, value } of model.type?.def.members ?? []) {
    if (value?.kind === "call" && value.decorates) callUnprompted(machine, model.type?.scope.get(name) ?? ANYTHING);
  }
}

function readReturn(machine: Machine, { value, place }: Outcome, usual: Value, isFiltered: boolean): HandlerResponse[] {
  return optionsOf(value).flatMap((one) => {
    if (isLibraryObject(one, RESPONSE))
      return createAnswers(readMember(machine, one, "status_code"), one.fields.get("body") ?? ANYTHING, place);
    const responses = createAnswers(usual, one, place);
    return isFiltered ? responses.map(({ fields: _, ...answer }) => answer) : responses;
  });
}

function createRules(machine: Machine, chain: Router<FastApiSetup>[]): ErrorRules {
  const all = chain.toReversed().flatMap(({ setup }) => setup.handlers);
  const readHttpError: ErrorRules["readHttpError"] = (exception, place) => {
    if (!isLibraryObject(exception, HTTP_EXCEPTION)) return null;
    return createAnswers(
      readMember(machine, exception, "status_code"),
      readMember(machine, exception, "detail"),
      place,
    ).map(({ fields: _, ...answer }) => answer);
  };
  return {
    handlers: all,
    readHttpError,
    callHandler(handler, exception) {
      // The built-in handler for `HTTPException` is nearer than one for `Exception`.
      const isCatchAll = all.some(
        (one) => one.handler === handler && one.key.kind === "foreign" && lastName(one.key) === "Exception",
      );
      const own = isCatchAll ? readHttpError(exception, machine.place) : null;
      if (own !== null) return own;
      machine.lastReturns = [];
      callValue(machine, handler, machine.createCall([foreign("fastapi.Request()"), exception]));
      return machine.lastReturns
        .flatMap((outcome) => readReturn(machine, outcome, ANYTHING, false))
        .map((answer) => ({ ...answer, isFailure: true }));
    },
  };
}

function readMiddleware(machine: Machine, middleware: Value): Middleware[] {
  if (listContents(middleware).some((one) => one.kind === "foreign" && /(CORS|GZip|Session)Middleware$/.test(one.name)))
    return [];
  const dispatch =
    middleware.kind === "class"
      ? findMember(machine, { ...machine.createInstance(middleware), open: true }, "dispatch")
      : middleware;
  if (dispatch?.kind !== "closure") return [{ name: "a middleware", responses: null }];
  return [
    observeMiddleware(machine, `the middleware ${dispatch.def.name}`, () => {
      const next = nativeFunction(({ place }) => {
        // Whatever a handler leaves uncaught comes out here.
        machine.run.thrown.push({ value: ANYTHING, place });
        return foreign("fastapi.passed()");
      });
      const result = callValue(machine, dispatch, machine.createCall([foreign("fastapi.Request()"), next]));
      const own = optionsOf(result).filter((one) => isLibraryObject(one, RESPONSE));
      return readReturn(machine, { value: unite(own), place: machine.place }, ANYTHING, false);
    }),
  ];
}
