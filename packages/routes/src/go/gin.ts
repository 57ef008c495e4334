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
import { Exchange } from "./exchange.js";
import type { GoFramework } from "./framework.js";
import { readMiddleware, type Serve } from "./handlers.js";
import { translateGinPath } from "./paths.js";
import type { GoMiddleware, GoRouter, Registry } from "./registry.js";

const GIN = "github.com/gin-gonic/gin.";
const VERBS = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

export function createGin(registry: Registry): GoFramework {
  const { machine } = registry;
  const serveWith =
    (handler: Value): Serve =>
    (exchange) =>
      void callValue(machine, handler, machine.createCall([createContext(exchange)]));
  const toMiddleware =
    (handler: Value): GoMiddleware =>
    (method) =>
      readMiddleware(machine, handler, method, serveWith(handler));
  const listHandlers = ({ args, open }: Call, start: number): Value[] => [
    ...args.slice(start),
    ...(open ? [ANYTHING] : []),
  ];

  /** A group copies the middleware that its parent has at that moment, and so does a route. */
  function represent(router: GoRouter, prefixes: string[], middleware: GoMiddleware[]): Value {
    const below = (path: Value | undefined): string[] =>
      prefixes.flatMap((prefix) => textsOf(path).map((own) => `${prefix}/${translateGinPath(own)}`));
    function add(methods: string[] | null, call: Call, position: number): undefined {
      const handlers = listHandlers(call, position + 1);
      const serve = serveWith(handlers.pop() ?? ANYTHING);
      const common = { methods, place: call.place, serve, middleware: [...middleware, ...handlers.map(toMiddleware)] };
      for (const path of below(call.args[position])) {
        const otherwise = (): void => registry.add(router, { ...common, paths: [path] });
        if (path.endsWith("{*}"))
          registry.subtrees.push({ ...common, parent: router, path: path.slice(0, -3), otherwise });
        else otherwise();
      }
      return undefined;
    }
    return registry.represent(router, (name) => {
      if (VERBS.test(name)) return (call) => add([name], call, 0);
      switch (name) {
        case "Any":
          return (call) => add(null, call, 0);
        case "Handle":
        case "Match":
          return (call) => add(itemsOf(call.args[0]).flatMap(textsOf), call, 1);
        case "Use":
          return (call) => void middleware.push(...listHandlers(call, 0).map(toMiddleware));
        case "Group":
          return (call) =>
            represent(router, below(call.args[0]), [...middleware, ...listHandlers(call, 1).map(toMiddleware)]);
        case "Handler":
          return () => undefined;
        case "NoRoute":
          return ({ args, place }) =>
            void registry.subtrees.push({
              parent: router,
              methods: null,
              path: "",
              place,
              serve: serveWith(args.at(-1) ?? ANYTHING),
              middleware,
            });
        default:
          return undefined;
      }
    });
  }

  return {
    callForeign({ name }, call) {
      const [first = ANYTHING] = call.args;
      if (name === `${GIN}HandlerFunc`) return first;
      if (name === `${GIN}WrapH` || name === `${GIN}WrapF`) {
        return nativeFunction(() => {
          const exchange = Exchange.findCurrent(machine);
          if (exchange !== undefined) registry.serveWith(first)(exchange);
          return NOTHING;
        });
      }
      if (name !== `${GIN}New` && name !== `${GIN}Default`) return undefined;
      const engine = represent(registry.create("gin", "app"), [""], []);
      for (const option of call.args) callValue(machine, option, machine.createCall([engine]));
      return engine;
    },
    standIn: ({ name }) =>
      name.startsWith(GIN) && /\.(Engine|RouterGroup|IRouter|IRoutes)$/.test(name)
        ? represent(registry.create("gin", "loose"), [""], [])
        : undefined,
  };
}

function createContext(exchange: Exchange): Native {
  const member = (name: string): Value => {
    if (name === "Writer") return exchange.writer;
    if (name === "Request") return exchange.request;
    // What other handlers have stored may be anything.
    if (/^(Errors|Keys|Get|MustGet|Value)$/.test(name)) return foreign(`?.${name}`);
    exchange.readsPath ||= name === "Param";
    return nativeFunction(({ args, place }) => {
      const [status = ANYTHING, second, third] = args;
      if (/^(Status|AbortWithStatus|AbortWithError|Redirect)$/.test(name)) exchange.setStatus(status, place);
      else if (/^((Indented|Secure|Pure|Ascii|AbortWithStatus(Pure)?)?JSON|XML|YAML|TOML)$/.test(name))
        exchange.respond(status, second, place);
      else if (name === "String") exchange.respond(status, third === undefined ? second : ANYTHING, place);
      else if (/^(Data|DataFromReader|HTML|Render|ProtoBuf|JSONP|Negotiate)$/.test(name))
        exchange.respond(status, ANYTHING, place);
      else if (/^(Must)?Bind/.test(name)) exchange.mayRespond(constant(400), place);
      else if (/^(File|Stream|SSEvent)/.test(name)) exchange.escape(foreign(name));
      // Binding fills what it is given.
      if (name.includes("Bind") && status.kind === "instance") status.open = true;
      return foreign(`${GIN}Context.${name}()`);
    });
  };
  return { kind: "native", member, escape: (callee) => exchange.escape(callee) };
}
