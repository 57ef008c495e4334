import { type Middleware, UNKNOWN } from "../../route.js";
import { hasCode } from "../../script/lower/code.js";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  flatten,
  type Host,
  is,
  isKnownText,
  listPresent,
  OPAQUE,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { UNENFORCED } from "../../validation.js";
import { HTTP_METHODS, type NodeFramework } from "../framework.js";
import { listPaths, type Registry, type Router } from "../registry.js";
import { type Declarations, readProp, readRequestParts, readResponses } from "../schemas/declarations.js";
import { useSchemas } from "../schemas/install-schemas.js";
import { addMiddleware } from "../use-middleware.js";
import { type Autoloaded, listAutoloaded } from "./fastify-autoload.js";
import { findStartedPlugins } from "./fastify-cli.js";
import { createHttpErrors, fastifyConvention } from "./fastify-reply.js";

const REQUEST_HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];
const REWRITING_HOOKS = ["preSerialization", "onSend", "onRoute"];
/** Set on a plugin that `fastify-plugin` has wrapped: it shares its parent's scope, and takes no prefix. */
const SHARES_SCOPE = "shares scope";

interface Instance {
  router: Router;
  /** Shared by the whole app, which is close enough: a plugin uses only the decorators that it can see. */
  decorators: Map<string, Value>;
}

export const fastify: NodeFramework = {
  name: "Fastify",
  install(registry) {
    registry.machine.libraries.push(({ name }, [first, second], site) => {
      if (/^fastify(\.[fF]astify)?$/.test(name)) {
        const router = createRouter(registry, site);
        if (is(first, "object") && first.props.has("rewriteUrl")) router.hiddenPrefix = "rewriteUrl";
        return { value: createHost(registry, { router, decorators: new Map() }) };
      }
      if (name === "fastify-zod.buildJsonSchemas") {
        const { machine } = registry;
        const $ref = createNative(([key]) => (isKnownText(key) ? readKey(machine, first, key) : DATA));
        return { value: machine.createObject({ schemas: DATA, $ref }) };
      }
      if (!/^fastify-plugin(\.fastifyPlugin)?$/.test(name)) return null;
      const sharesScope = !(is(second, "object") && second.props.get("encapsulate") === true);
      return {
        value: is(first, "function") && sharesScope ? { ...first, props: new Map([[SHARES_SCOPE, true]]) } : first,
      };
    });
    for (const { file, prefix } of findStartedPlugins(registry.sources)) {
      const { machine } = registry;
      const site = { file, line: 1, label: "fastify start" };
      const instance = { router: createRouter(registry, site), decorators: new Map() };
      instance.router.served = true;
      registry.starters.push(() => {
        const plugin = machine.modules.readExport(file, "default");
        register(
          registry,
          instance,
          createHost(registry, instance),
          plugin,
          machine.createObject(prefix === "" ? {} : { prefix }),
          site,
        );
      });
    }
    return undefined;
  },
};

function createRouter(registry: Registry, place: Site): Router {
  return registry.createRouter({ convention: fastifyConvention, place, isApp: true, firstMatchWins: false });
}

function createHost(registry: Registry, instance: Instance): Host {
  const { router, decorators } = instance;
  const { machine } = registry;
  const actions: Record<string, (args: Value[], site: Site) => void> = {
    route([options], site) {
      const read = (key: string): Value => readKey(machine, options, key);
      addRoute(
        registry,
        router,
        { method: read("method"), path: read("url") ?? read("path"), options, handler: read("handler"), self: host },
        site,
      );
    },
    register: ([plugin, options], site) => register(registry, instance, host, plugin, options, site),
    addHook([name, value], place) {
      const isRewriting = REWRITING_HOOKS.includes(String(name));
      if (!isRewriting && !REQUEST_HOOKS.includes(String(name))) return;
      registry.add(router, {
        kind: "middleware",
        path: "",
        value: isRewriting ? OPAQUE : value,
        scoped: true,
        place,
        rewritesBody: name === "preSerialization",
      });
    },
    setErrorHandler: ([value], place) => registry.add(router, { kind: "errors", path: "", value, scoped: true, place }),
    addSchema([schema]) {
      const id = readProp(is(schema, "external") ? schema.args.at(-1) : schema, "$id");
      for (const name of listPresent(id).filter(isKnownText)) useSchemas(machine).request.shared.set(name, schema);
    },
    decorate: ([name, value]) => void decorators.set(String(name), value),
    after: ([callback], site) => void (callback === undefined || call(machine, callback, [], site)),
  };
  const host = registry.createHost(
    router,
    (key) => {
      if (key === "httpErrors") return createHttpErrors(machine);
      if (/^(log|listen|ready|close|server|prefix|inject|printRoutes|pg|jwt)$/.test(key)) return DATA;
      const isMethod = HTTP_METHODS.includes(key) || key === "all" || key === UNKNOWN;
      if (!isMethod && !Object.hasOwn(actions, key) && !/^(with|set|add|decorate)[A-Z]/.test(key)) return OPAQUE;
      return createNative((args, site) => {
        const [path, second, third] = args;
        const options = third !== undefined || is(second, "object") ? second : undefined;
        const handler = third ?? (options === undefined ? second : readKey(machine, options, "handler"));
        if (isMethod) addRoute(registry, router, { method: key, path, options, handler, self: host }, site);
        else actions[key]?.(args, site);
        return host;
      });
    },
    decorators,
  );
  return host;
}

