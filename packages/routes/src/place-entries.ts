// Walks one app's routers, and gives each entry its whole path and its turn.
import type { Turn } from "./order.js";
import { splitPath } from "./path-pattern.js";
import { type Doubt, type Route, UNKNOWN } from "./route.js";
import type { MiddlewareEntry, RouteEntry, Router } from "./router-tree.js";

/** An entry as one app sees it. */
export interface Placed<Kind = RouteEntry | MiddlewareEntry> {
  entry: Kind;
  ownPath: string;
  path: string;
  index: number;
  turns: Turn[];
  chain: Router[];
  mounts: NonNullable<Route["mounts"]>;
  limits: string[];
  addedPrefix?: string;
  isConditional: boolean;
}

const MAX_VISITS = 64;

export function placeEntries(root: Router, translate: (path: string) => string, doubts: Doubt[]): Placed[] {
  const placed: Placed[] = [];
  const visits = new Map<Router, number>();
  const visit = (router: Router, outer: Omit<Placed, "entry" | "index" | "ownPath">): void => {
    const count = (visits.get(router) ?? 0) + 1;
    visits.set(router, count);
    if (count > MAX_VISITS) {
      const reason = "this router is mounted too often to follow";
      doubts.push({ methods: null, path: UNKNOWN, reason, place: router.place });
      return;
    }
    const chain = [...outer.chain, router];
    for (const entry of router.entries) {
      for (const ownPath of entry.paths) {
        const isAbsolute = "router" in entry && entry.isAbsolute;
        const path = isAbsolute ? ownPath : outer.path + ownPath;
        const isConditional = outer.isConditional || entry.isConditional === true;
        const turns = [...outer.turns, { ...entry.origin, index: placed.length }];
        const here = { ...outer, chain, turns, path, isConditional };
        if (!("router" in entry)) {
          for (const whole of ("translate" in entry && entry.translate?.(path)) || [translate(path)])
            placed.push({ ...here, entry, ownPath, path: whole, index: placed.length });
        } else if (!chain.includes(entry.router)) {
          const { place, within } = entry;
          const mounts = isAbsolute ? [] : outer.mounts;
          visit(entry.router, {
            ...here,
            mounts: place ? [...mounts, { segments: splitPath(translate(path)).length, place }] : mounts,
            limits: within === undefined ? outer.limits : [...outer.limits, translate(outer.path + within)],
          });
        }
      }
    }
  };
  visit(root, { path: "", chain: [], turns: [], mounts: [], limits: [], isConditional: false });
  return placed;
}

export function isMiddleware(placed: Placed): placed is Placed<MiddlewareEntry> {
  return "code" in placed.entry;
}
