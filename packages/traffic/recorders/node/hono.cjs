// Hono's `app.request` uses no socket and announces nothing. So its constructor is given a line as it is loaded.
const Module = require("node:module");
const { clearTimeout, setTimeout } = require("node:timers");
const vm = require("node:vm");
const { attempt, chooseAlteration, createBody, listAlterations, listCallers, settings, write } = require("./log.cjs");
const { findTest } = require("./tests.cjs");
const { findExchange } = require("./watch-exchange.cjs");

// Jest copies each global that has a name into its contexts.
const HOOK = Symbol.for("gatewright.hono");
/** A body that is whole is read at once. One that takes longer is a stream. */
const STREAM_WAIT_MS = 250;
const declaredIn = new WeakMap();

/** It also runs in the thread of module hooks, so it uses nothing around it. No line moves. */
function patch(file, source) {
  if (!/\/hono\/dist\/(cjs\/)?hono-base\.js$/.test(file)) return source;
  return String(source).replace("Object.assign(this, ", 'globalThis[Symbol.for("gatewright.hono")]?.(this); $&');
}

function attach() {
  const define = (global) =>
    Object.defineProperty(global, HOOK, { value: (app) => attempt(() => watch(app)), configurable: true });
  define(globalThis);

  const { _compile } = Module.prototype;
  Module.prototype._compile = function (source, file, ...rest) {
    return _compile.call(this, patch(file, source), file, ...rest);
  };
  // Jest compiles modules itself, in a context of its own.
  const { compileFunction, createContext, Script, SourceTextModule } = vm;
  vm.createContext = (...args) => {
    const context = createContext(...args);
    attempt(() => define(vm.runInContext("this", context)));
    return context;
  };
  vm.compileFunction = (source, names, options) => compileFunction(patch(options?.filename, source), names, options);
  const patching = (Class) =>
    new Proxy(Class, {
      construct: (target, [source, options], newTarget) =>
        Reflect.construct(target, [patch(options?.filename ?? options?.identifier, source), options], newTarget),
    });
  Object.assign(vm, { Script: patching(Script) }, SourceTextModule && { SourceTextModule: patching(SourceTextModule) });

  const hook = `const patch = ${patch};
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      return loaded.source ? { ...loaded, source: patch(url, loaded.source) } : loaded;
    }`;
  if (Module.registerHooks) {
    Module.registerHooks({
      load(url, context, next) {
        const loaded = next(url, context);
        return loaded.format === "module" ? { ...loaded, source: patch(url, loaded.source) } : loaded;
      },
    });
  } else if (!isHooksThread()) Module.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

/** The hooks' own thread preloads this file too. It is the one worker without a port to its parent. */
function isHooksThread() {
  const { isMainThread, parentPort } = require("node:worker_threads");
  return !isMainThread && parentPort === null;
}

function watch(app) {
  const { fetch, routes } = app;
  Object.defineProperty(routes, "push", {
    value(route) {
      const isNew = !declaredIn.has(route.handler);
      const declare = () => listCallers(16).find((name) => !name.includes("/node_modules/hono/"));
      if (isNew) attempt(() => declaredIn.set(route.handler, declare()));
      return Array.prototype.push.call(this, route);
    },
  });
  app.fetch = (request, env, ...rest) => {
    const onSocket = env?.incoming && findExchange(env.incoming);
    const routing = attempt(() => findRoute(app, request));
    if (onSocket) {
      Object.assign(onSocket, routing);
      return fetch(request, env, ...rest);
    }
    const exchange = attempt(() => {
      const { pathname, search } = new URL(request.url);
      return { kind: "exchange", method: request.method, url: pathname + search, ...findTest(), ...routing };
    });
    const sent = attempt(() => readBody(request));
    const answer = fetch(request, env, ...rest);
    if (exchange === undefined || sent === undefined) return answer;
    const finish = (response) => attempt(() => record(exchange, sent, response)) ?? response;
    return typeof answer?.then === "function" ? answer.then(finish) : finish(answer);
  };
}

function findRoute(app, request) {
  const [matches] = app.router.match(request.method === "HEAD" ? "GET" : request.method, app.getPath(request));
  // Middleware takes `next`, or every method.
  const routes = matches
    .map(([[, route]]) => route)
    .filter(({ method, handler }) => method !== "ALL" || handler.length < 2);
  const route = routes.find(({ handler }) => handler.length < 2) ?? routes.at(-1);
  const file = route && declaredIn.get(route.handler);
  return { routed: route !== undefined, route: route?.path, knowsHandler: true, files: file ? [file] : [] };
}

function record(exchange, sent, response) {
  const answered = readBody(response);
  const log = async (more) => {
    const [request, body] = await Promise.all([sent, answered]);
    write({ ...exchange, status: response.status, request, response: body, ...more });
  };
  const alterations = listAlterations(exchange, response.status);
  if (alterations.length === 0) {
    log();
    return response;
  }
  return answered.then(async ({ data = "" }) => {
    const alteration = chooseAlteration(alterations, Buffer.from(data, "base64"));
    await log({ altered: alteration?.id });
    const init = { status: alteration?.newStatus, headers: { "content-type": "application/json" } };
    return alteration === undefined ? response : new Response(settings.alteredBody, init);
  });
}

/** From a clone. A stream is not cloned, since its source would no longer learn that its reader has gone. */
function readBody(message) {
  const [type, encoding] = ["content-type", "content-encoding"].map((name) => message.headers.get(name) ?? undefined);
  const body = createBody();
  if (message.body === null) return Promise.resolve(body.describe());
  const unread = { type, size: 1 };
  const isStream = message.headers.has("transfer-encoding") || /ndjson|stream/.test(type);
  if (isStream || !/json|^text\/plain|urlencoded/.test(type)) return Promise.resolve(unread);
  const reader = message.clone().body.getReader();
  // While the clone is open, a test that cancels the body waits for it.
  const cancel = () => reader.cancel().catch(() => {});
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    cancel();
  }, STREAM_WAIT_MS);
  const read = async () => {
    for (let chunk = await reader.read(); !chunk.done && !body.isCapped(); chunk = await reader.read())
      body.add(chunk.value);
    cancel();
    return isLate ? unread : body.describe(type, encoding);
  };
  return read()
    .catch(() => unread)
    .finally(() => clearTimeout(timer));
}

module.exports = { attach };
