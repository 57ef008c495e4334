// Fastify's `inject` uses no socket, and its handlers return their answers, so no stack shows whose they are.
const { subscribe } = require("node:diagnostics_channel");
const { attempt, createBody, listCallers } = require("./log.cjs");
const { findTest } = require("./tests.cjs");
const { findExchange, watchExchange } = require("./watch-exchange.cjs");

function attach() {
  subscribe("fastify.initialization", ({ fastify }) => {
    const declaredIn = new Map();
    attempt(() => {
      fastify.addHook("onRoute", (route) => attempt(() => noteDeclaration(route, declaredIn)));
      fastify.addHook("onRequest", (request, reply, done) => {
        attempt(() => watch(request, reply, declaredIn));
        done();
      });
    });
  });
}

function noteDeclaration({ method, url }, declaredIn) {
  const file = listCallers(16).find((name) => !name.includes("/node_modules/fastify/"));
  for (const one of [method].flat()) declaredIn.set(`${one} ${url}`, file);
}

function watch(request, reply, declaredIn) {
  const { raw, is404, routeOptions } = request;
  if (findExchange(raw) === undefined) {
    const sent = createBody();
    sent.add(raw._lightMyRequest?.payload);
    watchExchange(raw, reply.raw, findTest(), sent);
  }
  const file = declaredIn.get(`${raw.method} ${routeOptions.url}`);
  const route = is404 ? undefined : routeOptions.url;
  Object.assign(findExchange(raw), { routed: !is404, route, knowsHandler: true, files: file ? [file] : [] });
}

module.exports = { attach };
