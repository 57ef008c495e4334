// The routers that a program makes and what it registers on them, in any language, and the routes that this comes to.
import { comesBefore, isOrderOpen, type Origin, type Turn } from "./order.js";
import { coversPath, formatPath, mayBePath, splitPath, stripPrefix } from "./path-pattern.js";
import { type Doubt, type FoundRoutes, type Handler, type Place, type Route, UNKNOWN } from "./route.js";
import { formatPlace } from "./sources.js";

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

/** An entry as one app sees it. */
interface Placed<Kind = RouteEntry | MiddlewareEntry> {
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
    const mounts = this.all.flatMap(({ entries }) => entries.filter((entry) => "router" in entry));
    const mounted = new Set(mounts.map(({ router }) => router));
    const roots = this.all.filter((router) => !mounted.has(router));
    const apps = roots.filter(({ role }) => role === "app");
    const doubts = [...this.doubts];
    const trees = roots.map((root) => ({ root, placed: placeEntries(root, translate, doubts) }));
    // First, because a middleware may turn out to call a router that is mounted nowhere.
    const inspected = trees.map(({ placed }) => inspectMiddleware(placed));
    const mayMountMore =
      apps.length === 0 ||
      doubts.some(({ path }) => path.endsWith(UNKNOWN)) ||
      trees.some(({ placed }) => placed.some((one) => isDoubt(one) && one.path.endsWith(UNKNOWN)));
    const isAnyServed = apps.some(({ served }) => served);

    const found = trees.flatMap(({ root, placed }, index) => {
      const isAdrift = root.role !== "app" && (root.role === "loose" || root.escaped === true || mayMountMore);
      const prefix = isAdrift ? `${UNKNOWN}/` : "";
      const { deadEnds = [], served = [] } = inspected[index] ?? {};
      for (const doubt of [...served, ...placed.filter(isDoubt).map(toDoubt)])
        doubts.push({ ...doubt, path: prefix + doubt.path });
      return listRoutes(placed, deadEnds, `${root.place.file}#${index}`).map(({ key, route }) => {
        const isSure = root.role === "app" && (root.served === true || !isAnyServed);
        const unreachable = root.role === "app" || isAdrift ? route.unreachable : "its router is never mounted";
        return { root, key, isSure, route: { ...route, path: prefix + route.path, unreachable } };
      });
    });

    // A function that was explored on its own, before its caller, has registered the same routes twice.
    const sure = new Set(found.filter(({ isSure }) => isSure).map(({ key }) => key));
    const routes: Route[] = [];
    const declared = new Set<string>();
    for (const { root, route, isSure, key } of found.filter(({ isSure, key }) => isSure || !sure.has(key))) {
      const { methods, path, place } = route;
      // A declaration is one route, however often its file is loaded.
      if (declared.has(`${key} ${path}`)) continue;
      if ("prefix" in root) declared.add(`${key} ${path}`);
      if (root.hiddenPrefix !== undefined) {
        const reason = `${root.hiddenPrefix} may add a prefix; set api.prefix`;
        doubts.push({ methods, path: `${UNKNOWN}/${path}`, place, reason });
      }
      if (root.methods !== undefined && methods?.every((method) => !root.methods?.includes(method)))
        doubts.push({ methods, path, place, reason: `its app is seen to get only ${root.methods.join(", ")}` });
      else if (isSure || root.role !== "app") routes.push(route);
      else doubts.push({ methods, path, place, reason: "its app is not seen to be served or mounted" });
    }
    return { routes, doubts, apps: apps.map(({ place }) => place) };
  }
}

