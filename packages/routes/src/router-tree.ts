// The routers that a program makes and what it registers on them, in any language.
import { flattenRouters } from "./flatten-routers.js";
import type { Origin } from "./order.js";
import type { Doubt, FoundRoutes, Handler, Place, Route } from "./route.js";

/** `Setup` is whatever else a framework keeps on a router. `Code` is how its language holds a middleware. */
export interface Router<Setup = unknown, Code = unknown> {
  /** Its name in the list of frameworks. */
  framework: string;
  /** An `app` is served. A `part` has to be mounted. A `loose` one stands for a router whose origin was not seen. */
  role: "app" | "part" | "loose";
  /** The first route that fits wins, not the most specific. */
  ordered: boolean;
  place: Place;
  setup: Setup;
  entries: (RouteEntry<Setup, Code> | MountEntry<Setup, Code> | MiddlewareEntry<Code>)[];
  /** It was handed to code that cannot be read, which may mount it anywhere. */
  escaped?: boolean;
  /** It is seen to be given to a server. Beside such an app, one that is not is in doubt. */
  served?: boolean;
  /** Only requests with these methods are seen to be handed to it. */
  methods?: string[];
  /** What may put more before a request's path than the routes show. */
  hiddenPrefix?: string;
}

/** An app or a group in a table of declared routes. It has one place in the tree, so its whole `prefix` is known. */
export interface Group extends Router {
  prefix: string;
}

interface Entry {
  /** Each is appended to the prefix as it is, so it brings its own leading slash. */
  paths: string[];
  /** It is registered under a condition that could not be decided, and so shadows nothing. */
  isConditional?: boolean;
  origin?: Origin;
}

export interface RouteEntry<Setup = unknown, Code = unknown>
  extends Entry,
    Pick<Route, "methods" | "place" | "unreachable" | "ignoresCase" | "alsoServes" | "endsInSlash"> {
  /** Gives what its whole path stands for, in the common notation, where the route's own options bear on its prefixes. */
  translate?(path: string): string[];
  /** Set where more may be served at these paths than could be followed. */
  doubt?: string;
  /** Gets the routers that a request passes, outermost first, and the middleware entries that apply to it. */
  read?(chain: Router<Setup, Code>[], middleware: MiddlewareEntry<Code>[]): Handler;
}

export interface MountEntry<Setup = unknown, Code = unknown> extends Entry {
  router: Router<Setup, Code>;
  place?: Place;
  /** Only requests below this path are handed on. Unlike `paths`, it is not taken off them. */
  within?: string;
  /** Its paths take the place of the prefixes around it. */
  isAbsolute?: boolean;
}

export interface MiddlewareEntry<Code = unknown> extends Entry {
  code: Code;
  place: Place;
  /** The routes of its `router` and those inside it, or those below its paths that come `later` or `earlier`. */
  appliesTo: "router" | "later" | "earlier";
  /** What it does to requests that no route has taken, given its whole path. */
  inspect?(path: string): Inspection;
}

export interface Inspection {
  servedPaths: string[];
  answersAll404: boolean;
  rewritesUrl: boolean;
  /** What it puts before a request's path, such as a default version. A route below one is also served without it. */
  addedPrefixes: string[];
}

/** A group that is mounted where it is declared. `path` is appended to the outer prefix as it is. */
export function addGroup(outer: Group, path: string, place?: Place, isAbsolute = false): Group {
  if (path === "" && !isAbsolute) return outer;
  const router: Group = { ...outer, role: "part", entries: [], prefix: isAbsolute ? path : outer.prefix + path };
  outer.entries.push({ paths: [path], router, place, isAbsolute });
  return router;
}

/** The routers of one project. */
export class Routers {
  readonly doubts: Doubt[] = [];
  private readonly all: Router[] = [];

  create<Setup, Code = unknown>(
    framework: string,
    role: Router["role"],
    place: Place,
    setup: Setup,
    ordered = false,
  ): Router<Setup, Code> {
    const router: Router<Setup, Code> = { framework, role, ordered, place, setup, entries: [] };
    this.all.push(router);
    return router;
  }

  createTable(framework: string, place: Place, ordered = false): Group {
    return Object.assign(this.create(framework, "app", place, undefined, ordered), { prefix: "" });
  }

  doubt(path: string, reason: string, place: Place, methods: string[] | null = null): void {
    this.doubts.push({ methods, path, reason, place });
  }

  /** Every route with its whole path. `translate` puts a path into the common notation. */
  flatten(translate: (path: string) => string = (path) => path): FoundRoutes {
    return flattenRouters(this.all, this.doubts, translate);
  }
}
