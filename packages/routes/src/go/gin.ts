import { callValue } from "../interpreter/calls.js";
import { appendPath } from "../interpreter/paths.js";
import {
  ANYTHING,
  type Call,
  constant,
  foreign,
  itemsOf,
  lastName,
  type Native,
  nativeFunction,
  textsOf,
  type Value,
} from "../interpreter/values.js";
import { Exchange } from "./exchange.js";
import type { GoFramework } from "./framework.js";
import { listArguments, type Serve } from "./handlers.js";
import { translateColonPath } from "./paths.js";
import type { GoMiddleware, GoRouter, Registry } from "./registry.js";

const GIN = "github.com/gin-gonic/gin.";
const VERBS = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const FAILED_BIND = `${GIN}Context.MustBindWith()`;
/** For each source, the part of the request and the tag that names its fields. */
const BINDINGS = new Map<string, ["body" | "query" | "path" | "headers", string]>([
  ["", ["body", "json"]],
  ["JSON", ["body", "json"]],
  ["Form", ["body", "form"]],
  ["Query", ["query", "form"]],
  ["Uri", ["path", "uri"]],
  ["Header", ["headers", "header"]],
]);

export function createGin(registry: Registry): GoFramework {
  const { machine } = registry;
  const serveWith =
    (handler: Value): Serve =>
    (exchange) =>
      void callValue(machine, handler, machine.createCall([createContext(exchange)]));
  const toMiddleware = (handler: Value): GoMiddleware => registry.toMiddleware(handler, serveWith(handler));

  /** A group copies the middleware that its parent has at that moment, and so does a route. */
  function represent(router: GoRouter, prefixes: string[], middleware: GoMiddleware[]): Value {
    const below = (path: Value | undefined): string[] =>
      prefixes.flatMap((prefix) => textsOf(path).map((own) => appendPath(prefix, translateColonPath(own))));
    function add(methods: string[] | null, call: Call, position: number): undefined {
      const handlers = listArguments(call, position + 1);
      const serve = serveWith(handlers.pop() ?? ANYTHING);
      const common = { methods, place: call.place, serve, middleware: [...middleware, ...handlers.map(toMiddleware)] };
      for (const path of below(call.args[position])) registry.addPath(router, path, common);
      return undefined;
    }
    return registry.represent(
      router,
      (name) => {
        if (VERBS.test(name)) return (call) => add([name], call, 0);
        switch (name) {
          case "Any":
            return (call) => add(null, call, 0);
          case "Handle":
          case "Match":
            return (call) => add(itemsOf(call.args[0]).flatMap(textsOf), call, 1);
          case "Use":
            return (call) => void middleware.push(...listArguments(call, 0).map(toMiddleware));
          case "Group":
            return (call) =>
              represent(router, below(call.args[0]), [...middleware, ...listArguments(call, 1).map(toMiddleware)]);
          case "StaticFile":
          case "StaticFileFS":
            return ({ args, place }) => registry.addFiles(router, below(args[0]), place);
          case "Handler":
            return () => undefined;
          case "NoRoute":
            return ({ args, place }) =>
              registry.addFallback(router, "", { place, serve: serveWith(args.at(-1) ?? ANYTHING), middleware });
          default:
            return undefined;
        }
      },
      prefixes,
    );
  }

  return {
    library: GIN,
    callForeign({ name }, call) {
      const [first = ANYTHING] = call.args;
      if (name === `${GIN}HandlerFunc`) return first;
      if (name === `${GIN}WrapH` || name === `${GIN}WrapF`) return registry.adapt(first);
      if (name !== `${GIN}New` && name !== `${GIN}Default`) return undefined;
      const engine = represent(registry.create("Gin", "app"), [""], []);
      for (const option of call.args) callValue(machine, option, machine.createCall([engine]));
      return engine;
    },
    standIn({ name }) {
      if (name === `${GIN}Engine`) return represent(registry.createUnseen("Gin", "app"), [""], []);
      const isGroup = name.startsWith(GIN) && /\.(RouterGroup|IRouter|IRoutes)$/.test(name);
      return isGroup ? represent(registry.createUnseen("Gin", "loose"), [""], []) : undefined;
    },
    // Where `Bind` has failed, it has sent the header with 400.
    assume(test, truth, scope) {
      const compared = test.kind === "not" ? test.operand : test;
      if (compared.kind !== "test" || compared.operator !== "equals" || truth !== (test.kind === "not")) return;
      const { left, right } = compared;
      if (right.kind !== "literal" || right.value !== null || left.kind !== "name") return;
      const error = scope.find(left.name)?.get(left.name);
      if (error?.kind === "foreign" && error.name === FAILED_BIND && error.call !== undefined)
        Exchange.findCurrent(machine)?.setStatus(constant(400), error.call.place, true);
    },
  };
}

function createContext(exchange: Exchange): Native {
  exchange.sendsHeader = "with the body";
  const call = (name: string, { args, place }: Call): unknown => {
    const [status = ANYTHING, second, third] = args;
    if (name === "Status") return exchange.setStatus(status, place, false);
    if (/^(AbortWithStatus|AbortWithError|Redirect)$/.test(name)) return exchange.setStatus(status, place, true);
    if (/^(Indented|Secure|Pure|Ascii|AbortWithStatus(Pure)?)?JSON$/.test(name))
      return exchange.respond(status, second, place);
    if (/^(XML|YAML|TOML|String)$/.test(name))
      return exchange.respond(status, third ? ANYTHING : second, place, "other");
    if (name === "HTML" || (name === "Data" && textsOf(second).join().includes("html")))
      return exchange.respond(status, undefined, place, "page");
    if (/^(Data|DataFromReader|Render|ProtoBuf|JSONP|Negotiate)$/.test(name))
      return exchange.respond(status, ANYTHING, place, "other");
    if (name.startsWith("File")) return exchange.serveFile(place);
    if (/^(Stream|SSEvent)$/.test(name)) return exchange.escape(foreign(name));
    exchange.inputs.readsMore ||= name.includes("Form");
    return undefined;
  };
  const bind = (name: string, given: Call): Value => {
    const [target, binding] = given.args;
    const source = binding?.kind === "foreign" ? lastName(binding) : name.replace(/^\w*Bind(BodyWith)?/, "");
    const [part, tag] = BINDINGS.get(source) ?? [];
    const rules = name.startsWith("Should") && given.site?.expr.isDiscarded ? [] : ["binding"];
    // Without a stated source, a GET is read from its query, and anything else by its content type.
    const method = exchange.readMethod();
    if (source === "" && method.kind === "constant" && method.value === "GET")
      exchange.inputs.bind("query", target, "form", rules);
    else if (part !== undefined && tag !== undefined) exchange.inputs.bind(part, target, tag, rules);
    else if (target?.kind === "instance") target.open = true;
    if (name.startsWith("Should")) return foreign(`${GIN}Context.${name}()`);
    exchange.mayRespond(400, given.place);
    return { kind: "foreign", name: FAILED_BIND, call: { ...given, args: [] } };
  };
  const context: Native = {
    kind: "native",
    member(name) {
      if (name === "Writer") return exchange.writer;
      if (name === "Request") return exchange.request;
      // What other handlers have stored may be anything.
      if (/^(Errors|Keys|Get|MustGet|Value)$/.test(name)) return foreign(`?.${name}`);
      exchange.readsPath ||= name === "Param";
      return nativeFunction((given) => {
        if (name.includes("Bind")) return bind(name, given);
        call(name, given);
        return foreign(`${GIN}Context.${name}()`);
      });
    },
    escape: (callee) => exchange.escape(callee),
  };
  return context;
}
