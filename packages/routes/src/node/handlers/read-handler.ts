import type { DeclaredRequest, Handler, HandlerResponse, Middleware, Place } from "../../route.js";
import type { Machine, Thrown } from "../../script/run/machine.js";
import { DATA, type FunctionValue, flatten, is, listPresent, type Value } from "../../script/run/value.js";
import { formatPlace } from "../../sources.js";
import { mayRefuse } from "../../validation.js";
import type { Convention } from "../framework.js";
import { type Declarations, readMiddlewareDeclarations } from "../schemas/declarations.js";
import { Exchange } from "./exchange.js";
import { CATCHES, listKnownAnswers, mayThrowHttpError } from "./http-libraries.js";
import { combineRequest, type RequestParts } from "./request-parts.js";

const STEPS_FOR_CALL = 8_000;
const STEPS_FOR_REQUEST = 40_000;

const stagesByMiddleware = new WeakMap<FunctionValue, { errorHandlers: Around[]; stage: Stage }[]>();

export interface Around {
  kind: "middleware" | "errors";
  value: Value;
  place: Place;
  /** Inner routers' error handlers come first. */
  scoped?: boolean;
  rewritesBody?: boolean;
}

interface Stage {
  responses: HandlerResponse[];
  hidden: string | null;
  passesOn: boolean;
  skipsRoute: boolean;
  rewrittenUrls: string[];
  mayEndSilently: boolean;
  comparedTexts: string[];
  parts: RequestParts;
  rewritesBody: boolean;
  /** Calls that could not be followed, and may throw. */
  doubts: Middleware[];
}

export function readHandlerChain(
  machine: Machine,
  convention: Convention,
  route: {
    handlers: Value[];
    place: Place;
    middleware?: Middleware[];
    declare?(): Declarations;
    rewritesBody?: boolean;
  },
  around: Around[],
): Handler {
  const { place } = route;
  const catchers = around.filter(({ kind }) => kind === "errors");
  const errorHandlers = [
    ...catchers.filter(({ scoped }) => scoped).reverse(),
    ...catchers.filter(({ scoped }) => !scoped),
  ];
  const chain = route.handlers.flatMap((handler) => (is(handler, "array") ? flatten([handler]) : [handler]));
  const before = [
    ...around.filter(({ kind }) => kind === "middleware"),
    ...chain.slice(0, -1).map((value) => ({ value, place })),
  ];
  const declarations = [
    ...before.flatMap((one) =>
      is(one.value, "external") ? readMiddlewareDeclarations(machine, one.value, one.place) : [],
    ),
    route.declare?.() ?? {},
  ];
  const request: DeclaredRequest = Object.assign({}, ...declarations.map((one) => one.request));
  const last = readStage(machine, convention, chain.at(-1), place, errorHandlers, request);
  const { doubts, mayEndSilently, hidden, comparedTexts } = last;
  const stages: Stage[] = [];
  const describeMiddleware = (layer: Pick<Around, "value" | "place">): Middleware[] => {
    const name = `the middleware ${nameValue(layer.value, layer.place)}`;
    if (is(layer.value, "external")) return [{ name, responses: listKnownAnswers(layer.value, layer.place) }];
    const stage = remember(layer.value, errorHandlers, () =>
      readStage(machine, convention, layer.value, layer.place, errorHandlers),
    );
    stages.push(stage);
    return [{ name, responses: stage.hidden === null ? stage.responses : null }, ...stage.doubts];
  };
  const describeErrorHandler = (layer: Around): Middleware => {
    const exchange = new Exchange(machine);
    runInto(exchange, () => handleError(exchange, convention, layer, DATA));
    const responses = exchange.responses.map((answer) => ({ ...answer, isFailure: true }));
    return {
      name: `the error handler ${nameValue(layer.value, layer.place)}`,
      responses: exchange.hidden === null ? responses : null,
    };
  };
  const empty: HandlerResponse = { status: 200, texts: [], open: false, place };
  const middleware = [
    ...before.flatMap(describeMiddleware),
    ...errorHandlers.map(describeErrorHandler),
    ...(route.middleware ?? []),
    ...doubts,
    ...(mayEndSilently ? [{ name: "the framework, when the handler returns nothing,", responses: [empty] }] : []),
  ];
  const isRewritten = [route, ...around, ...stages].some(({ rewritesBody }) => rewritesBody);
  const keepShape = <One extends { shape?: unknown }>(one: One): One =>
    isRewritten ? { ...one, shape: undefined } : one;
  return {
    request: combineRequest(
      request,
      [...stages, last].map(({ parts }) => parts),
    ),
    declared: declarations.flatMap(({ declared = [] }) => declared).map(keepShape),
    responses: last.responses.map(keepShape),
    hidden,
    middleware,
    passesOn: last.passesOn || stages.some(({ skipsRoute }) => skipsRoute),
    comparedTexts,
  };
}

/** Middleware stands before many routes, and does the same for each that has the same error handlers. */
function remember(value: Value, errorHandlers: Around[], read: () => Stage): Stage {
  if (!is(value, "function")) return read();
  const known = stagesByMiddleware.get(value) ?? [];
  const isSame = (others: Around[]): boolean =>
    others.length === errorHandlers.length && others.every((one, index) => one === errorHandlers[index]);
  const stage = known.find((entry) => isSame(entry.errorHandlers))?.stage;
  if (stage !== undefined) return stage;
  const entry = { errorHandlers, stage: read() };
  stagesByMiddleware.set(value, [...known, entry]);
  return entry.stage;
}

