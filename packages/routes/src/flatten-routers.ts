// The routes and doubts that a project's routers come to.
import { comesBefore, isOrderOpen } from "./order.js";
import { coversPath, formatPath, mayBePath, splitPath, stripPrefix } from "./path-pattern.js";
import { isMiddleware, type Placed, placeEntries } from "./place-entries.js";
import { type Doubt, type FoundRoutes, type Route, UNKNOWN } from "./route.js";
import type { MiddlewareEntry, RouteEntry, Router } from "./router-tree.js";
import { formatPlace } from "./sources.js";

export function flattenRouters(all: Router[], known: Doubt[], translate: (path: string) => string): FoundRoutes {
  const mounts = all.flatMap(({ entries }) => entries.filter((entry) => "router" in entry));
  const mounted = new Set(mounts.map(({ router }) => router));
  const roots = all.filter((router) => !mounted.has(router));
  const apps = roots.filter(({ role }) => role === "app");
  const doubts = [...known];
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

function isDoubt(placed: Placed): placed is Placed<RouteEntry> {
  return "doubt" in placed.entry && placed.entry.doubt !== undefined;
}

function toDoubt({ entry: { methods, place, doubt = "" }, path }: Placed<RouteEntry>): Doubt {
  return { methods, path, place, reason: doubt };
}
