import { splitPath } from "../path-pattern.js";
import { type Doubt, type FoundRoutes, type Place, type Route, UNKNOWN } from "../route.js";
import { formatPlace } from "../sources.js";

/** What the groups around a declaration give it. */
export interface Prefix {
  path: string;
  mounts: NonNullable<Route["mounts"]>;
  /** It holds only under a condition or a constraint, and so shadows nothing. */
  isConditional: boolean;
}

export const NO_PREFIX: Prefix = { path: "", mounts: [], isConditional: false };

export function extendPrefix<Outer extends Prefix>(outer: Outer, text: string, place: Place, joint = "/"): Outer {
  if (text === "") return outer;
  const path = outer.path + joint + text;
  return { ...outer, path, mounts: [...outer.mounts, { segments: splitPath(path).length, place }] };
}

/** What one framework's reader has found, in the order of declaration. */
export class RouteList implements FoundRoutes {
  readonly routes: Route[] = [];
  private readonly keys = new Set<string>();
  readonly doubts: Doubt[] = [];
  readonly apps: Place[] = [];

  constructor(private readonly framework: string) {}

  /** The first route of an `app` that fits a request gets it. Give null where the most specific does. */
  add(prefix: Prefix, app: string | null, route: Omit<Route, "framework" | "order" | "mounts">): void {
    if (this.has(route)) return;
    this.keys.add(toKey(route));
    const order = app === null || prefix.isConditional ? null : { app, index: this.routes.length };
    this.routes.push({ ...route, framework: this.framework, mounts: prefix.mounts, order });
  }

  /** A file may be loaded twice, under different conditions. */
  has(route: Pick<Route, "methods" | "path" | "place">): boolean {
    return this.keys.has(toKey(route));
  }

  doubt(path: string, reason: string, place: Place, methods: string[] | null = null): void {
    this.doubts.push({ methods, path, reason, place });
  }

  doubtBelow(path: string, reason: string, place: Place): void {
    this.doubt(`${path}/${UNKNOWN}`, reason, place);
  }
}

function toKey({ methods, path, place }: Pick<Route, "methods" | "path" | "place">): string {
  return `${methods} ${path} ${formatPlace(place)}`;
}
