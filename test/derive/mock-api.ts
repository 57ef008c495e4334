import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A JSON API on loopback, closed when the test ends. `answer` gets `{ method, path, body, headers }` and returns
 * `[status, body]`, or nothing to leave the request hanging.
 */
export async function startMockApi(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const { method, headers } = incoming;
    const request = {
      method,
      headers,
      path: new URL(incoming.url, "http://mock").pathname,
      query: Object.fromEntries(new URL(incoming.url, "http://mock").searchParams),
      body: headers["content-type"]?.startsWith("multipart") ? raw : raw && JSON.parse(raw),
    };
    requests.push(request);
    const reply = answer(request);
    if (reply) response.writeHead(reply[0], { "Content-Type": "application/json" }).end(JSON.stringify(reply[1]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const isWrite = ({ method, body }) => method !== "GET" && !body.query?.startsWith("query");
  const address = `127.0.0.1:${server.address().port}`;
  return { address, url: `http://${address}`, requests, listWrites: () => requests.filter(isWrite) };
}