/** All that one function can answer, by itself or through the errors that it throws. */
export function readStage(
  machine: Machine,
  convention: Convention,
  value: Value,
  place: Place,
  errorHandlers: Around[],
  declared?: DeclaredRequest,
): Stage {
  const exchange = new Exchange(machine, declared);
  const doubts = new Map<string, Middleware>();
  const { unknownError } = convention;
  machine.blindCalls = 0;
  machine.onUnfollowedCall = (call) => {
    if (!mayThrowHttpError(machine, call)) return;
    machine.blindCalls = (machine.blindCalls ?? 0) + 1;
    machine.budget.effects += 1;
    if (unknownError === null) return;
    const name = `the call to ${call.site.label}(), which could not be followed,`;
    doubts.set(name, { name, responses: [{ status: null, texts: [], isFailure: true, ...unknownError, place }] });
  };
  const site = { file: place.file, line: place.line, label: "the handler" };
  const thrown = runInto(exchange, () => {
    const options = listPresent(value);
    if (options.length === 0 || options.some((option) => !is(option, "function"))) {
      exchange.hide(is(value, "external") ? `it comes from ${value.name}` : "its code could not be found");
    }
    // A library's wrapper is taken to call the function that it wraps.
    const handlers = options.flatMap((option) => (is(option, "external") ? option.args : [option]));
    for (const handler of handlers)
      if (is(handler, "function")) machine.maybe(() => convention.callHandler(exchange, handler, site));
  });
  machine.onUnfollowedCall = () => {};
  machine.blindCalls = null;
  // A status that is set and not sent holds for whatever answers next.
  if (exchange.passesOn) exchange.answer(exchange.takeStatus(null), DATA, place);
  const isWrapped = listPresent(value).some((option) => !is(option, "function") || option.props?.has(CATCHES));
  const handled = thrown.filter(({ way }) => way !== "rejected" || isWrapped || !convention.ignoresRejections);
  const errors = [...new Map(handled.toReversed().map((error) => [error.value, error])).values()].reverse();
  const responses = [
    ...exchange.responses,
    ...errors.flatMap((error) => answerThrown(exchange, convention, error, errorHandlers)),
  ];
  exchange.parts.mayRefuse =
    exchange.hidden !== null || mayRefuse(responses) || thrown.some(({ value }) => !is(value, "object"));
  const { hidden, passesOn, skipsRoute, rewrittenUrls, mayEndSilently, comparedTexts } = exchange;
  return {
    responses,
    hidden,
    passesOn,
    skipsRoute,
    rewrittenUrls,
    mayEndSilently,
    comparedTexts,
    parts: exchange.parts,
    rewritesBody: exchange.rewritesBody,
    doubts: [...doubts.values()],
  };
}

/** The answers that an error ends in. They are placed where the error is made, since a fix belongs there. */
function answerThrown(
  outer: Exchange,
  convention: Convention,
  error: Thrown,
  errorHandlers: Around[],
): HandlerResponse[] {
  if (is(error.value, "unknown") || is(error.value, "external")) return [];
  const { file, line } = (is(error.value, "object") ? error.value.place : undefined) ?? error.place;
  const exchange = new Exchange(outer.machine);
  let pending: Value[] = [error.value];
  for (const layer of errorHandlers.filter(({ value }) => is(value, "function"))) {
    const passed = pending.flatMap((value) =>
      runInto(exchange, () => handleError(exchange, convention, layer, value), false),
    );
    pending = [...new Set(passed.map(({ value }) => value))];
  }
  for (const value of pending.filter((left) => !is(left, "unknown"))) {
    runInto(exchange, () => convention.answerError(exchange, value, { file, line, label: "the error" }), false);
  }
  if (exchange.hidden !== null) outer.hide(exchange.hidden);
  return exchange.responses.map((answer) => ({ ...answer, isFailure: true, place: { file, line } }));
}

function handleError(exchange: Exchange, convention: Convention, { value, place }: Around, error: Value): void {
  if (is(value, "function"))
    convention.callErrorHandler?.(exchange, value, error, { ...place, label: "the error handler" });
  else exchange.hide("its code could not be found");
}

function runInto(exchange: Exchange, action: () => void, isNewRequest = true): Thrown[] {
  const { machine } = exchange;
  let thrown: Thrown[] = [];
  if (isNewRequest) {
    machine.run += 1;
    machine.budget.stepsForCall = STEPS_FOR_CALL;
    machine.budget.forget();
  }
  const failure = machine.attempt(() => {
    thrown = machine.maybe(() => machine.catching(() => void action()).thrown);
  }, STEPS_FOR_REQUEST);
  if (failure !== null) exchange.hide(failure);
  return thrown;
}

function nameValue(value: Value, place: Place): string {
  const name = is(value, "function") ? value.code.name : is(value, "external") ? value.name : "";
  return name === "" ? `at ${formatPlace(place)}` : name;
}
