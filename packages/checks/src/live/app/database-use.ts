import { once } from "node:events";
import { statSync, utimesSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { type Env, listOpenFiles } from "@gatewright/project";

/** Tells whether the app itself, and not its seed or a tool before it, uses the throwaway database. */
export interface DatabaseUse {
  /** For the app. The seed gets the database's own. */
  env: Env;
  /** Forgets what has been seen so far. */
  reset(): void;
  /** Whether it has been used since the last reset, or the app holds it open. */
  isSeen(appPid: number): boolean;
  close(): void;
}

export async function watchDatabaseUse(env: Env): Promise<DatabaseUse> {
  if (env.DATABASE_FILE !== undefined) return watchFile(env, env.DATABASE_FILE);
  return watchPort(env, new URL(env.DATABASE_URL ?? "").port);
}

function watchFile(env: Env, file: string): DatabaseUse {
  // Linux notes a read only if the last one is older than the last change.
  const [readAt, changedAt] = [new Date(1000), new Date(2000)];
  return {
    env,
    reset: () => utimesSync(file, readAt, changedAt),
    isSeen(appPid) {
      const { atimeMs, mtimeMs } = statSync(file);
      return atimeMs > +readAt || mtimeMs > +changedAt || listOpenFiles(appPid).includes(file);
    },
    close() {},
  };
}

/** The app is given a port of its own, which passes everything on. */
async function watchPort(env: Env, port: string): Promise<DatabaseUse> {
  const open = new Set<Socket>();
  let hasConnected = false;
  const relay = createServer({ noDelay: true }, (fromApp) => {
    const toDatabase = connect({ port: Number(port), host: "127.0.0.1", noDelay: true });
    hasConnected = true;
    open.add(fromApp.on("close", () => open.delete(fromApp) && toDatabase.end()));
    fromApp
      .on("error", () => {})
      .pipe(toDatabase.on("error", () => fromApp.destroy()))
      .pipe(fromApp);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const own = (relay.address() as AddressInfo).port;
  const redirect = (value?: string): string | undefined => value?.replace(new RegExp(`\\b${port}\\b`), String(own));
  return {
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, redirect(value)])),
    reset() {
      hasConnected = false;
    },
    isSeen: () => hasConnected || open.size > 0,
    close() {
      relay.close();
      for (const socket of open) socket.destroy();
    },
  };
}