function addRoute(
  registry: Registry,
  router: Router,
  route: Record<"method" | "path" | "options" | "handler" | "self", Value>,
  place: Site,
): void {
  const read = (key: string): Value => readKey(registry.machine, route.options, key);
  const handler = is(route.handler, "function")
    ? { ...route.handler, bound: route.handler.bound ?? { self: route.self, args: [] } }
    : route.handler;
  const handlers = [...flatten(REQUEST_HOOKS.map(read)), handler ?? OPAQUE];
  const middleware: Middleware[] = [];
  if (read("schema") !== undefined) {
    middleware.push({ name: "the route's schema", responses: [{ status: 400, texts: [], open: true, place }] });
  }
  for (const key of ["errorHandler", ...REWRITING_HOOKS]) {
    if (read(key) !== undefined) middleware.push({ name: `the route's ${key}`, responses: null });
  }
  // With `attachValidation`, an invalid request gets to the handler.
  const ignoresErrors = (): boolean =>
    read("attachValidation") === true &&
    !handlers.some(
      (one) =>
        is(one, "function") && hasCode(one.code, (code) => code.op === "constant" && code.value === "validationError"),
    );
  const declare = (): Declarations => ({
    request: ignoresErrors()
      ? { body: UNENFORCED, query: UNENFORCED }
      : readRequestParts(registry.machine, read("schema")),
    declared: readResponses(registry.machine, readProp(read("schema"), "response"), place),
  });
  for (const path of listPaths(route.path)) {
    registry.addRoute(router, route.method, {
      path,
      handlers,
      middleware,
      place,
      declare,
      rewritesBody: read("preSerialization") !== undefined,
    });
  }
}

function register(
  registry: Registry,
  parent: Instance,
  parentHost: Host,
  given: Value,
  options: Value,
  place: Site,
): void {
  const { machine } = registry;
  for (const option of flatten([given ?? OPAQUE])) {
    // `register(import("./a.js"))` is given the whole module.
    const plugin =
      is(option, "host") || is(option, "object") ? (readKey(machine, option, "default") ?? OPAQUE) : option;
    const prefix = readKey(machine, options, "prefix");
    const paths = listPresent(prefix).length === 0 ? [""] : listPaths(prefix);
    const args = [options ?? machine.createObject(), createNative(() => undefined)];
    const autoloaded =
      is(plugin, "external") && /^(@fastify\/|fastify-)autoload/.test(plugin.name)
        ? listAutoloaded(registry, options)
        : null;
    if (autoloaded !== null) {
      for (const entry of autoloaded) registerAutoloaded(registry, parent, parentHost, entry, place);
    } else if (!is(plugin, "function")) {
      // A package's plugin is named without a call, unlike its Express middleware.
      const value = is(plugin, "external") ? { ...plugin, name: `${plugin.name}()`, args: [options] } : plugin;
      for (const path of paths) addMiddleware(registry, parent.router, path, value, place, true);
    } else if (plugin.props?.has(SHARES_SCOPE)) {
      call(machine, plugin, [parentHost, ...args], place);
    } else {
      const router = createRouter(registry, place);
      for (const path of paths) registry.add(parent.router, { kind: "mount", path, router, place });
      call(machine, plugin, [createHost(registry, { ...parent, router }), ...args], place);
    }
  }
}

function registerAutoloaded(registry: Registry, parent: Instance, host: Host, entry: Autoloaded, place: Site): void {
  const { machine } = registry;
  const { plugin, options, hooks, sharesScope } = entry;
  const share = (value: Value): Value =>
    is(value, "function") ? { ...value, props: new Map([[SHARES_SCOPE, true]]) } : value;
  if (hooks.length === 0 && !is(plugin, "object")) {
    register(registry, parent, host, sharesScope ? share(plugin) : plugin, options, place);
    return;
  }
  const scope = { ...parent, router: createRouter(registry, place) };
  const scopeHost = createHost(registry, scope);
  const prefix = is(plugin, "object") ? readKey(machine, options, "prefix") : "";
  for (const path of listPaths(prefix))
    registry.add(parent.router, { kind: "mount", path, router: scope.router, place });
  for (const hook of hooks) register(registry, scope, scopeHost, share(hook), undefined, place);
  if (!is(plugin, "object")) register(registry, scope, scopeHost, sharesScope ? share(plugin) : plugin, options, place);
  else {
    const handler = plugin.props.get("handler");
    const site = is(handler, "function")
      ? { ...place, file: handler.scope.module.file, line: handler.code.line }
      : place;
    call(machine, scopeHost.get("route"), [plugin], site);
  }
}
