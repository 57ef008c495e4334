// Servers on a socket. A server may run in another process than its test, so the client notes who sent from which port.
const { subscribe } = require("node:diagnostics_channel");
const { attempt, now, write } = require("./log.cjs");
const { findTest } = require("./tests.cjs");
const { watchExchange } = require("./watch-exchange.cjs");

function attach() {
  // A subscriber's error would be thrown as an uncaught exception.
  const listen = (channel, listener) => subscribe(channel, (message) => attempt(() => listener(message)));
  const senders = new WeakMap();
  const noteSender = ({ request }) => {
    const test = senders.has(request) ? undefined : findTest();
    if (test !== undefined) senders.set(request, { ...test, at: now() });
  };
  const notePort = (request, { localPort }, at) => {
    const sender = senders.get(request);
    if (sender !== undefined && localPort) write({ kind: "sent", ...sender, at: at ?? sender.at, port: localPort });
  };

  listen("undici:request:create", noteSender);
  listen("undici:client:sendHeaders", ({ request, socket }) => notePort(request, socket, now()));
  listen("http.client.request.created", noteSender);
  listen("http.client.request.start", noteSender);
  listen("http.client.response.finish", ({ request }) => notePort(request, request.socket));
  listen("http.server.request.start", ({ request, response, socket }) => {
    watchExchange(request, response, { port: socket.remotePort, at: now() });
  });
}

module.exports = { attach };
