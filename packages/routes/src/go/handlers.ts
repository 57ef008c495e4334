import { callValue } from "../interpreter/calls.js";
import type { Machine, Run } from "../interpreter/machine.js";
import { findMember } from "../interpreter/members.js";
import { deferMiddleware, describeOwnResponses } from "../interpreter/responses.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  isNothing,
  isUnknown,
  lastName,
  listContents,
  type Native,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Single,
  type Value,
} from "../interpreter/values.js";
import type { Handler, Middleware, Place } from "../route.js";
import { mayRefuse } from "../validation.js";
import { Exchange } from "./exchange.js";

/** Runs some of the project's code on a request. */
export type Serve = (exchange: Exchange) => void;

/** Libraries' middleware that gives no error that a contract would promise, and serves no path. */
export const HARMLESS = new RegExp(
  [
    /\/(cors|gzip\w*|otel\w+|h2c|secure|location|requestid|sessions|sentry\w*|zap|logger|recover|compress|helmet|etag)\b/,
    /autocert|certmagic|HTTPChallengeHandler/,
    /\/gin\.(Logger\w*|Recovery\w*)\(|gorilla\/handlers\.(CORS|\w*Logging\w+|Compress\w+|Recovery\w+|ProxyHeaders)/,
    /\/middleware\.(\w*Logger\w*|Recover\w*|RequestID\w*|RealIP|NoCache|\w*Compress\w*|Gzip\w*|CORS\w*|Secure\w*|SetHeader|CleanPath|GetHead|\w*Slash\w*)\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Libraries' handlers of metrics, profiles, documentation, certificates and files. */
export const SERVES_NO_API =
  /promhttp|pprof|middleware\.Profiler|expvar|swagger|autocert|HTTPChallengeHandler|\/webdav\b|FileServer|statigz|\/spa\b/i;

export function readHandler(machine: Machine, method: string, serve: Serve, place: Place): Handler {
  const { result: exchange, run } = follow(machine, method, serve);
  const unread =
    exchange.testsUnknownError && run.hidden === null
      ? [deferMiddleware("an error from code that cannot be read", () => guess(machine, method, serve))]
      : [];
  return machine.observe((): Handler => {
    const isSilent = run.hidden === null && exchange.mayEndSilently();
    const silent = isSilent ? [{ status: 200, texts: [], open: false, place }] : [];
    const responses = [...exchange.listResponses(true), ...silent];
    const mayRefuseUnseen = run.hidden !== null || exchange.mayFailUnseen || exchange.testsUnknownError;
    const request = exchange.inputs.describe(machine, mayRefuseUnseen || mayRefuse(responses));
    return {
      ...(request && { request }),
      responses,
      hidden: run.hidden,
      middleware: [
        ...unread,
        ...(exchange.afterEncoding.length > 0
          ? [{ name: "a failure to encode", responses: exchange.afterEncoding }]
          : []),
        ...[...exchange.wrappers].flatMap((name) => [
          { name: `the middleware ${name}`, responses: null },
          describeOwnResponses(`the middleware ${name}`, [301, 302, 303, 307, 308], place),
        ]),
        ...(exchange.hasUnreadErrors ? [{ name: "the app's error handler", responses: null }] : []),
      ],
      comparedTexts: [...run.comparedTexts],
      ...(exchange.passesOn && { passesOn: true }),
    };
  }).result;
}

export function readMiddleware(machine: Machine, middleware: Value, method: string | null, serve: Serve): Middleware {
  const isNamed = middleware.kind === "closure" && !middleware.def.name.includes(" ");
  return deferMiddleware(isNamed ? `the middleware ${middleware.def.name}` : "a middleware", () => {
    const first = follow(machine, method, serve);
    return first.result.testsUnknownError && first.run.hidden === null ? guess(machine, method, serve) : listAll(first);
  });
}

/**
 * An error of unknown origin is no evidence for a branch that tests for a certain error, and none against it. So where
 * one is tested, a second pass takes those branches, for what is possible.
 */
function guess(machine: Machine, method: string | null, serve: Serve): Middleware["responses"] {
  const second = follow(machine, method, (exchange) => {
    // What is not followed gives an unknown error, which this pass takes for any.
    Object.assign(machine.run, { isGuessing: true, stepsAside: 0 });
    serve(exchange);
  });
  return listAll(second);
}

function listAll({ result, run }: ReturnType<typeof follow>): Middleware["responses"] {
  return run.hidden === null && !result.mayFailUnseen ? result.listResponses() : null;
}

export function follow(machine: Machine, method: string | null, serve: Serve): { result: Exchange; run: Run } {
  return machine.observe(() => {
    const exchange = new Exchange(machine, method);
    serve(exchange);
    return exchange;
  });
}

export function createHandler(serve: (call: Call) => void): Native {
  const call = (incoming: Call): Value => {
    serve(incoming);
    return NOTHING;
  };
  return { kind: "native", call, member: (name) => (name === "ServeHTTP" ? nativeFunction(call) : undefined) };
}

/** Calls an `http.Handler`, or a function that is used as one. */
export function serveHttp(machine: Machine, handler: Value, call: Call): void {
  const options = optionsOf(handler).filter((one) => !isNothing(one));
  if (options.length === 0) machine.hide("its handler could not be worked out");
  for (const one of options) {
    const serve = (): boolean => {
      const library = one.kind === "instance" && one.type === null ? one.base : one;
      if (library?.kind === "foreign") serveThroughLibrary(machine, library, call);
      else callValue(machine, findMember(machine, one, "ServeHTTP") ?? one, call);
      return false;
    };
    if (options.length === 1) serve();
    else machine.inBranch(serve);
  }
}

function serveThroughLibrary(machine: Machine, wrapper: Foreign, call: Call): void {
  const exchange = Exchange.findCurrent(machine);
  if (wrapper.name === "net/http.NotFound") return void exchange?.respond(constant(404), undefined, call.place);
  const given = wrapper.call?.args.flatMap(optionsOf) ?? [];
  const isHandler = (one: Single): boolean =>
    one.kind === "closure" || findMember(machine, one, "ServeHTTP") !== undefined;
  const inner = given.filter((one) =>
    one.kind === "foreign" ? listContents(one, 30).some(isHandler) : isHandler(one),
  );
  if (SERVES_NO_API.test(wrapper.name) && (inner.length === 0 || !HARMLESS.test(wrapper.name)))
    return void exchange?.write(undefined, call.place, "page");
  // What is given a handler first is middleware, or adapts one that returns an error.
  const [first] = wrapper.call?.args ?? [];
  if (
    first?.kind === "closure" &&
    first.def.isHandler &&
    first.def.parameters.length === 2 &&
    !isUnknown(wrapper) &&
    !HARMLESS.test(wrapper.name)
  ) {
    exchange?.wrappers.add(lastName(wrapper));
    if (exchange && first.def.returns === undefined) exchange.mayRouteUnseen = true;
    serveHttp(machine, first, call);
    return;
  }
  if (inner.length === 0 || !HARMLESS.test(wrapper.name))
    machine.hide(`it is served by ${lastName(wrapper).replace("?", "a value")}, which cannot be followed`);
  for (const one of inner) serveHttp(machine, one, call);
}

/** The arguments from a position on. One that is unknown stands for a list that was spread into the call. */
export function listArguments({ args, open }: Call, start: number): Value[] {
  return [...args.slice(start), ...(open ? [ANYTHING] : [])];
}
