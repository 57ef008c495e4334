import { UNKNOWN } from "../../route.js";
import { createError } from "../../script/run/builtin-globals.js";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  flatten,
  type Host,
  is,
  listTexts,
  OPAQUE,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { type Convention, HTTP_METHODS, type NodeFramework } from "../framework.js";
import { createResponseValue } from "../handlers/answers.js";
import type { Exchange } from "../handlers/exchange.js";
import { readInitStatus } from "../handlers/http-libraries.js";
import { listPaths, type Registry, type Router } from "../registry.js";
import { type Declarations, readRequestParts, readResponses } from "../schemas/declarations.js";
import { addMiddleware, isPathArgument } from "../use-middleware.js";

const APP =
  /^(hono(\/tiny|\/quick)?\.Hono|@hono\/zod-openapi\.OpenAPIHono|hono\/factory\.createFactory\(\)\.createApp)$/;

/** `route()` copies the routes that an app has at that moment. */
const copied = new WeakSet<Router>();

export const hono: NodeFramework = {
  name: "Hono",
  install(registry) {
    const { machine } = registry;
    machine.libraries.push(({ name }, args, site) => {
      if (APP.test(name)) {
        const router = createRouter(registry, site);
        if (is(args[0], "object") && args[0].props.has("getPath")) router.hiddenPrefix = "getPath";
        return { value: createApp(registry, router) };
      }
      if (name === "hono/factory.createFactory().createHandlers") return { value: machine.createArray(args) };
      if (name === "@hono/zod-openapi.createRoute") return { value: args[0] };
      if (/^stoker\/openapi\/helpers\.jsonContent/.test(name)) return { value: args[0] };
      if (name !== "hono/http-exception.HTTPException") return null;
      const [status = 500, options] = args;
      const [message, res, cause] = ["message", "res", "cause"].map((key) => readKey(machine, options, key));
      const getResponse = createNative(() => res ?? createResponseValue(status, message, site));
      return { value: createError(machine, { status, message, res, cause, getResponse }, ["HTTPException"], site) };
    });
    return undefined;
  },
};

const convention: Convention = {
  framework: "Hono",
  callHandler(exchange, handler, site) {
    exchange.answerWith(call(exchange.machine, handler, [createContext(exchange), exchange.createNext()], site));
  },
  callErrorHandler(exchange, handler, error, site) {
    exchange.answerWith(call(exchange.machine, handler, [error, createContext(exchange)], site));
  },
  answerError(exchange, error, site) {
    const getResponse = is(error, "object") ? error.props.get("getResponse") : undefined;
    if (getResponse === undefined) exchange.answer(500, undefined, site);
    else exchange.answerWith(call(exchange.machine, getResponse, [], site, error));
  },
  unknownError: { open: true },
  readLastSlash: (path) => (/[^/]\/$/.test(path) ? "/" : ""),
};

function createRouter(registry: Registry, place: Site): Router {
  return registry.createRouter({ convention, place, isApp: true, firstMatchWins: true });
}

