import { callValue } from "../interpreter/calls.js";
import {
  ANYTHING,
  type Call,
  constant,
  foreign,
  itemsOf,
  type Native,
  NOTHING,
  nativeFunction,
  textsOf,
  type Value,
} from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import type { Exchange } from "./exchange.js";
import type { GoFramework } from "./framework.js";
import { listArguments, type Serve } from "./handlers.js";
import { translateColonPath } from "./paths.js";
import type { GoMiddleware, GoRouter, Registry } from "./registry.js";
import { HttpErrors } from "./returned-errors.js";

const ECHO = "github.com/labstack/echo.";
const VERBS = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
/** The methods of the context that write nothing. Any other name is that of a context of the project's. */
const READS =
  /^(Set\w*|Is\w+|Scheme|RealIP|Path\w*|Param\w*|Query\w+|Form\w+|MultipartForm|Cookies?|Logger|Echo|Handler|RouteInfo|Bind|Validate)$/;

export function createEcho(registry: Registry, isVersion5: boolean): GoFramework {
  const { machine } = registry;
  const errors = new HttpErrors(registry, `${ECHO}HTTPError`, isVersion5 ? "by StatusCode" : "unwrapped only");
  const errorHandlers = new Map<GoRouter, Value>();

  const serveWith =
    (router: GoRouter, find: () => Value): Serve =>
    (exchange) => {
      const context = createContext(exchange);
      const own = errorHandlers.get(router);
      // Version 5 has the context first.
      const isContextFirst = own?.kind === "closure" && own.def.parameters.at(-1)?.type?.kind === "name";
      const handle = (error: Value): void =>
        void callValue(
          machine,
          own ?? ANYTHING,
          machine.createCall(isContextFirst ? [context, error] : [error, context]),
        );
      errors.serve(exchange, find(), context, own && handle);
    };
  const listMiddleware = (router: GoRouter, call: Call, start: number): GoMiddleware[] =>
    listArguments(call, start).map((wrap) =>
      registry.toMiddleware(
        wrap,
        serveWith(router, () => callValue(machine, wrap, machine.createCall([nativeFunction(() => NOTHING)]))),
      ),
    );

  /** A group copies the middleware that its parent has at that moment. The app's own applies to every route. */
  function represent(router: GoRouter, prefixes: string[], middleware: GoMiddleware[] | null): Value {
    // Echo puts no slash between a prefix and a path.
    const below = (path: Value | undefined): string[] =>
      prefixes.flatMap((prefix) => textsOf(path).map((own) => prefix + translateColonPath(own)));
    function add(methods: string[] | null, call: Call, position: number): undefined {
      const serve = serveWith(router, () => call.args[position + 1] ?? ANYTHING);
      const all = [...(middleware ?? []), ...listMiddleware(router, call, position + 2)];
      for (const path of below(call.args[position]))
        registry.addPath(router, `/${path}`, { methods, place: call.place, serve, middleware: all });
      return undefined;
    }
    const value = registry.represent(
      router,
      (name) => {
        if (VERBS.test(name)) return (call) => add([name], call, 0);
        switch (name) {
          case "Any":
            return (call) => add(null, call, 0);
          case "Add":
          case "Match":
            return (call) => add(itemsOf(call.args[0]).flatMap(textsOf), call, 1);
          case "Use":
          case "Pre":
            return (call) => {
              if (call.args.some((one) => one.kind === "foreign" && /\.(Rewrite|Proxy|MethodOverride)/.test(one.name)))
                registry.doubt(
                  router,
                  below(constant(UNKNOWN)),
                  "this middleware may lead a request elsewhere",
                  call.place,
                );
              (middleware ?? router.setup.middleware).push(...listMiddleware(router, call, 0));
              return undefined;
            };
          case "Group":
            return (call) =>
              represent(router, below(call.args[0]), [...(middleware ?? []), ...listMiddleware(router, call, 1)]);
          case "Host":
            return (call) => represent(router, prefixes, listMiddleware(router, call, 1));
          case "RouteNotFound":
            return ({ args: [path, handler = ANYTHING], place }) => {
              const fallback = { place, serve: serveWith(router, () => handler), middleware: [] };
              for (const one of below(path)) registry.addFallback(router, one.replace("{*}", ""), fallback);
              return undefined;
            };
          case "File":
          case "FileFS":
            return ({ args, place }) => registry.addFiles(router, below(args[0]), place);
          case "DefaultHTTPErrorHandler":
            return ({ args: [error = ANYTHING], place }) => errors.respond(error, place);
          case "AddRoute":
          case "Router":
            return ({ place }) => registry.doubt(router, below(constant(UNKNOWN)), `${name}() is not followed`, place);
          default:
            return undefined;
        }
      },
      prefixes,
    );
    value.assign = (name, given) => {
      if (name === "HTTPErrorHandler") errorHandlers.set(router, given);
    };
    return value;
  }

  return {
    library: ECHO,
    callForeign({ name }, call) {
      const [first = ANYTHING, second] = call.args;
      switch (name.slice(ECHO.length)) {
        case "New":
        case "NewWithConfig": {
          const router = registry.create("Echo", "app");
          const own = first.kind === "instance" ? first.fields.get("HTTPErrorHandler") : undefined;
          if (own !== undefined) errorHandlers.set(router, own);
          return represent(router, [""], null);
        }
        case "HandlerFunc":
        case "MiddlewareFunc":
          return first;
        case "NewHTTPError":
          return errors.create(first, second, call.place);
        case "HTTPError":
          return errors.create(call.keywords.get("Code") ?? ANYTHING, call.keywords.get("Message"), call.place);
        case "DefaultHTTPErrorHandler":
          return nativeFunction(({ args: [, error = ANYTHING], place }) => errors.respond(error, place));
        case "WrapHandler":
          return registry.adapt(first);
        default:
          return undefined;
      }
    },
    readForeign: ({ name }) => {
      const member = name.slice(ECHO.length);
      return VERBS.test(member) ? constant(member) : errors.readSentinel(member);
    },
    standIn({ name }) {
      if (name === `${ECHO}Echo`) return represent(registry.createUnseen("Echo", "app"), [""], null);
      return name === `${ECHO}Group` ? represent(registry.createUnseen("Echo", "loose"), [""], []) : undefined;
    },
  };
}

