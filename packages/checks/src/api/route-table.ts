import type { Endpoint } from "@gatewright/artifacts";
import type { Doubt, FoundRoutes, Handler, Middleware, Place, Route } from "@gatewright/routes/internal";
import {
  coversPath,
  describeHandler,
  fillPrefix,
  comesBefore as hasEarlierTurn,
  isOrderOpen,
  isSamePath,
  mayBePath,
  normalizeContractPath,
  onlyGuards,
  type Segment,
  splitPath,
  stripPrefix,
  UNKNOWN,
} from "@gatewright/routes/internal";
import type { Json } from "../point.js";
import { explainAbsence, type ParsedRoute } from "./explain-absence.js";
import { describeSignature, takesMethod } from "./resemblance.js";
import { indexRoutes } from "./route-index.js";

export type Match =
  | { kind: "served"; route: Route; handler: Handler }
  | { kind: "missing"; found: string; instead: Json; place: Place | null }
  | { kind: "unknown"; reason: string; place: Place | null };

/** Says which route, if any, serves a request. */
export class RouteTable {
  private readonly entries: ParsedRoute[];
  private readonly listCandidates: (...paths: Segment[][]) => ParsedRoute[];
  private readonly doubts: Doubt[];
  private readonly apps: Place[];
  private readonly handlers = new Map<Route, Handler>();
  private strays: ParsedRoute[] | undefined;

  constructor(
    { routes, doubts, apps = [] }: FoundRoutes,
    private readonly endpoints: Endpoint[],
    private readonly prefix: string,
  ) {
    const isVague = ({ path }: Route): boolean => path.includes(UNKNOWN);
    const reason = "the path of this route could not be worked out; if that is for its prefix, set api.prefix";
    this.entries = routes
      .flatMap((route) => {
        // The doubt stays for other paths.
        const path = isVague(route) ? fillPrefix(route.path, prefix) : route.path;
        return path === null ? [] : [{ ...route, path }];
      })
      .map((route) => ({ ...route, segments: splitPath(route.path) }));
    this.listCandidates = indexRoutes(this.entries);
    this.doubts = [...routes.filter(isVague).map((route) => ({ ...route, reason })), ...doubts];
    this.apps = apps;
  }

  match({ method, path }: Pick<Endpoint, "method" | "path">): Match {
    const wanted = this.readPath(method, path);
    const fitting = this.listFitting(method, wanted);
    const wider = fitting.filter(({ segments }) => !isSamePath(segments, wanted));
    const exact = fitting.filter((route) => !wider.includes(route) && !onlyGuards(route, this.read(route)));
    const findShadow = (route: ParsedRoute): ParsedRoute | undefined =>
      wider.find((other) => this.keepsFrom(other, route));
    const open = exact.filter((route) => findShadow(route) === undefined);
    if (open.length > 0)
      return this.matchOpen(
        open,
        fitting.filter((route) => !exact.includes(route)),
        normalizeContractPath(path).endsWith("/"),
      );
    const [shadowed] = exact;
    const shadow = shadowed && findShadow(shadowed);
    if (shadowed === undefined || shadow === undefined) return this.matchAbsent(method, wanted, wider);
    const name = describeSignature(shadow);
    if (this.testsForPath(shadow, wanted))
      return { kind: "unknown", reason: `${name} comes first, and may serve it`, place: shadow.place };
    return {
      kind: "missing",
      found: `the route is shadowed by ${name}, which is registered before it`,
      instead: { shadowedBy: name },
      place: shadowed.place,
    };
  }

  /** Whether a request that a client makes gets to some route, even if by way of a parameter. */
  accepts(method: string, path: string): boolean {
    return this.listFitting(method, this.readPath(method, path)).some(({ segments }) =>
      segments.every(({ kind }) => kind !== "rest"),
    );
  }

  /** The same, for a request whose start is not known. */
  acceptsBelowAnyBase(method: string, path: string): boolean {
    const called = splitPath(path);
    return this.entries.some(({ segments, unreachable, methods }) => {
      const end = segments.slice(-called.length);
      return unreachable === undefined && takesMethod({ methods }, method) && isSamePath(end, called);
    });
  }

  private listFitting(method: string, wanted: Segment[]): ParsedRoute[] {
    const fits = ({ segments }: ParsedRoute): boolean => isSamePath(segments, wanted) || coversPath(segments, wanted);
    return this.listCandidates(wanted).filter(
      (route) => route.unreachable === undefined && takesMethod(route, method) && fits(route),
    );
  }

