import { observeMiddleware } from "../interpreter/answers.js";
import { callValue } from "../interpreter/calls.js";
import type { Machine } from "../interpreter/machine.js";
import { findMember, readMember } from "../interpreter/members.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  isNothing,
  lastName,
  listContents,
  type Native,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Value,
} from "../interpreter/values.js";
import type { Handler, Middleware, Place } from "../route.js";
import { Exchange } from "./exchange.js";
import { format } from "./library.js";

/** Runs some of the project's code on a request. */
export type Serve = (exchange: Exchange) => void;

/** Libraries' middleware that gives no error that a contract would promise. */
const HARMLESS =
  /\/cors\b|\/otel(http|gin|chi)\b|\/gzip|\/gin\.(Logger\w*|Recovery)\(|\/chi\/(v\d+\/)?middleware\.(Logger|Recoverer|RequestID|RealIP|NoCache|Compress|SetHeader|CleanPath|StripSlashes)\b/;

export function readHandler(machine: Machine, method: string, serve: Serve, place: Place): Omit<Handler, "middleware"> {
  const { result: exchange, run } = follow(machine, method, serve);
  const silent =
    run.hidden === null && exchange.mayEndSilently() ? [{ status: 200, texts: [], open: false, place }] : [];
  return {
    responses: [...exchange.listAnswers(), ...silent],
    hidden: run.hidden,
    comparedTexts: [...run.comparedTexts],
  };
}

export function follow(
  machine: Machine,
  method: string | null,
  serve: Serve,
): { result: Exchange; run: Machine["run"] } {
  return machine.observe(() => {
    const exchange = new Exchange(machine, method);
    serve(exchange);
    return exchange;
  });
}

export function readMiddleware(machine: Machine, middleware: Value, method: string, serve: Serve): Middleware[] {
  if (middleware.kind === "foreign" && HARMLESS.test(middleware.name)) return [];
  const isNamed = middleware.kind === "closure" && !middleware.def.name.includes(" ");
  return [
    observeMiddleware(machine, isNamed ? `the middleware ${middleware.def.name}` : "a middleware", () => {
      const exchange = new Exchange(machine, method);
      serve(exchange);
      return exchange.listAnswers();
    }),
  ];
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
      if (one.kind === "foreign") serveThroughLibrary(machine, one, call);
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
  const inner = given.filter((one) =>
    one.kind === "foreign"
      ? listContents(one).some(({ kind }) => kind === "native")
      : findMember(machine, one, "ServeHTTP") || one.kind === "closure",
  );
  if (inner.length === 0 || !HARMLESS.test(wrapper.name))
    machine.hide(`it is served by ${lastName(wrapper).replace("?", "a value")}, which cannot be followed`);
  for (const one of inner) serveHttp(machine, one, call);
}

/** The helpers of net/http, encoding/json and chi's render that make handlers or write responses. */
export function callHttpLibrary(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const [first = NOTHING, second = NOTHING, third = ANYTHING, fourth = ANYTHING] = call.args;
  const exchange = Exchange.findCurrent(machine);
  const writeTo = (target: Value, body: Value, { place }: Call): Value =>
    callValue(machine, readMember(machine, target, "Write"), { ...machine.createCall([body]), place });
  if (lastName(callee) === "ServeHTTP" && callee.receiver !== undefined) {
    serveHttp(machine, callee.receiver, call);
    return NOTHING;
  }
  switch (callee.name.replace(/^(net\/|github\.com\/go-chi\/)/, "")) {
    case "http.HandlerFunc":
      return first;
    case "http.StripPrefix":
      return createHandler((incoming) => {
        const stripped = Exchange.findCurrent(machine)?.stripped;
        stripped?.push(first);
        serveHttp(machine, second, incoming);
        stripped?.pop();
      });
    case "http.FileServer":
    case "http.FileServerFS":
    case "http.NotFoundHandler":
      return createHandler(({ place }) => {
        for (const status of callee.name.includes("File") ? [200, 404] : [404])
          Exchange.findCurrent(machine)?.respond(constant(status), undefined, place);
      });
    case "http.Error":
      return exchange?.respond(third, second, call.place);
    case "http.NotFound":
      return exchange?.respond(constant(404), undefined, call.place);
    case "http.Redirect":
      return exchange?.respond(fourth, undefined, call.place);
    case "http.StatusText":
      return constant("the text of a status");
    case "encoding/json.NewEncoder":
      return {
        kind: "native",
        member: (name) =>
          nativeFunction((next) => (name === "Encode" ? writeTo(first, next.args[0] ?? NOTHING, next) : NOTHING)),
      };
    case "fmt.Fprintf":
      return writeTo(first, format(machine, call.args.slice(1)), call);
    case "fmt.Fprint":
    case "fmt.Fprintln":
    case "io.WriteString":
      return writeTo(first, call.args.length === 2 ? second : ANYTHING, call);
    case "render.Status":
      return exchange?.setStatus(second, call.place);
    case "render.JSON":
    case "render.PlainText":
      return exchange?.write(third, call.place);
    case "render.NoContent":
      return exchange?.setStatus(constant(204), call.place);
    default:
      return undefined;
  }
}
