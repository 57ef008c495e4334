import { isSamePath, mayBePath, splitPath } from "../path-pattern.js";
import { type FoundRoutes, type Handler, type Route, UNKNOWN, type Unfollowed } from "../route.js";
import { formatPlace } from "../sources.js";
import { readHandlerChain, readStage } from "./handlers/read-handler.js";
import type { Layer, Registry, Router } from "./registry.js";

/** A layer as one app sees it: with its whole path, its turn, and the routers and mounts that it lies in. */
type Placed = Layer & { index: number; owners: Router[]; mounts: NonNullable<Route["mounts"]> };
type Around = Extract<Placed, { scoped: boolean }>;

const MAX_LAYERS = 200_000;

/** Turns the tree of routers into routes with whole paths. */
export function flattenRouters(registry: Registry): FoundRoutes {
  const roots = registry.routers.filter(({ isMounted }) => !isMounted);
  const apps = roots.filter(({ isApp }) => isApp);
  const isAnyServed = apps.some(({ isServed }) => isServed);
  const trees = roots.map((root) => ({ root, layers: placeLayers(root) }));
  // First, because a middleware may turn out to call a router that is mounted nowhere.
  const unfollowed = trees.flatMap(({ layers }) => layers.flatMap((layer) => listDoubts(registry, layer)));
  const routes: Route[] = [];
  const doubtful: Unfollowed[] = [...registry.loose];
  for (const [index, { root, layers }] of trees.entries()) {
    for (const route of listRoutes(registry, root, layers, `node ${index}`)) {
      const anywhere = {
        ...route,
        path: `${UNKNOWN}/${route.path}`,
        reason: "where its router is mounted could not be worked out",
      };
      if (root.hiddenPrefix !== undefined)
        unfollowed.push({ ...anywhere, reason: `${root.hiddenPrefix} may add a prefix; set api.prefix` });
      if (root.isApp && isAnyServed && !root.isServed)
        doubtful.push({ ...route, reason: "its app is not seen to be served or mounted" });
      else if (root.isApp || apps.length === 0) routes.push(route);
      else if (!root.isHandedOver) routes.push({ ...route, unreachable: "its router is never mounted" });
      if (!root.isApp && (apps.length === 0 || root.isHandedOver)) unfollowed.push(anywhere);
    }
  }
  // A function that was explored on its own, before its caller, has registered the same routes twice.
  const identify = ({ place, methods }: Route | Unfollowed): string => `${formatPlace(place)} ${methods}`;
  const sure = new Set(
    routes.filter((route) => route.unreachable === undefined && !route.path.includes(UNKNOWN)).map(identify),
  );
  return {
    routes: routes.filter((route) => route.unreachable === undefined || !sure.has(identify(route))),
    unfollowed: [...unfollowed, ...doubtful.filter((entry) => !sure.has(identify(entry)))],
    apps: apps.map(({ place }) => place),
  };
}

function listRoutes({ machine }: Registry, root: Router, layers: Placed[], app: string): Route[] {
  const around = layers.filter((layer) => "scoped" in layer);
  const deadEnds = around.filter((layer) => isDeadEnd(machine, layer));
  return layers
    .filter((layer) => layer.kind === "route")
    .map((layer) => {
      const { methods, path, place, mounts, ignoresCase, index, owners } = layer;
      const deadEnd = deadEnds.find((end) => end.index < index && isBelow(path, end.path));
      const unreachable =
        layer.unreachable ?? (deadEnd && `the middleware at ${formatPlace(deadEnd.place)} answers 404 before it`);
      // A route that may not be registered cannot be said to shadow another.
      const order = root.firstMatchWins && !layer.isConditional ? { app, index } : null;
      const readHandler = (): Handler => {
        const applying = around.filter((other) => applies(other, layer));
        return readHandlerChain(machine, (owners.at(-1) ?? root).convention, layer, applying);
      };
      return { methods, path, place, mounts, unreachable, ignoresCase, order, readHandler };
    });
}

/** The handler for unknown paths, which belongs after every route. */
function isDeadEnd(machine: Registry["machine"], layer: Around): boolean {
  const convention = layer.owners.at(-1)?.convention;
  if (layer.kind !== "middleware" || layer.scoped || layer.isConditional || !convention?.middlewareCoversPrefix)
    return false;
  const { answers, hidden, passesOn } = readStage(machine, convention, layer.value, layer.place, []);
  return hidden === null && !passesOn && answers.length > 0 && answers.every(({ status }) => status === 404);
}

function isBelow(path: string, prefix: string): boolean {
  const start = splitPath(prefix.replace(/\{\*\}$/, ""));
  return !prefix.includes(UNKNOWN) && isSamePath(splitPath(path).slice(0, start.length), start);
}

function placeLayers(root: Router): Placed[] {
  const placed: Placed[] = [];
  const visit = (router: Router, outer: Pick<Placed, "path" | "owners" | "mounts" | "isConditional">): void => {
    const owners = [...outer.owners, router];
    for (const layer of router.layers) {
      const path = `${outer.path}/${layer.path}`;
      const setting = {
        path,
        index: placed.length,
        owners,
        mounts: outer.mounts,
        isConditional: outer.isConditional || layer.isConditional,
      };
      if (layer.kind !== "mount") {
        placed.push({ ...layer, ...setting });
      } else if (placed.length < MAX_LAYERS && !owners.includes(layer.router)) {
        const mount = { segments: splitPath(path).length, place: layer.place };
        visit(layer.router, { ...setting, mounts: [...outer.mounts, mount] });
      } else {
        const reason = "the routers nest too deeply to follow";
        placed.push({ ...setting, kind: "unfollowed", path: path + UNKNOWN, reason, place: layer.place });
      }
    }
  };
  visit(root, { path: "", owners: [], mounts: [] });
  return placed;
}

function applies(layer: Around, route: Placed): boolean {
  if (layer.scoped) return route.owners.includes(layer.owners.at(-1) as Router);
  const isInTurn = layer.kind === "errors" ? layer.index > route.index : layer.index < route.index;
  // A parameter on either side may be any segment of the other.
  const wanted = splitPath(route.path);
  const fits = splitPath(layer.path).every((segment, index) => {
    const other = wanted[index];
    return (
      segment.kind !== "literal" || (other !== undefined && (other.kind !== "literal" || other.text === segment.text))
    );
  });
  return isInTurn && (fits || (layer.path.includes(UNKNOWN) && mayBePath(layer.path + UNKNOWN, wanted)));
}

/** What could not be followed, and middleware that serves requests by itself. */
function listDoubts({ machine }: Registry, layer: Placed): Unfollowed[] {
  const { path, place } = layer;
  if (layer.kind === "unfollowed") return [{ methods: null, path, place, reason: layer.reason }];
  const router = layer.owners.at(-1);
  if (layer.kind !== "middleware" || layer.scoped || router === undefined) return [];
  const { answers, comparedTexts, rewritesUrl } = readStage(machine, router.convention, layer.value, place, []);
  if (rewritesUrl) router.hiddenPrefix = "a middleware that rewrites the URL";
  // A preflight is answered with 204, and a redirect serves nothing.
  if (!answers.some(({ status }) => status === 200 || status === 201)) return [];
  const paths = splitPath(path).length > 0 ? [path + UNKNOWN] : comparedTexts.filter((text) => text.startsWith("/"));
  return paths.map((served) => ({
    methods: null,
    path: served,
    place,
    reason: "this middleware answers requests by itself",
  }));
}
