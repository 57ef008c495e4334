import { UNKNOWN } from "../../route.js";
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
import { HTTP_METHODS, type NodeFramework } from "../framework.js";
import { listPaths, type Registry, type Router } from "../registry.js";
import { addMiddleware, isPathArgument } from "../use-middleware.js";
import { koaConvention, mayCatch } from "./koa-context.js";

const ROUTER = /^(@koa\/router|koa-router)(\.Router)?$/;

export const koa: NodeFramework = {
  name: "Koa",
  install(registry) {
    registry.machine.libraries.push(({ name }, args, site) => {
      const [first] = args;
      if (name === "koa") return { value: createApp(registry, site) };
      if (ROUTER.test(name)) return { value: createRouter(registry, first, site) };
      if (name === "koa-compose") return { value: first };
      const method = /^koa-route\.(\w+)$/.exec(name)?.[1]?.replace(/^del$/, "delete");
      if (name !== "koa-mount" && method === undefined) return null;
      const router = create(registry, site, false);
      if (method === undefined) use(registry, router, args, site);
      else
        for (const path of listPaths(first))
          registry.addRoute(router, method, { path, handlers: [args[1]], place: site });
      return { value: registry.createHost(router, () => DATA) };
    });
    return undefined;
  },
};

function create(registry: Registry, place: Site, isApp: boolean): Router {
  return registry.createRouter({ convention: koaConvention, place, isApp, firstMatchWins: true });
}

function createApp(registry: Registry, place: Site): Host {
  const router = create(registry, place, true);
  const host = registry.createHost(router, (key) => {
    router.served ||= key === "callback";
    if (key !== "use" && key !== "on") return DATA;
    return createNative((args, site) => {
      if (key === "use") use(registry, router, args, site);
      return host;
    });
  });
  return host;
}

/** `prefix()` also moves the routes that came before it, so the prefix is a mount of its own. */
function createRouter(registry: Registry, options: Value, place: Site): Host {
  const outer = create(registry, place, false);
  const router = create(registry, place, false);
  const setPrefix = (prefix: Value, site: Site): void => {
    outer.entries = outer.entries.filter((entry) => !("router" in entry));
    for (const path of listPresent(prefix).length === 0 ? [""] : listPaths(prefix))
      registry.add(outer, { kind: "mount", path, router, place: site });
  };
  setPrefix(readKey(registry.machine, options, "prefix"), place);
  const addRoute = (method: Value, paths: Value, handlers: Value[], site: Site): void => {
    for (const path of listPaths(paths))
      registry.addRoute(router, method, { path, handlers, place: site, ignoresCase: true });
  };
  const actions: Record<string, (args: Value[], site: Site) => void> = {
    use: (args, site) => use(registry, router, args, site),
    prefix: ([prefix], site) => setPrefix(prefix, site),
    param: (_, site) =>
      registry.add(router, { kind: "middleware", path: "", value: OPAQUE, scoped: true, place: site }),
    register: ([paths, methods, handlers], site) => addRoute(methods, paths, [handlers], site),
    redirect: ([paths], site) => addRoute("all", paths, [OPAQUE], site),
  };
  const host = registry.createHost(outer, (key) => {
    if (key === "allowedMethods") return createNative(() => false);
    if (key === "url" || key === "stack" || key === "opts") return DATA;
    return createNative((args, site) => {
      const method = key === "del" ? "delete" : key;
      if (HTTP_METHODS.includes(method) || method === "all" || method === UNKNOWN) {
        // A route may have a name before its path.
        const [paths, ...handlers] = typeof args[1] === "string" ? args.slice(1) : args;
        addRoute(method, paths, handlers, site);
      } else if (Object.hasOwn(actions, key)) actions[key]?.(args, site);
      return host;
    });
  });
  return host;
}

function use(registry: Registry, router: Router, args: Value[], place: Site): void {
  const hasPath = args.length > 1 && isPathArgument(args[0]);
  const given = args.slice(hasPath ? 1 : 0).map((value) => (listPresent(value).length === 0 ? OPAQUE : value));
  for (const path of hasPath ? listPaths(args[0]) : [""]) {
    for (const value of flatten(given)) {
      const inner = registry.findRouter(value);
      if (inner !== undefined) registry.add(router, { kind: "mount", path, router: inner, place });
      else addMiddleware(registry, router, path, value, place);
      if (is(value, "function") && mayCatch(value))
        registry.add(router, { kind: "errors", path, value, scoped: true, place });
    }
  }
}
