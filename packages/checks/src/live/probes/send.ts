import { once } from "node:events";
import { request as createRequest, type IncomingMessage } from "node:http";
import { MASK, maskSecrets } from "@gatewright/project";
import { quote } from "shlex";
import { isCredential, type Seed } from "../app/seed.js";
import { type App, formatHost } from "../app/start-app.js";
import type { HttpRequest } from "./request.js";

export interface HttpResponse {
  /** 0 when there was no answer. Then `text` says why. */
  status: number;
  text: string;
  /** Undefined when the body is not JSON. */
  json: unknown;
}

export const CONNECTION_LOST = "the app closed the connection without an answer";
const MAX_BODY_MIB = 16;

/** `node:http` follows no redirect and uses no proxy, so a request goes to the app and nowhere else. */
export async function send(
  { host, port, timeoutMs, connect }: App,
  { body, ...request }: HttpRequest,
): Promise<HttpResponse> {
  const signal = AbortSignal.timeout(timeoutMs);
  const fail = (text: string): HttpResponse => ({ status: 0, text, json: undefined });
  try {
    const length = body === null ? {} : { "content-length": Buffer.byteLength(body) };
    const headers = { ...request.headers, ...length };
    const socket = await connect();
    const outgoing = createRequest({ ...request, headers, host, port, signal, createConnection: () => socket }).end(
      body,
    );
    // After the answer has begun, an error reaches us through its stream.
    outgoing.on("error", () => {});
    const [incoming] = (await once(outgoing, "response")) as [IncomingMessage];
    const status = incoming.statusCode ?? 0;
    if (incoming.headers["content-type"]?.startsWith("text/event-stream")) {
      incoming.destroy();
      return { status, text: "", json: undefined };
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of incoming) {
      size += chunk.length;
      if (size > MAX_BODY_MIB * 2 ** 20) return fail(`the answer is larger than the limit of ${MAX_BODY_MIB} MiB`);
      chunks.push(chunk);
    }
    const text = new TextDecoder().decode(Buffer.concat(chunks));
    return { status, text: maskSecrets(text), json: parseJson(text) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (signal.aborted) return fail("the app did not answer in time; it may be waiting for the database's one session");
    if (code === "ECONNREFUSED") return fail("the app had stopped listening");
    return fail(code === "ECONNRESET" ? CONNECTION_LOST : `the request failed: ${message}`);
  }
}

/** The port is left to the shell: ours is gone by the time that anyone reads the line. So are the seed's credentials. */
export function formatCurl({ host }: App, { method, path, headers, body }: HttpRequest, seed: Seed): string {
  const seeded = [seed, ...Object.values(seed.endpoints)];
  const tokens = seeded.flatMap(({ params }) => Object.entries(params)).filter(([name]) => isCredential(name));
  const shownPath = path.replaceAll(/(?<=\/)[^/?]+/g, (segment) =>
    tokens.some(([, token]) => encodeURIComponent(token) === segment) ? MASK : segment,
  );
  const formatHeader = ([name, value]: [string, string]): string =>
    seeded.some((given) => given.headers[name] === value)
      ? `-H ${quote(`${name}: `)}"$SEED_${name.toUpperCase().replaceAll(/\W/g, "_")}"`
      : `-H ${quote(`${name}: ${value}`)}`;
  return [
    "curl -i",
    method === "HEAD" ? "-I" : `-X ${quote(method)}`,
    `"http://${formatHost(host)}:\${PORT:-3000}"${quote(shownPath)}`,
    ...Object.entries(headers).map(formatHeader),
    ...(body === null ? [] : [`--data-raw ${quote(body)}`]),
  ].join(" ");
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