function createContext(exchange: Exchange): Native {
  const call = (name: string, given: Call): Value | undefined => {
    const { args, place } = given;
    const [first = ANYTHING, second] = args;
    if (name === "Request") return exchange.request;
    if (name === "Response") return exchange.writer;
    if (name === "Get") return ANYTHING;
    if (/^JSON(Pretty|Blob)?$/.test(name)) return exchange.respond(first, second, place);
    if (/^(String|XML\w*)$/.test(name)) return exchange.respond(first, second, place, "other");
    if (/^(Blob|Stream|JSONP\w*)$/.test(name)) return exchange.respond(first, ANYTHING, place, "other");
    if (/^(Render|HTML\w*|NoContent|Redirect)$/.test(name))
      return exchange.respond(first, undefined, place, name === "NoContent" ? "other" : "page");
    if (/^(File|FileFS|Attachment|Inline)$/.test(name)) return exchange.serveFile(place);
    if (name === "Bind") {
      const method = textsOf(exchange.readMethod()).join();
      exchange.inputs.bind("path", first, "param");
      if (/^(GET|HEAD|DELETE)$/.test(method)) exchange.inputs.bind("query", first, "query");
      if (!/^(GET|HEAD)$/.test(method)) exchange.inputs.bind("body", first, "json");
      for (const status of [400, 415]) exchange.mayRespond(status, place);
    } else if (name === "Validate") {
      exchange.inputs.validate(first, given);
      // The app's validator may return an error with any status.
      return ANYTHING;
    } else if (!READS.test(name)) exchange.escape(foreign(name));
    exchange.inputs.readsMore ||= name.includes("Form");
    exchange.readsPath ||= /^Pa(ram|th)/.test(name);
    return undefined;
  };
  return {
    kind: "native",
    member: (name) => nativeFunction((given) => call(name, given) ?? foreign(`${ECHO}Context.${name}()`)),
    escape: (callee) => exchange.escape(callee),
  };
}