  /** `open` are the endpoint's own routes, which none of the `wider` ones is known to shadow. */
  private matchOpen(open: ParsedRoute[], wider: ParsedRoute[], hasSlash: boolean): Match {
    const takesSpelling = ({ endsInSlash = hasSlash }: Route): boolean => endsInSlash === hasSlash;
    const spelt = open.filter(takesSpelling);
    const [first] = [...spelt, ...open] as [ParsedRoute];
    if (spelt.length === 0 && !first.redirectsSlash) {
      const reason = "the route differs by a trailing slash, which the framework may not accept";
      return { kind: "unknown", reason, place: first.place };
    }
    const rival = wider.find((other) =>
      spelt.length === 0 ? takesSpelling(other) : mayComeBefore(other, first) && !this.read(other).passesOn,
    );
    if (rival === undefined) return this.serve(spelt.length === 0 ? open : spelt, wider);
    const why = spelt.length === 0 ? "the route differs by a trailing slash" : "the order of the two is not known";
    return { kind: "unknown", reason: `${describeSignature(rival)} may take its requests: ${why}`, place: rival.place };
  }

  private matchAbsent(method: string, wanted: Segment[], wider: ParsedRoute[]): Match {
    // What could not be read may match in any letter case, and may hold the configured prefix.
    const spellings = [wanted, [...splitPath(this.prefix), ...wanted]].map(lowerCase);
    const doubt = this.doubts.find(
      (entry) =>
        takesMethod(entry, method) &&
        !entry.except?.some((prefix) => stripPrefix(wanted, splitPath(prefix)) !== null) &&
        spellings.some((path) => mayBePath(entry.path.toLowerCase(), path)),
    );
    if (doubt !== undefined) return { kind: "unknown", reason: doubt.reason, place: doubt.place };
    const delegates = (route: ParsedRoute): boolean =>
      this.read(route).hidden !== null && route.segments.some(({ kind }) => kind === "rest");
    const dispatcher = wider.find((route) => delegates(route) || this.testsForPath(route, wanted));
    if (dispatcher !== undefined) {
      return { kind: "unknown", reason: `${describeSignature(dispatcher)} may serve it`, place: dispatcher.place };
    }
    const standIn = this.findStandIn(method, wanted);
    if (standIn !== undefined) return { kind: "unknown", ...standIn };
    if (this.entries.length === 0 && this.apps.length === 0) {
      const reason = "no route of a supported framework was found; set api.openapi or api.start";
      return { kind: "unknown", reason, place: null };
    }
    const { found, instead, place } = explainAbsence(method, wanted, this.entries, this.listStrays());
    return { kind: "missing", found, instead, place: place ?? this.apps[0] ?? null };
  }

  /** A route that is not the endpoint, but with which the framework may answer it. */
  private findStandIn(method: string, wanted: Segment[]): { reason: string; place: Place } | undefined {
    const reachable = this.entries.filter(({ unreachable }) => unreachable === undefined);
    const sibling = reachable.find(
      (route) =>
        (method === "OPTIONS" || (method === "HEAD" && takesMethod(route, "GET"))) &&
        isSamePath(route.segments, wanted),
    );
    if (sibling !== undefined)
      return { reason: `the framework may answer ${method} for ${describeSignature(sibling)}`, place: sibling.place };
    const recased = reachable.find(
      (route) =>
        route.ignoresCase &&
        !isSamePath(route.segments, wanted) &&
        takesMethod(route, method) &&
        isSamePath(lowerCase(route.segments), lowerCase(wanted)),
    );
    return (
      recased && {
        reason: `${describeSignature(recased)} serves it unless routing is case-sensitive`,
        place: recased.place,
      }
    );
  }

