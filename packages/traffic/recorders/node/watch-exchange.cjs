// Records one exchange through Node's request and response objects, and alters it if that is asked for.
const { attempt, chooseAlteration, createBody, listAlterations, listCallers, settings, write } = require("./log.cjs");

/** From `response.end` through a framework to its handler. */
const CALLER_DEPTH = 16;
const exchanges = new WeakMap();
/** Reading the stack is the dearest part of a recording, and an Express route is the app's or a stub's for good. */
const filesOfRoutes = new WeakMap();

/** A framework that knows more, such as the route, adds it to this. */
function findExchange(request) {
  return exchanges.get(request);
}

function watchExchange(request, response, known, sent = watchRequestBody(request)) {
  const exchange = { kind: "exchange", method: request.method, url: request.url, ...known };
  exchanges.set(request, exchange);
  const { headers: requestHeaders } = request;
  const answered = createBody();
  const headers = {};
  let isEnding = false;

  // The code that chooses the answer tells the app from a test's stub.
  const noteCallers = () => {
    if (exchange.files?.some(isOwn)) return;
    if (exchange.knowsHandler) return;
    const { route } = request;
    exchange.files = filesOfRoutes.get(route) ?? keepTelling(listCallers(CALLER_DEPTH));
    // An error is often answered elsewhere.
    if (route?.stack && response.statusCode < 400 && exchange.files.some(isOwn))
      filesOfRoutes.set(route, exchange.files);
  };
  const finish = (status = response.statusCode) => {
    if (isEnding) return;
    isEnding = true;
    const header = (name) => headers[name] ?? response.getHeader(name);
    const isUnread = !request.complete && (requestHeaders["content-length"] > 0 || requestHeaders["transfer-encoding"]);
    const body = sent.describe(requestHeaders["content-type"], requestHeaders["content-encoding"]);
    write({
      ...readExpressRoute(request),
      ...exchange,
      status,
      request: isUnread && exchange.port ? { ...body, size: body.size || 1, data: undefined } : body,
      response: answered.describe(header("content-type"), header("content-encoding")),
    });
  };

  before(response, "setHeader", (name) => /^content-type$/i.test(name) && noteCallers());
  before(response, "writeHead", (...args) => {
    noteCallers();
    for (const [name, value] of Object.entries(args.at(-1))) headers[name.toLowerCase()] = value;
  });
  before(response, "write", (chunk, encoding) => isEnding || answered.add(chunk, encoding));
  before(response, "end", (chunk, encoding) => {
    if (isEnding) return;
    noteCallers();
    answered.add(chunk, encoding);
    finish();
  });
  // A stream of events ends only when its client leaves.
  response.once("close", () => response.headersSent && attempt(finish));

  if (settings.alterations.length === 0) return;
  // A code could not be found in a compressed body.
  delete request.headers["accept-encoding"];
  holdForAlteration(response, exchange, () => attempt(noteCallers));
}

function watchRequestBody(request) {
  const body = createBody();
  before(request, "push", body.add);
  return body;
}

function before(object, method, listener) {
  const original = object[method];
  object[method] = function (...args) {
    try {
      listener(...args);
    } catch {
      // The exchange goes on as if nobody watched.
    }
    return original.apply(this, args);
  };
}

function isOwn(file) {
  return !file.includes("/node_modules/");
}

/** The project's own files. Where there is none, the packages, since some of them are mock servers. */
function keepTelling(files) {
  return files.some(isOwn) ? files.filter(isOwn) : files;
}

function readExpressRoute({ app, route }) {
  if (typeof app?.handle !== "function") return {};
  return { routed: route !== undefined, route: typeof route?.path === "string" ? route.path : undefined };
}

/** Holds back an answer with a status that is to be altered, until its body shows whether it is the one. */
function holdForAlteration(response, exchange, noteCallers) {
  const original = { writeHead: response.writeHead, write: response.write, end: response.end };
  const body = createBody();
  const held = [];
  let alterations;
  let isReleased = false;
  for (const method of Object.keys(original)) {
    response[method] = function (...args) {
      if (alterations === undefined) noteCallers();
      alterations ??= listAlterations(exchange, method === "writeHead" ? args[0] : this.statusCode);
      if (alterations.length === 0 || isReleased) return original[method].apply(this, args);
      held.push([method, args]);
      if (method !== "writeHead") body.add(args[0], args[1]);
      if (method !== "end") return method === "write" || this;
      isReleased = true;
      const alteration = chooseAlteration(alterations, body.read());
      if (alteration === undefined) {
        for (const [name, given] of held) original[name].apply(this, given);
        return this;
      }
      exchange.altered = alteration.id;
      for (const name of ["content-length", "content-encoding", "etag"]) this.removeHeader(name);
      this.setHeader("content-type", "application/json");
      this.statusCode = alteration.newStatus;
      return original.end.call(
        this,
        settings.alteredBody,
        args.find((arg) => typeof arg === "function"),
      );
    };
  }
}

module.exports = { findExchange, watchExchange };