/** `basePath` gives a second view of the same routes, so `base` belongs to the view and not to the router. */
function createApp(registry: Registry, router: Router, base = ""): Host {
  const { machine } = registry;
  // A call without a path takes that of the call before it.
  let lastPaths = ["/"];
  const withBase = (paths: string[]): string[] => paths.map((path) => `${base}/${path || "/"}`);
  const addRoute = (method: Value, handlers: Value[], place: Site, declare?: () => Declarations): void => {
    for (const path of withBase(lastPaths)) {
      const reason = "it is added after its app was mounted, and Hono mounts only the routes that an app has by then";
      if (copied.has(router) && !registry.isExploring)
        registry.add(router, { kind: "unfollowed", path, reason, place });
      else registry.addRoute(router, method, { path, handlers, place, declare });
    }
  };
  const actions: Record<string, (args: Value[], site: Site) => void> = {
    on([method, path, ...handlers], site) {
      lastPaths = listPaths(path);
      addRoute(method, handlers, site);
    },
    openapi([route, handler], site) {
      const read = (key: string): Value => readKey(machine, route, key);
      lastPaths = listTexts(read("path")).flatMap((path) => listPaths(path.replace(/\/\{(\w+)\}/g, "/:$1")));
      // The request is validated first, and the hook that answers a failure may be anywhere.
      addRoute(read("method"), [OPAQUE, ...flatten([read("middleware")]), handler], site, () => ({
        request: readRequestParts(machine, read("request")),
        declared: readResponses(machine, read("responses"), site),
      }));
    },
    // Both serve the app's OpenAPI document.
    doc: ([path], site) => actions.on?.(["get", path, OPAQUE], site),
    doc31: (args, site) => actions.doc?.(args, site),
    use(args, site) {
      const hasPath = args.length > 1 && isPathArgument(args[0]);
      lastPaths = hasPath ? listPaths(args[0]) : ["{*}"];
      for (const path of withBase(lastPaths)) {
        for (const value of flatten(args.slice(hasPath ? 1 : 0)))
          addMiddleware(registry, router, path.replace("{*}", ""), value, site);
      }
    },
    route([paths, app], place) {
      for (const path of withBase(listPaths(paths))) {
        for (const value of flatten([app ?? OPAQUE])) {
          const inner = registry.findRouter(value);
          if (inner !== undefined) copied.add(inner);
          if (inner === undefined)
            registry.addUnfollowed(router, path, "the app that is mounted here could not be followed", place, value);
          else registry.add(router, { kind: "mount", path, router: inner, place });
        }
      }
    },
    mount: ([path], site) => actions.route?.([path, OPAQUE], site),
    onError: ([value], place) => registry.add(router, { kind: "errors", path: "", value, scoped: true, place }),
  };
  const host = registry.createHost(router, (key) => {
    if (key === "basePath") return createNative(([path]) => createApp(registry, router, withBase(listPaths(path))[0]));
    if (key === "fetch" || key === "request" || key === "routes") return DATA;
    return createNative((args, site) => {
      if (HTTP_METHODS.includes(key) || key === "all" || key === UNKNOWN) {
        const hasPath = args.length > 1 && isPathArgument(args[0]);
        if (hasPath) lastPaths = listPaths(args[0]);
        addRoute(key, args.slice(hasPath ? 1 : 0), site);
      } else if (Object.hasOwn(actions, key)) {
        actions[key]?.(args, site);
      }
      return host;
    });
  });
  return host;
}

function createRequest(exchange: Exchange): Host {
  const { parts, machine } = exchange;
  const read = (part: "query" | "path"): Host =>
    createNative(([key]) => (key === undefined ? parts.create(part) : readKey(machine, parts.create(part), key)));
  // What a validator gives has no keys but its schema's, so reading one tells nothing.
  const valid = createNative(([target]) => ({
    ...exchange.input,
    shape: target === "json" ? parts.create("body").shape : undefined,
  }));
  return exchange.createRequest({ query: read("query"), queries: read("query"), param: read("path"), valid });
}

function createContext(exchange: Exchange): Host {
  const respond = ([body, init]: Value[], site: Site): Value =>
    createResponseValue(readInitStatus(exchange.machine, init, exchange.takeStatus()), body, site);
  const context = exchange.createResponse(
    {
      json: respond,
      text: respond,
      html: respond,
      body: respond,
      newResponse: respond,
      status: ([status]) => void exchange.setStatus(status),
      redirect: ([, status = 302], site) => createResponseValue(status, undefined, site),
      // The app may have its own page for this.
      notFound: (_, site) => createResponseValue(404, DATA, site),
      get: () => OPAQUE,
    },
    /^(header|set)$/,
    /^(res|error|executionCtx|finalized)$/,
  );
  const own: Record<string, Value> = { req: createRequest(exchange), env: OPAQUE, var: OPAQUE };
  return {
    ...context,
    get: (key) => (Object.hasOwn(own, key) ? own[key] : context.get(key)),
    // Hono's helpers read cookies and settings from the context. One that responds is seen by what it returns.
    onHandOver: (site, callee) =>
      is(callee, "external") && callee.name.startsWith("hono/") ? undefined : context.onHandOver?.(site, callee),
  };
}
