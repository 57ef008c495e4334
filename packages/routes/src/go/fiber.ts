import { callValue } from "../interpreter/calls.js";
import { findStatus } from "../interpreter/responses.js";
import {
  ANYTHING,
  type Call,
  constant,
  foreign,
  itemsOf,
  listContents,
  type Native,
  nativeFunction,
  optionsOf,
  textsOf,
  type Value,
} from "../interpreter/values.js";
import { type Place, UNKNOWN } from "../route.js";
import type { Exchange } from "./exchange.js";
import type { GoFramework } from "./framework.js";
import { follow, listArguments, type Serve } from "./handlers.js";
import { translateFiberPath } from "./paths.js";
import type { GoRouter, Registry } from "./registry.js";
import { HttpErrors } from "./returned-errors.js";

const FIBER = "github.com/gofiber/fiber.";
const VERBS = /^(Get|Post|Put|Patch|Delete|Head|Options)$/;
/** Fiber's own middleware serves no path, but for these. */
const SERVED_PATHS: [RegExp, string[]][] = [
  [/\/(pprof|expvar)\./, ["debug"]],
  [/\/swagger\w*\./, ["docs", "swagger"]],
  [/\/healthcheck\.New\(/, ["livez", "readyz"]],
  [/\/(proxy|rewrite|redirect|adaptor|monitor|healthcheck|envvar)\./, [""]],
];
const BINDERS: Record<string, ["body" | "query" | "path", string]> = {
  BodyParser: ["body", "json"],
  Body: ["body", "json"],
  JSON: ["body", "json"],
  QueryParser: ["query", "query"],
  Query: ["query", "query"],
  ParamsParser: ["path", "params"],
  URI: ["path", "uri"],
};

export function createFiber(registry: Registry): GoFramework {
  const { machine } = registry;
  const errors = new HttpErrors(registry, `${FIBER}Error`);
  /** A mounted app without an error handler uses that of the app around it. */
  const settings = new Map<GoRouter, { config?: Map<string, Value>; outer?: GoRouter }>();
  const readSetting = (router: GoRouter | undefined, name: string, depth = 0): Value | undefined => {
    const { config, outer } = (router && settings.get(router)) ?? {};
    return config?.get(name) ?? (outer && depth < 10 ? readSetting(outer, name, depth + 1) : undefined);
  };

  const serveWith =
    (router: GoRouter, handler: Value): Serve =>
    (exchange) => {
      exchange.sendsHeader = "last";
      const context = createContext(exchange, readSetting(router, "StructValidator") !== undefined);
      const own = readSetting(router, "ErrorHandler");
      const handle = (error: Value): void =>
        void callValue(machine, own ?? ANYTHING, machine.createCall([context, error]));
      errors.serve(exchange, handler, context, own && handle);
    };

  function use(router: GoRouter, paths: string[], handlers: Value[], place: Place): undefined {
    for (const handler of handlers) {
      const inner = registry.byValue.get(handler);
      if (inner !== undefined) {
        settings.set(inner, { ...settings.get(inner), outer: router });
        router.entries.push({ paths, router: inner, place });
        continue;
      }
      const serve = serveWith(router, handler);
      const inspect = (path: string) => ({
        servedPaths: listServed(handler, serve, path),
        answersAll404: false,
        rewritesUrl: false,
        addedPrefixes: [],
      });
      router.entries.push({ paths, code: registry.toMiddleware(handler, serve), place, appliesTo: "later", inspect });
    }
    return undefined;
  }

  /** The paths that a middleware may answer by itself. */
  function listServed(handler: Value, serve: Serve, path: string): string[] {
    const all = [`${path}/${UNKNOWN}`];
    if (handler.kind !== "foreign") return follow(machine, null, serve).result.givesData() ? all : [];
    if (!handler.name.startsWith("github.com/gofiber/"))
      return /prometheus|otel|sentry|log|cors/i.test(handler.name) ? [] : all;
    const [, served = []] = SERVED_PATHS.find(([name]) => name.test(handler.name)) ?? [];
    // Its settings may name other paths.
    const stated = listContents(handler, 30).flatMap((one) =>
      one.kind === "constant" ? (`${one.value}`.match(/^\/.+/) ?? []) : [],
    );
    return served.length === 0 ? [] : [...served, ...stated].map((start) => `${path}/${start}${UNKNOWN}`);
  }

  function represent(router: GoRouter, prefixes: string[], isChain = false): Value {
    const below = (path: Value | undefined): string[] =>
      prefixes.flatMap((prefix) =>
        itemsOf(path ?? constant(""))
          .flatMap(textsOf)
          // Fiber takes a request with a last slash or without.
          .map((own) => `${prefix}/${translateFiberPath(own)}`.replace(/\/+$/, "")),
      );
    function add(methods: string[] | null, call: Call, position: number): undefined {
      const handlers = listArguments(call, isChain ? position : position + 1);
      const serve = serveWith(router, handlers.pop() ?? ANYTHING);
      const middleware = handlers.map((one) => registry.toMiddleware(one, serveWith(router, one)));
      for (const path of below(isChain ? undefined : call.args[position]))
        registry.addPath(router, path, { methods, place: call.place, serve, middleware });
      return undefined;
    }
    return registry.represent(
      router,
      (name) => {
        if (VERBS.test(name)) return (call) => add(name === "Get" ? ["GET", "HEAD"] : [name.toUpperCase()], call, 0);
        switch (name) {
          case "All":
            return (call) => add(null, call, 0);
          case "Add":
            return (call) => add(itemsOf(call.args[0]).flatMap(textsOf), call, 1);
          case "Name":
          case "Domain":
            return () => undefined;
          case "Use":
          case "Mount":
            return (call) => {
              const [first] = optionsOf(call.args[0]);
              const isText = first?.kind === "foreign" && first.type?.name === "builtin.string";
              const hasPrefix = name === "Mount" || first?.kind === "constant" || first?.kind === "list" || isText;
              return use(
                router,
                below(hasPrefix ? call.args[0] : undefined),
                listArguments(call, hasPrefix ? 1 : 0),
                call.place,
              );
            };
          case "Group":
            return (call) => {
              use(router, below(call.args[0]), listArguments(call, 1), call.place);
              return represent(router, below(call.args[0]));
            };
          case "Route":
          case "RouteChain":
            return (call) => {
              const [path, build] = call.args;
              const group = represent(router, below(path), build === undefined);
              if (build !== undefined) callValue(machine, build, { ...call, args: [group] });
              return group;
            };
          default:
            return undefined;
        }
      },
      prefixes,
    );
  }

  return {
    library: FIBER,
    callForeign({ name }, { args, keywords, place }) {
      const [first = ANYTHING, second] = args;
      if (name === `${FIBER}NewError`) return errors.create(first, second, place);
      if (name === `${FIBER}Error`)
        return errors.create(keywords.get("Code") ?? ANYTHING, keywords.get("Message"), place);
      if (name === `${FIBER}DefaultErrorHandler`) return errors.respond(second ?? ANYTHING, place);
      if (name === `${FIBER}Handler`) return first;
      // Its functions are not run at start-up.
      if (name === `${FIBER}Config`) return foreign(`${name}()`);
      if (name !== `${FIBER}New`) return undefined;
      const router = registry.create("Fiber", "app");
      const unknown = args.length > 0 ? new Map([["ErrorHandler", ANYTHING]]) : undefined;
      settings.set(router, { config: first.kind === "instance" ? first.fields : unknown });
      return represent(router, [""]);
    },
    readForeign({ name }) {
      const member = name.slice(FIBER.length);
      const status = /^Status\w+$/.test(member) ? findStatus(member) : null;
      if (status !== null) return { kind: "constant", value: status, firm: "until-stored" };
      return /^Method[A-Z][a-z]+$/.test(member) ? constant(member.slice(6).toUpperCase()) : errors.readSentinel(member);
    },
    standIn: ({ name }) =>
      name === `${FIBER}App` || name === `${FIBER}Router`
        ? represent(registry.createUnseen("Fiber", "loose"), [""])
        : undefined,
  };
}

function createContext(exchange: Exchange, validates: boolean): Native {
  const bind = (name: string, given: Call): Value => {
    const [target] = given.args;
    const [part, tag] = (Object.hasOwn(BINDERS, name) && BINDERS[name]) || [];
    if (part !== undefined && tag !== undefined) exchange.inputs.bind(part, target, tag);
    else if (target === undefined) return binder;
    else exchange.inputs.readsMore = true;
    if (validates) exchange.inputs.validate(target, given);
    for (const status of [400, 422]) exchange.mayRespond(status, given.place);
    return foreign(`${FIBER}Ctx.Bind()`);
  };
  const binder = createMethods(bind);
  // Version 3 builds a redirect step by step.
  const redirect = (status: Value): Native =>
    createMethods((name, { args: [first = ANYTHING], place }) =>
      /^(To|Route|Back)$/.test(name)
        ? exchange.respond(status, undefined, place)
        : redirect(name === "Status" ? first : status),
    );
  const call = (name: string, given: Call): Value | undefined => {
    const { args, place } = given;
    const [first = ANYTHING, second] = args;
    if (name === "Status") return exchange.setStatus(first, place, false) && context;
    if (name === "SendStatus") return exchange.respond(first, undefined, place, "other");
    if (name === "JSON") return exchange.write(first, place);
    if (/^(Send|Write)(String)?$|^XML$/.test(name))
      return exchange.write(first, place, name === "Send" ? "json" : "other");
    if (/^(SendStream\w*|Writef|JSONP|MsgPack|CBOR|(Auto)?Format)$/.test(name))
      return exchange.write(ANYTHING, place, "other");
    if (name === "Render") return exchange.write(undefined, place, "page");
    if (name === "SendFile" || name === "Download") return exchange.serveFile(place);
    if (name === "Redirect")
      return args.length === 0 ? redirect(constant(303)) : exchange.respond(second ?? constant(302), undefined, place);
    if (name.startsWith("Redirect")) return exchange.respond(constant(302), undefined, place);
    if (name.endsWith("Parser")) return bind(name, given);
    if (name === "Bind") return binder;
    if (name === "Method") return exchange.readMethod();
    if (/^(Type|Res|Req)$/.test(name)) return context;
    if (name === "Locals") return ANYTHING;
    if (name === "Response" || name === "RequestCtx" || name === "Context")
      return createMethods((inner, { args: [status = ANYTHING] }) => {
        if (inner === "SetStatusCode") return exchange.setStatus(status, place, false);
        if (/^(SetBody\w*|Error|Redirect)$/.test(inner)) exchange.escape(foreign(`fasthttp's ${inner}`));
        return foreign(`${FIBER}Ctx.${name}().${inner}()`);
      });
    exchange.passesOn ||= name === "Next";
    exchange.inputs.readsMore ||= name.includes("Form");
    exchange.readsPath ||= /^(Path|Params|OriginalURL)$/.test(name);
    return name === "Next" ? foreign("io.written()") : undefined;
  };
  const context: Native = {
    ...createMethods((name, given) => call(name, given) ?? foreign(`${FIBER}Ctx.${name}()`)),
    escape: (callee) => exchange.escape(callee),
  };
  return context;
}

function createMethods(call: (name: string, call: Call) => Value): Native {
  return { kind: "native", member: (name) => nativeFunction((given) => call(name, given)) };
}