  /** Spelt as the route is that takes this spelling too. */
  private readPath(method: string, path: string): Segment[] {
    const wanted = this.takeOffPrefix(path);
    const bare = this.takeOffPrefix(path.replace(/(?<=[^/])\.(\w+|\{\w+\})(?=\/?([?#]|$))/, ""));
    const lower = lowerCase(wanted);
    const routes = this.listCandidates(wanted, bare).filter((route) => takesMethod(route, method));
    const other = routes.find(({ alsoServes, segments }) =>
      alsoServes === "any-case" ? isSamePath(lowerCase(segments), lower) : alsoServes && isSamePath(segments, bare),
    );
    if (other === undefined || routes.some(({ segments }) => isSamePath(segments, wanted))) return wanted;
    if (other.alsoServes === "format-suffix") return bare;
    return wanted.map((segment, index) => (segment.kind === "literal" && other.segments[index]) || segment);
  }

  private takeOffPrefix(path: string): Segment[] {
    const segments = splitPath(normalizeContractPath(path));
    const prefix = splitPath(this.prefix);
    const rest = stripPrefix(segments, prefix);
    if (prefix.length === 0 || rest === null) return segments;
    // A source that does show the prefix must not get it twice.
    const isShown = this.listCandidates(segments).some((entry) => isSamePath(entry.segments, segments));
    return isShown ? segments : rest;
  }

  /** In each app the request runs through the routes up to the first that keeps it. */
  private serve(routes: ParsedRoute[], others: ParsedRoute[]): Match {
    const reached = routes.filter((route) => !routes.some((other) => this.keepsFrom(other, route)));
    const handlers = reached.map((route) => this.read(route));
    const keeper = reached.find((route) => !this.read(route).passesOn);
    const route = keeper ?? (reached.at(-1) as ParsedRoute);
    const earlier = others.filter((other) => comesBefore(other, route) || mayComeBefore(other, route));
    const passedOn = keeper === undefined ? "it may pass the request on to whatever comes after it" : null;
    // Rival handlers, as under different conditions, may each declare something else.
    const rivals = handlers.filter(({ passesOn }) => !passesOn);
    const isAgreed =
      rivals.length <= 1 || new Set(rivals.map((one) => JSON.stringify(describeHandler(one)))).size === 1;
    const handler: Handler = {
      ...(isAgreed && this.read(route)),
      rewriter: handlers.find(({ rewriter }) => rewriter !== undefined)?.rewriter,
      responses: handlers.flatMap(({ responses }) => responses),
      hidden: handlers.find(({ hidden }) => hidden !== null)?.hidden ?? passedOn,
      middleware: [
        ...handlers.flatMap(({ middleware }) => middleware),
        ...earlier.map((other) => this.describeAsMiddleware(other)),
      ],
    };
    return { kind: "served", route, handler };
  }

  private keepsFrom(first: Route, second: Route): boolean {
    return comesBefore(first, second) && !this.read(first).passesOn;
  }

  private describeAsMiddleware(route: Route): Middleware {
    const { responses, hidden } = this.read(route);
    return { name: `the earlier route ${describeSignature(route)}`, responses: hidden === null ? responses : null };
  }

  /** Whether a wider route may tell this path from the others by itself. */
  private testsForPath(route: ParsedRoute, wanted: Segment[]): boolean {
    const { comparedTexts = [] } = this.read(route);
    const literals = wanted.flatMap((segment, index) =>
      segment.kind === "literal" && route.segments[index]?.kind !== "literal" ? [segment.text] : [],
    );
    return comparedTexts.some((text) => text.split("/").some((part) => literals.includes(part)));
  }

  private listStrays(): ParsedRoute[] {
    if (this.strays !== undefined) return this.strays;
    const promised = new Set(
      this.endpoints.flatMap(({ method, path }) => {
        const wanted = this.readPath(method, path);
        return this.listCandidates(wanted).filter(
          (entry) => takesMethod(entry, method) && isSamePath(entry.segments, wanted),
        );
      }),
    );
    this.strays = this.entries.filter((entry) => entry.unreachable === undefined && !promised.has(entry));
    return this.strays;
  }

  private read(route: Route): Handler {
    const handler = this.handlers.get(route) ?? route.readHandler();
    this.handlers.set(route, handler);
    return handler;
  }
}

function lowerCase(segments: Segment[]): Segment[] {
  return segments.map((segment) =>
    segment.kind === "literal" ? { ...segment, text: segment.text.toLowerCase() } : segment,
  );
}

function comesBefore({ order: one }: Route, { order: other }: Route): boolean {
  return one !== null && other !== null && one.app === other.app && hasEarlierTurn(one.turns, other.turns);
}

function mayComeBefore({ order: one }: Route, { order: other }: Route): boolean {
  return one !== null && other !== null && one.app === other.app && isOrderOpen(one.turns, other.turns);
}
