import { callValue } from "../interpreter/calls.js";
import type { Machine } from "../interpreter/machine.js";
import { findMember, readMember } from "../interpreter/members.js";
import { isStatus } from "../interpreter/responses.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  foreign,
  isUnknown,
  lastName,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Value,
} from "../interpreter/values.js";
import { comesFromFile, Exchange } from "./exchange.js";
import { createHandler, serveHttp } from "./handlers.js";
import { comesFromBody } from "./inputs.js";
import { format } from "./library.js";

const MODELLED = /http\.|json|sonic|\/render\.|[tT]emplate|validator|^(fmt\.F|io\.|context\.)/;
const RENDERERS = /^github\.com\/(unrolled\/render|thedevsaddam\/renderer)\./;
const FORMATTERS = /^(archive\/\w+|bufio|encoding\/(csv|gob|xml))\.New(Writer|Encoder)$/;
const JSON_LIBRARIES = /^(encoding\/json|github\.com\/(goccy\/go-json|json-iterator\/go|bytedance\/sonic))\./;

/** The helpers of net/http, encoding/json and chi's render that make handlers, read requests or write responses. */
export function callHttpLibrary(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const [first = NOTHING, second = NOTHING, third = ANYTHING, fourth = ANYTHING] = call.args;
  const exchange = Exchange.findCurrent(machine);
  const writeTo = (target: Value, body: Value, { place }: Call): Value =>
    callValue(machine, readMember(machine, target, "Write"), { ...machine.createCall([body]), place });
  if (lastName(callee) === "ServeHTTP" && callee.receiver !== undefined) {
    serveHttp(machine, callee.receiver, call);
    return NOTHING;
  }
  // Many libraries have a `JSON(w, status, value)`. One that is not known may put the value in an envelope.
  if (
    /^(Write|Send|Respond)?JSON$/.test(lastName(callee)) &&
    first === exchange?.writer &&
    !isUnknown(callee) &&
    optionsOf(second).every(isStatus)
  )
    return exchange.respond(second, RENDERERS.test(callee.name) ? third : ANYTHING, call.place);
  if (first === exchange?.writer && /^compress\/\w+\.NewWriter$/.test(callee.name)) return first;
  if (first === exchange?.writer && FORMATTERS.test(callee.name)) return createFormatter(machine, exchange);
  if (!MODELLED.test(callee.name)) return undefined;
  if (/validator\b.*\.Struct(Ctx)?$/.test(callee.name)) exchange?.inputs.validate(call.args.at(-1), call);
  switch (callee.name.replace(JSON_LIBRARIES, "json.").replace(/^(net\/|github\.com\/go-chi\/)/, "")) {
    case "http.Handler":
    case "http.HandlerFunc":
      return first;
    case "http.StripPrefix":
      return createHandler((incoming) => {
        const stripped = Exchange.findCurrent(machine)?.stripped;
        stripped?.push(first);
        serveHttp(machine, second, incoming);
        stripped?.pop();
      });
    case "http.TimeoutHandler":
    case "http.MaxBytesHandler":
      return first;
    case "http.FileServer":
    case "http.FileServerFS":
      return createHandler(({ place }) => Exchange.findCurrent(machine)?.serveFile(place));
    case "http.NotFoundHandler":
      return createHandler(({ place }) => Exchange.findCurrent(machine)?.respond(constant(404), undefined, place));
    case "http.RedirectHandler":
      return createHandler(({ place }) => Exchange.findCurrent(machine)?.respond(second, undefined, place));
    case "http.ServeFile":
    case "http.ServeFileFS":
    case "http.ServeContent":
      return exchange?.serveFile(call.place);
    case "http.Error":
      return exchange?.respond(third, second, call.place, "other");
    case "http.NotFound":
      return exchange?.respond(constant(404), undefined, call.place);
    case "http.Redirect":
      return exchange?.respond(fourth, undefined, call.place);
    case "http.StatusText":
      return constant("the text of a status");
    case "json.NewEncoder":
      return {
        kind: "native",
        member: (name) =>
          nativeFunction((next) => {
            if (name !== "Encode") return NOTHING;
            if (exchange && !next.site?.expr.isDiscarded) exchange.checksEncoding = true;
            return writeTo(first, next.args[0] ?? NOTHING, next);
          }),
      };
    case "json.NewDecoder().Decode":
      if (comesFromBody(callee.receiver)) exchange?.inputs.bind("body", first, "json");
      return undefined;
    case "json.Unmarshal":
    case "render.DecodeJSON":
      if (comesFromBody(first)) exchange?.inputs.bind("body", second, "json");
      return undefined;
    case "render.Decode":
    case "render.Bind":
      exchange?.inputs.bind("body", second, "json");
      return undefined;
    case "fmt.Fprintf":
      return writeTo(first, format(machine, call.args.slice(1)), call);
    case "fmt.Fprint":
    case "fmt.Fprintln":
    case "io.WriteString":
      return writeTo(first, call.args.length === 2 && second.kind !== "instance" ? second : ANYTHING, call);
    case "io.Copy":
    case "io.CopyN":
    case "io.CopyBuffer":
      if (first === exchange?.writer && comesFromFile(second)) return exchange.write(undefined, call.place, "page");
      return writeTo(first, ANYTHING, call);
    case "context.WithValue":
      // This is how `render.Status` keeps the status.
      if (second.kind === "foreign" && second.name.endsWith("/render.StatusCtxKey"))
        exchange?.setStatus(third, call.place, false);
      return undefined;
    case "render.Status":
      return exchange?.setStatus(second, call.place, false);
    case "render.Render":
      return exchange && render(machine, exchange, call);
    case "render.JSON":
    case "render.Respond":
      return exchange?.write(third, call.place);
    case "render.PlainText":
    case "render.Data":
      return exchange?.write(third, call.place, "other");
    case "render.HTML":
      return exchange?.write(undefined, call.place, "page");
    case "render.NoContent":
      return exchange?.setStatus(constant(204), call.place, true);
    default:
      return /(template\..*\.Execute|\.ExecuteTemplate)$/.test(callee.name) &&
        exchange &&
        optionsOf(first).includes(exchange.writer)
        ? exchange.write(undefined, call.place, "page")
        : undefined;
  }
}

/** It cannot set a status. It has a buffer, so a write may not reach the response yet. */
function createFormatter(machine: Machine, exchange: Exchange): Value {
  const write = nativeFunction(({ place }) => {
    machine.inBranch(() => {
      exchange.write(ANYTHING, place, "other");
      return false;
    });
    return foreign("io.written()");
  });
  return {
    kind: "native",
    member: (name) => (/^(Write|Encode|Create)/.test(name) ? write : foreign(`io.Writer.${name}`)),
  };
}

/** The value's own `Render` may set the status, and then the value is the body. */
function render(machine: Machine, exchange: Exchange, { args, place }: Call): Value {
  machine.inEither(
    optionsOf(args[2]).map((body) => () => {
      callValue(machine, findMember(machine, body, "Render") ?? ANYTHING, machine.createCall(args.slice(0, 2)));
      exchange.write(body, place);
      return false;
    }),
  );
  return foreign("io.written()");
}
