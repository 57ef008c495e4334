import { listOpenFiles } from "@gatewright/project";
import type { DatabaseUse } from "./database-use.js";
import type { App } from "./start-app.js";

export interface WriteGuard {
  /** Takes note of what the app has done up to now. */
  look(): void;
  /** Whether the app has been seen on a store that is none of ours. */
  hasForeignStore(): boolean;
  /** Why no request that writes may be sent, or null. */
  findObstacle(): string | null;
}

/** Telemetry and the like. A store that speaks HTTP needs credentials, which the app is not given. */
const WEB_PORTS = [80, 443];
const DEFAULT_PORTS: Record<string, number> = { redis: 6379, mongodb: 27017, amqp: 5672, postgres: 5432, mysql: 3306 };

/** `granted` are the values of `api.env`: a service that they name is one that the user has lent to the probes. */
export function guardWrites(app: App, use: DatabaseUse, hasDatabase: boolean, granted: string[]): WriteGuard {
  const named = granted.flatMap((value) => [
    ...(value.match(/(?<=^|:)\d{2,5}\b/g) ?? []).map(Number),
    DEFAULT_PORTS[value.split(":")[0] ?? ""],
  ]);
  const allowed = new Set([...WEB_PORTS, ...use.ports, ...named]);
  let isSeen = !hasDatabase;
  let foreignPort: number | undefined;
  const look = (): void => {
    isSeen ||= use.isSeen(app.pid);
    foreignPort ??= listOpenFiles(app.pid).remotePorts.find((port) => !allowed.has(port));
  };
  return {
    look,
    hasForeignStore: () => foreignPort !== undefined,
    findObstacle() {
      look();
      if (foreignPort !== undefined) {
        return `the app is connected to port ${foreignPort}, which may be a real store; if it is a throwaway, give its address in api.env`;
      }
      if (isSeen) return null;
      return "the app was not seen to use the throwaway database; it must connect to DATABASE_URL, or to a name that api.env sets, as it starts or when it answers a GET";
    },
  };
}
