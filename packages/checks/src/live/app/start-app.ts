import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Env, quoteCause, type Sandbox, startProcess, type Workplace } from "@gatewright/project";
import type { ApiConfig } from "@gatewright/routes/internal";

export interface App {
  host: string;
  port: number;
  timeoutMs: number;
  url: string;
  pid: number;
  connect(): Promise<Socket>;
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
  { start: command = "", timeoutSeconds }: ApiConfig,
  { root, journalFolder, sandbox }: Workplace & { sandbox: Sandbox },
  env: Env,
  port: number,
): Promise<App | { problem: string }> {
  const lines: string[] = [];
  const child = await startProcess({
    command: sandbox.wrap(command, root),
    cwd: root,
    env,
    label: "api.start",
    endsWithUs: true,
    journalFolder: journalFolder ?? undefined,
    onLine(line) {
      if (lines.push(line) > MAX_KEPT_LINES) lines.shift();
    },
  });
  const timeoutMs = timeoutSeconds * 1000;
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const host = await findListener(sandbox, port);
    if (host !== null) {
      const url = `http://${formatHost(host)}:${port}`;
      const { pid, stop } = child;
      const connect = (): Promise<Socket> => sandbox.connect(port, host);
      return { host, port, url, pid, timeoutMs, connect, takeOutput: () => lines.splice(0).join("\n"), stop };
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

export async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function findListener(sandbox: Sandbox, port: number): Promise<string | null> {
  for (const host of LOOPBACK) {
    const socket = await sandbox.connect(port, host).catch(() => null);
    // A socket that is given the free port as its own end connects to itself.
    const isListening = socket ? socket.localPort !== port : false;
    socket?.destroy();
    if (isListening) return host;
  }
  return null;
}
