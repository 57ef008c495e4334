import { UNKNOWN } from "../../route.js";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  flatten,
  type Host,
  is,
  listPresent,
  OPAQUE,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { type Convention, HTTP_METHODS, type NodeFramework } from "../framework.js";
import type { Exchange } from "../handlers/exchange.js";
import { listPaths, type Registry, type Router } from "../registry.js";
import { translateExpression } from "../translate-path.js";
import { addMiddleware, isPathArgument } from "../use-middleware.js";

export const express: NodeFramework = {
  name: "Express",
  install(registry) {
    registry.machine.libraries.push(({ name }, [app], site) => {
      if (/^(@[\w-]+\/)?express-ws$/.test(name))
        return { value: { ...registry.machine.createObject({ app }), rest: DATA } };
      if (name !== "express" && name !== "express.Router" && name !== "express-promise-router") return null;
      const { dependencies } = registry;
      const isMended = name === "express-promise-router" || dependencies.findRange("express-async-errors", site.file);
      const ignoresRejections = dependencies.findMajor("express", site.file) === 4 && !isMended;
      const router = registry.createRouter({
        convention: { ...convention, ignoresRejections },
        place: site,
        isApp: name === "express",
        firstMatchWins: true,
      });
      return { value: createRouterHost(registry, router) };
    });
    return undefined;
  },
};

const convention: Convention = {
  framework: "Express",
  callHandler: (exchange, handler, site) => void call(exchange.machine, handler, createArguments(exchange), site),
  callErrorHandler: (exchange, handler, error, site) =>
    void call(exchange.machine, handler, [error, ...createArguments(exchange)], site),
  answerError(exchange, error, site) {
    const read = (key: string): Value => readKey(exchange.machine, error, key);
    // The default handler sends an HTML page, which has no error code.
    exchange.answer(is(error, "object") ? (read("status") ?? read("statusCode") ?? 500) : 500, undefined, site);
  },
  unknownError: { open: false },
  middlewareCoversPrefix: true,
};

function createRouterHost(registry: Registry, router: Router): Host {
  const chain = (action: (args: Value[], site: Site) => void): Value =>
    createNative((args, site) => {
      action(args, site);
      return host;
    });
  const host = registry.createHost(router, (key) => {
    if (isMethod(key)) {
      return createNative(([path, ...handlers], site) => {
        // With one argument, `app.get` reads a setting.
        if (handlers.length === 0) return OPAQUE;
        addRoute(registry, router, key, path, handlers, site);
        return host;
      });
    }
    if (key === "route") return createNative(([path]) => createRouteHost(registry, router, path));
    if (key === "use")
      return chain((args, site) => {
        const isChoice = args.some((arg) => typeof listPresent(arg)[0] !== "string" && is(arg, "either"));
        registry.machine.maybe(() => use(registry, router, args, site), isChoice);
      });
    if (key === "param")
      return chain(([, value], place) =>
        registry.add(router, { kind: "middleware", path: "", value, scoped: true, place }),
      );
    return /^(set|enable|disable|engine|on)$/.test(key) ? chain(() => {}) : DATA;
  });
  host.call = () => {
    router.escaped = true;
    return undefined;
  };
  return host;
}

/** `router.route(path)`, whose methods chain. */
function createRouteHost(registry: Registry, router: Router, path: Value): Host {
  const host: Host = {
    kind: "host",
    get: (key) =>
      createNative((handlers, site) => {
        if (isMethod(key)) addRoute(registry, router, key, path, handlers, site);
        return host;
      }),
  };
  return host;
}

function isMethod(key: string): boolean {
  return HTTP_METHODS.includes(key) || key === "all" || key === UNKNOWN;
}

function addRoute(
  registry: Registry,
  router: Router,
  method: string,
  paths: Value,
  handlers: Value[],
  place: Site,
): void {
  if (is(paths, "external") && paths.name === "RegExp()") {
    const [source, flags = ""] = paths.args;
    // One that may leave paths out is treated like a route under a condition: it shadows nothing.
    const path = translateExpression(source, flags);
    registry.addRoute(router, method, { path, handlers, place, isConditional: String(source).includes("(?!") });
    return;
  }
  const major = registry.dependencies.findMajor("express", place.file);
  for (const written of flatten([paths]).length === 0 ? [OPAQUE] : flatten([paths])) {
    const unreachable = typeof written === "string" ? explainBadPath(written, major) : undefined;
    for (const path of listPaths(written))
      registry.addRoute(router, method, { path, handlers, place, unreachable, ignoresCase: true });
  }
}

function explainBadPath(path: string, major: number | undefined): string | undefined {
  const unescaped = path.replace(/\\./g, "");
  if (/^\w/.test(path)) return "Express does not match a path that lacks its leading slash";
  if (major === 5 && /[()[\]?+!]|[*:](?![\p{ID_Start}$_"\uFFFC])/u.test(unescaped))
    return "Express 5 throws at start-up for this path, which is in the syntax of Express 4";
  if (major === 4 && /\{[/.:]/.test(unescaped)) return "Express 4 has no optional groups in braces";
  return undefined;
}

function use(registry: Registry, router: Router, args: Value[], place: Site): void {
  const [first] = args;
  const hasPath = args.length > 1 && isPathArgument(first);
  for (const path of hasPath ? listPaths(first) : [""]) {
    const values = args.slice(hasPath ? 1 : 0);
    for (const value of flatten(values.map((given) => (listPresent(given).length === 0 ? OPAQUE : given)))) {
      const inner = registry.findRouter(value);
      const catchesErrors = is(value, "function")
        ? value.code.params.length === 4
        : is(value, "external") && /error/i.test(value.name);
      if (inner !== undefined) registry.add(router, { kind: "mount", path, router: inner, place });
      else if (catchesErrors) registry.add(router, { kind: "errors", path, value, scoped: false, place });
      else addMiddleware(registry, router, path, value, place);
    }
  }
}

function createArguments(exchange: Exchange): Value[] {
  const response = createExpressResponse(exchange);
  return [exchange.createRequest({ res: response }), response, exchange.createNext()];
}

export function createExpressResponse(exchange: Exchange, defaultStatus: Value = 200, redirectStatus = 302): Host {
  const send = (body: Value, site: Site): undefined =>
    void exchange.answer(exchange.takeStatus(defaultStatus), body, site);
  const sendBody = ([body]: Value[], site: Site): undefined => send(body, site);
  const sendFile = (_: Value[], site: Site): undefined => send("", site);
  const setStatus = ([status]: Value[]): undefined => void exchange.setStatus(status);
  return exchange.createResponse(
    {
      status: setStatus,
      // As Fastify's reply has it, which Nest may give in place of a response.
      code: setStatus,
      writeHead: setStatus,
      json: sendBody,
      jsonp: sendBody,
      send: sendBody,
      end: sendBody,
      write: (_, site) => send(DATA, site),
      sendFile,
      download: sendFile,
      render: sendFile,
      sendStatus: ([status], site) => void exchange.answer(status, undefined, site),
      redirect: (args, site) => void exchange.answer(args.length > 1 ? args[0] : redirectStatus, undefined, site),
    },
    /^(set|header|setHeader|removeHeader|append|headers|cookie|setCookie|clearCookie|type|contentType|location|links|vary|attachment|flushHeaders|on|once)$/,
    /^(locals|headersSent|statusCode|get|getHeaders?|writableEnded)$/,
  );
}