function placeEntries(root: Router, translate: (path: string) => string, doubts: Doubt[]): Placed[] {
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

function inspectMiddleware(placed: Placed[]): { deadEnds: Placed[]; served: Doubt[] } {
  const deadEnds: Placed[] = [];
  const served: Doubt[] = [];
  for (const one of placed.filter(isMiddleware)) {
    const { servedPaths = [], answersAll404, rewritesUrl, addedPrefixes = [] } = one.entry.inspect?.(one.path) ?? {};
    for (const prefix of one.path === "" ? addedPrefixes.filter((text) => !text.includes(UNKNOWN)) : []) {
      const below = placed.filter(({ path, index }) => index > one.index && path.startsWith(`${prefix}/`));
      placed.push(
        ...below.map((other) => ({ ...other, path: other.path.slice(prefix.length), mounts: [], addedPrefix: prefix })),
      );
    }
    if (rewritesUrl) (one.chain.at(-1) as Router).hiddenPrefix = "a middleware that rewrites the URL";
    if (answersAll404 && !one.isConditional) deadEnds.push(one);
    const reason = "this middleware answers requests by itself";
    served.push(...servedPaths.map((path) => ({ methods: null, path, reason, place: one.entry.place })));
  }
  return { deadEnds, served };
}

function listRoutes(placed: Placed[], deadEnds: Placed[], app: string): { key: string; route: Route }[] {
  const middleware = placed.filter(isMiddleware);
  return placed.flatMap((one) => {
    const { entry, path, turns, chain, mounts, addedPrefix } = one;
    if ("code" in entry || entry.read === undefined) return [];
    const { methods, place, ignoresCase, alsoServes, endsInSlash, read } = entry;
    const [root] = chain as [Router];
    const route: Route = {
      framework: (chain.at(-1) ?? root).framework,
      methods,
      path,
      place,
      mounts,
      addedPrefix,
      ignoresCase,
      alsoServes,
      endsInSlash,
      unreachable: entry.unreachable ?? explainCutOff(one, deadEnds),
      // A request has a trailing slash or none, so routes that differ in that never compete.
      order: root.ordered && !one.isConditional ? { app: path.endsWith("/") ? `${app}/` : app, turns } : null,
      readHandler: () =>
        read(
          chain,
          middleware.filter((other) => applies(other, one)).map((other) => other.entry),
        ),
    };
    return [{ key: `${formatPlace(place)} ${methods} ${one.ownPath}`, route }];
  });
}

function explainCutOff({ path, turns, limits }: Placed, deadEnds: Placed[]): string | undefined {
  const limit = limits.find(
    (one) => !(path + one).includes(UNKNOWN) && !mayLieBelow(path, one) && !coversPath(splitPath(path), splitPath(one)),
  );
  if (limit !== undefined) return `its router only gets requests below ${formatPath(limit)}`;
  const deadEnd = deadEnds.find((end) => {
    if (!comesBefore(end.turns, turns) || end.path.includes(UNKNOWN)) return false;
    const rest = stripPrefix(splitPath(path), splitPath(end.path.replace(/\{\*\}$/, "")));
    // `/a/*` does not take `/a`.
    return rest !== null && (rest.length > 0 || !/[^/]\/\{\*\}$/.test(end.path));
  });
  return deadEnd && `what is mounted at ${formatPlace(deadEnd.entry.place)} answers 404 before it`;
}

function applies(middleware: Placed<MiddlewareEntry>, route: Placed): boolean {
  const { appliesTo } = middleware.entry;
  if (appliesTo === "router") return route.chain.includes(middleware.chain.at(-1) as Router);
  const isOutOfTurn = appliesTo === "earlier" ? middleware.index < route.index : middleware.index > route.index;
  if (isOutOfTurn && !isOrderOpen(middleware.turns, route.turns)) return false;
  const isVague = middleware.path.includes(UNKNOWN);
  return (
    mayLieBelow(route.path, middleware.path) || (isVague && mayBePath(middleware.path + UNKNOWN, splitPath(route.path)))
  );
}

/** Unlike for `stripPrefix`, a parameter on either side may be any segment of the other. */
function mayLieBelow(path: string, prefix: string): boolean {
  const segments = splitPath(path);
  return splitPath(prefix).every((segment, index) => {
    const other = segments[index];
    return (
      segment.kind !== "literal" || (other !== undefined && (other.kind !== "literal" || other.text === segment.text))
    );
  });
}

function isMiddleware(placed: Placed): placed is Placed<MiddlewareEntry> {
  return "code" in placed.entry;
}

function isDoubt(placed: Placed): placed is Placed<RouteEntry> {
  return "doubt" in placed.entry && placed.entry.doubt !== undefined;
}

function toDoubt({ entry: { methods, place, doubt = "" }, path }: Placed<RouteEntry>): Doubt {
  return { methods, path, place, reason: doubt };
}
