import type { FieldShape } from "@gatewright/project";
import { callUnprompted, callValue } from "../interpreter/calls.js";
import { CONSTRUCTOR } from "../interpreter/code.js";
import { evaluate } from "../interpreter/evaluate.js";
import type { Machine, Outcome } from "../interpreter/machine.js";
import { findMember, readMember } from "../interpreter/members.js";
import { createLibraryObject } from "../interpreter/records.js";
import {
  createResponses,
  declareSuccesses,
  describeOwnResponses,
  listGuards,
  observeMiddleware,
} from "../interpreter/responses.js";
import { standInFor } from "../interpreter/types.js";
import {
  ANYTHING,
  argumentOf,
  type Call,
  constant,
  type Foreign,
  foreign,
  type Instance,
  isNothing,
  isUnknown,
  itemsOf,
  lastName,
  listContents,
  nativeFunction,
  optionsOf,
  textsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import type { Handler, HandlerResponse, Middleware } from "../route.js";
import type { Router } from "../router-tree.js";
import { unwrapAnnotated } from "./annotations.js";
import { type ErrorHandler, type ErrorRules, listGlobalHandlers, respondToExceptions } from "./exceptions.js";
import { describeRequest, type Input } from "./fastapi-request.js";
import { isLibraryObject } from "./framework.js";
import { describeReturned, describeType } from "./models.js";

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

/** What FastAPI hands to a handler and its dependencies. */
interface Injection {
  response: Instance;
  inputs: Input[];
  /** Every dependency was followed. */
  isWhole: boolean;
}

export function readOperation(machine: Machine, chain: Router<FastApiSetup>[], route: Call, handler: Value): Handler {
  // A mounted app gets neither the dependencies nor the exception handlers of the app around it.
  const own = chain.slice(
    Math.max(
      0,
      chain.findLastIndex(({ role }) => role === "app"),
    ),
  );
  const rules = createRules(machine, own);
  const responseClass = route.keywords.get("response_class");
  const isRedirect = responseClass?.kind === "foreign" && responseClass.name.includes("Redirect");
  const status = argumentOf(route, "status_code") ?? constant(isRedirect ? 307 : 200);
  const { result, run } = machine.observe(() => {
    const response = createLibraryObject(machine, "fastapi.Response", { status_code: status });
    const injection: Injection = { response, inputs: [], isWhole: true };
    const model = machine.observe(() => findModel(machine, route, handler)).result;
    for (const dependency of [
      ...own.flatMap(({ setup }) => setup.dependencies),
      ...itemsOf(route.keywords.get("dependencies")),
    ]) {
      const isKnown = dependency.kind === "foreign" && DEPENDS.test(dependency.name);
      inject(machine, (isKnown && dependency.call?.args[0]) || ANYTHING, injection, 1);
    }
    inject(machine, handler, injection, 0);
    const returns = machine.lastReturns;
    // An earlier return may come before the status is set.
    const usual = unite([response.fields.get("status_code"), returns.length > 1 ? status : undefined]);
    const given = returns.flatMap((outcome) => readReturn(machine, outcome, usual, model));
    // Code that cannot be read may raise, but it changes the status only through a response.
    const mayBeResponse = (one: Value): boolean =>
      model === undefined && one.kind === "foreign" && one.type === undefined;
    const isSettled =
      returns.length > 0 && !response.open && !returns.some(({ value }) => optionsOf(value).some(mayBeResponse));
    return { injection, model, given, isSettled, responses: [...given, ...respondToExceptions(machine, rules)] };
  });
  const { injection, model, given, isSettled, responses } = result;
  const outer = chain.flatMap(({ setup }) => setup.middleware).flatMap((one) => readMiddleware(machine, one));
  const validation = describeOwnResponses("FastAPI's validation", [400, 422], route.place);
  const overridden = rules.handlers.some(
    ({ key }) => key.kind === "foreign" && lastName(key) === "RequestValidationError",
  );
  const middleware = [
    ...listGuards(run),
    ...outer,
    ...listGlobalHandlers(machine, rules),
    ...(overridden ? [] : [validation]),
  ];
  const checksByHand = run.hidden !== null || responses.some((one) => [null, 400, 422].includes(one.status));
  const prefixes = chain.flatMap(({ setup, entries }) => [
    ...setup.prefixes,
    ...entries.flatMap((one) => ("router" in one ? one.paths : [])),
  ]);
  const path = [...prefixes, ...textsOf(argumentOf(route, "path", 0))].join();
  const request = machine.observe(() =>
    describeRequest(machine, injection.inputs, path, injection.isWhole, checksByHand),
  ).result;
  const declared = isSettled ? declareSuccesses(given, route.place, model) : undefined;
  return { request, declared, responses, hidden: run.hidden, middleware, comparedTexts: [...run.comparedTexts] };
}

/** The shape of `response_model`, or else of the return type. Undefined where the result is sent as it is. */
function findModel(machine: Machine, { keywords, site }: Call, handler: Value): FieldShape | undefined {
  if (handler.kind !== "closure") return {};
  const { def, scope } = handler.wraps ?? handler;
  const type = keywords.get("response_model") ?? (def.returns && evaluate(machine, def.returns, scope));
  const isPlain = (one: Value): boolean =>
    isNothing(one) || (one.kind === "foreign" && (RESPONSE.test(one.name) || one.name === "typing.Any"));
  if (optionsOf(type).every(isPlain) || type === undefined) return undefined;
  if (keywords.has("response_model_include") || keywords.has("response_model_exclude")) return {};
  return describeType(machine, type, {
    direction: "response",
    scope: site?.scope ?? scope,
    ignoresAliases: textsOf(keywords.get("response_model_by_alias")).includes("false"),
    omitsFields: [...keywords.keys()].some((key) => key.startsWith("response_model_exclude_")),
  });
}

/** Calls a function as FastAPI does: each parameter is a dependency, the response, or a part of the request. */
function inject(machine: Machine, target: Value, injection: Injection, depth: number): Value {
  if (target.kind === "foreign" && target.name.startsWith("fastapi.security")) {
    machine.run.guards.add(`the dependency ${lastName(target)}`);
    injection.isWhole &&= !/Form|Query/.test(target.name);
    return foreign("builtins.str()");
  }
  const inner =
    target.kind === "class"
      ? findMember(machine, target, CONSTRUCTOR)
      : target.kind === "instance"
        ? findMember(machine, target, "__call__")
        : target;
  if (inner?.kind !== "closure" || depth > 12 || (depth > 0 && machine.isSpent)) {
    injection.isWhole = false;
    machine.lastReturns = [];
    return callUnprompted(machine, inner?.kind === "closure" ? ANYTHING : target);
  }
  const { def, scope } = inner.wraps ?? inner;
  const keywords = new Map<string, Value>();
  for (const { name, type, fallback, rest } of def.parameters.slice(def.receives === "nothing" ? 0 : 1)) {
    injection.isWhole &&= !rest;
    if (rest) continue;
    const annotation = type ? evaluate(machine, type, scope) : foreign("builtins.str");
    const given = fallback && evaluate(machine, fallback, scope);
    const [declared, ...annotated] = unwrapAnnotated(unite(optionsOf(annotation).filter((one) => !isNothing(one))));
    const marks = [declared, ...annotated, ...optionsOf(given)];
    const mark = marks.find((one): one is Foreign => one.kind === "foreign" && DEPENDS.test(one.name));
    if (mark?.call) {
      keywords.set(name, inject(machine, argumentOf(mark.call, "dependency", 0) ?? declared, injection, depth + 1));
      continue;
    }
    const isResponse = declared.kind === "foreign" && RESPONSE.test(declared.name);
    keywords.set(name, isResponse ? injection.response : standInFor(machine, declared));
    if (marks.some(isUnknown)) machine.hide(`its parameter ${name} may be a dependency`);
    if (marks.some(isUnknown)) injection.isWhole = false;
    else injection.inputs.push({ name, annotation, given, scope, place: { file: scope.file, line: def.line } });
    if (declared.kind === "class") runValidators(machine, keywords.get(name));
  }
  // A class-based view gets its object from a decorator, which may also inject dependencies into it.
  const { owner } = inner.wraps ?? inner;
  const isUnbound =
    target === inner && def.receives === "object" && inner.receiver === undefined && owner !== undefined;
  if (isUnbound) {
    machine.hide("its class may have dependencies");
    injection.isWhole = false;
  }
  machine.lastReturns = [];
  return callValue(machine, target, machine.createCall(isUnbound ? [standInFor(machine, owner)] : [], keywords));
}

function runValidators(machine: Machine, model: Value | undefined): void {
  if (model?.kind !== "instance") return;
  for (const { name, value } of model.type?.def.members ?? []) {
    if (value?.kind === "call" && value.decorates) callUnprompted(machine, model.type?.scope.get(name) ?? ANYTHING);
  }
}

/** `model` is what plain data is filtered through. */
function readReturn(machine: Machine, { value, place }: Outcome, usual: Value, model?: FieldShape): HandlerResponse[] {
  return optionsOf(value).flatMap((one) => {
    if (isLibraryObject(one, RESPONSE)) {
      const body = one.fields.get("body") ?? ANYTHING;
      const shape = isLibraryObject(one, /JSONResponse/) ? describeReturned(machine, body) : undefined;
      return createResponses(readMember(machine, one, "status_code"), body, place).map((given) => ({
        ...given,
        shape,
      }));
    }
    const responses = createResponses(usual, one, place);
    return responses.map((given) => ({ ...given, shape: model ?? describeReturned(machine, one) }));
  });
}

function createRules(machine: Machine, chain: Router<FastApiSetup>[]): ErrorRules {
  const all = chain.toReversed().flatMap(({ setup }) => setup.handlers);
  const readHttpError: ErrorRules["readHttpError"] = (exception, place) => {
    if (!isLibraryObject(exception, HTTP_EXCEPTION)) return null;
    return createResponses(
      readMember(machine, exception, "status_code"),
      readMember(machine, exception, "detail"),
      place,
    );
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
        .flatMap((outcome) => readReturn(machine, outcome, ANYTHING))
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
      return readReturn(machine, { value: unite(own), place: machine.place }, ANYTHING);
    }),
  ];
}
