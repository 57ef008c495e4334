import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { quoteCause, startProcess } from "@gatewright/project";
import type { CheckInput } from "../../check.js";

export interface App {
  host: string;
  port: number;
  timeoutMs: number;
  /** What the seed command is told, so that it reaches the same app and database. */
  env: Record<string, string | undefined>;
  /** The lines that it printed since the last call. */
  takeOutput(): string;
  /** Ends it with all its children. */
  stop(): Promise<unknown>;
}

/** An app that listens on `localhost` may get either. */
const LOOPBACK = ["127.0.0.1", "::1"];
const POLL_MS = 50;
const MAX_KEPT_LINES = 500;

export async function startApp(
  command: string,
  { root, journalFolder }: CheckInput,
  databaseEnv: App["env"],
  timeoutSeconds: number,
): Promise<App | { problem: string }> {
  const port = await findFreePort();
  const env = { ...databaseEnv, PORT: String(port), HOST: "127.0.0.1" };
  const lines: string[] = [];
  const child = await startProcess({
    command,
    cwd: root,
    env,
    label: "api.start",
    journalFolder: journalFolder ?? undefined,
    onLine(line) {
      if (lines.push(line) > MAX_KEPT_LINES) lines.shift();
    },
  });
  const timeoutMs = timeoutSeconds * 1000;
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const host = await findListener(port);
    if (host !== null) {
      const appEnv = { ...env, API_URL: `http://${formatHost(host)}:${port}` };
      return { host, port, timeoutMs, env: appEnv, takeOutput: () => lines.splice(0).join("\n"), stop: child.stop };
    }
    const ended = await Promise.race([child.finished, sleep(POLL_MS, null)]);
    if (ended === null) continue;
    const cause = quoteCause(ended.output).replaceAll(String(port), "PORT");
    return { problem: `api.start ended with ${ended.exitCode ?? ended.signal} before it listened: ${cause}` };
  }
  await child.stop();
  return { problem: `api.start did not listen on the port in PORT within ${timeoutSeconds} seconds` };
}

export function formatHost(host: string): string {
  return host.includes(":") ? `[${host}]` : host;
}

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function findListener(port: number): Promise<string | null> {
  for (const host of LOOPBACK) {
    const socket = connect(port, host);
    const isListening = await once(socket, "connect").then(
      // A socket that is given the free port as its own end connects to itself.
      () => socket.localPort !== port,
      () => false,
    );
    socket.destroy();
    if (isListening) return host;
  }
  return null;
}
