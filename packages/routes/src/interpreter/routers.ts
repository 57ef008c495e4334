import { coversPath, formatPath, splitPath } from "../path-pattern.js";
import { type FoundRoutes, type Handler, type Place, type Route, UNKNOWN, type Unfollowed } from "../route.js";

/** `Setup` is whatever else a framework keeps on a router, such as its middleware. */
export interface Router<Setup = unknown> {
  /** An `app` is served. A `part` has to be mounted. A `loose` one stands for a router whose origin was not seen. */
  role: "app" | "part" | "loose";
  /** The first route that fits wins, not the most specific. */
  ordered: boolean;
  place: Place;
  setup: Setup;
  entries: (RouteEntry<Setup> | MountEntry<Setup>)[];
  /** It was handed to code that cannot be read, which may mount it anywhere. */
  escaped?: boolean;
}

export interface RouteEntry<Setup> {
  methods: string[] | null;
  paths: string[];
  place: Place;
  /** Set where more may be served at these paths than could be followed. */
  doubt?: string;
  /** Gets the routers that a request passes, outermost first. */
  read?(chain: Router<Setup>[]): Handler;
}

export interface MountEntry<Setup> {
  paths: string[];
  router: Router<Setup>;
  /** Only requests below this path are handed on. Unlike `paths`, it is not taken off them. */
  within?: string;
}

const MAX_VISITS = 64;

/** The routers of one project. */
export class Routers {
  readonly unfollowed: Unfollowed[] = [];
  private readonly all: Router[] = [];

  create<Setup>(role: Router["role"], place: Place, setup: Setup, ordered = false): Router<Setup> {
    const router: Router<Setup> = { role, ordered, place, setup, entries: [] };
    this.all.push(router as Router);
    return router;
  }

  doubt(path: string, reason: string, place: Place): void {
    this.unfollowed.push({ methods: null, path, reason, place });
  }

  /** Every route with its whole path. `translate` puts a path into the common notation. */
  flatten(translate: (path: string) => string): FoundRoutes {
    const mounts = this.all.flatMap(({ entries }) => entries.filter((entry) => "router" in entry));
    const mounted = new Set(mounts.map(({ router }) => router));
    const roots = this.all.filter((router) => !mounted.has(router));
    const apps = roots.filter(({ role }) => role === "app");
    const found: FoundRoutes = { routes: [], unfollowed: [...this.unfollowed], apps: apps.map(({ place }) => place) };
    const visits = new Map<Router, number>();

    const visit = (chain: Router[], prefix: string, extra: Pick<Route, "unreachable">, limits: string[] = []): void => {
      const router = chain.at(-1) as Router;
      visits.set(router, (visits.get(router) ?? 0) + 1);
      if ((visits.get(router) ?? 0) > MAX_VISITS) {
        found.unfollowed.push({
          methods: null,
          path: UNKNOWN,
          reason: "this router is mounted too often to follow",
          place: router.place,
        });
        return;
      }
      for (const entry of router.entries) {
        for (const path of entry.paths.map((own) => prefix + own)) {
          if ("router" in entry) {
            const inner = entry.within === undefined ? limits : [...limits, prefix + entry.within];
            if (!chain.includes(entry.router)) visit([...chain, entry.router], path, extra, inner);
            continue;
          }
          const { methods, place, read, doubt } = entry;
          if (doubt !== undefined) found.unfollowed.push({ methods, path: translate(path), reason: doubt, place });
          if (read === undefined) continue;
          const root = chain[0] as Router;
          // A request has a trailing slash or none, so routes that differ in that never compete.
          const app = `${root.place.file}#${roots.indexOf(root)}${path.endsWith("/") ? "/" : ""}`;
          const order = root.ordered ? { app, index: found.routes.length } : null;
          const limit = limits.find((one) => !mayLieBelow(translate(path), translate(one)));
          const cutOff = limit && { unreachable: `its router only gets requests below ${formatPath(limit)}` };
          found.routes.push({
            methods,
            path: translate(path),
            place,
            order,
            ...cutOff,
            ...extra,
            readHandler: () => read(chain),
          });
        }
      }
    };

    const isOpen = ({ paths, doubt }: RouteEntry<unknown>): boolean =>
      doubt !== undefined && paths.some((path) => path.endsWith(UNKNOWN));
    const mayMountMore =
      apps.length === 0 ||
      this.unfollowed.some(({ path }) => path.endsWith(UNKNOWN)) ||
      this.all.some(({ entries }) => entries.some((entry) => !("router" in entry) && isOpen(entry)));
    for (const root of roots) {
      if (root.role === "app") visit([root], "", {});
      else if (root.role === "loose" || root.escaped || mayMountMore) visit([root], `${UNKNOWN}/`, {});
      else visit([root], "", { unreachable: "its router is never mounted" });
    }
    return found;
  }
}

function mayLieBelow(path: string, limit: string): boolean {
  const steps = splitPath(limit);
  const start = splitPath(path).slice(0, steps.length);
  return (path + limit).includes(UNKNOWN) || coversPath(steps, start) || coversPath(start, steps);
}
