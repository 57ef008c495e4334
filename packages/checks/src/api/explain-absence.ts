import type { Place, Route } from "@gatewright/routes/internal";
import { isSamePath, type Segment } from "@gatewright/routes/internal";
import type { Json } from "../point.js";
import { describeSignature, findNearest, measureDifference, ONE_MISTAKE, takesMethod } from "./resemblance.js";

export interface ParsedRoute extends Route {
  segments: Segment[];
}

const RESPELT = ONE_MISTAKE / 2;

/**
 * What became of an endpoint that no route serves, and where to mend it.
 * `strays` are the routes that no endpoint accounts for: only one of them can be an endpoint gone astray.
 */
export function explainAbsence(
  method: string,
  wanted: Segment[],
  routes: ParsedRoute[],
  strays: ParsedRoute[],
): { found: string; instead: Json; place: Place | null } {
  const deepest = routes.reduce((most, route) => Math.max(most, countShared(route, wanted)), 0);
  const isNeighbour = (route: ParsedRoute): boolean => countShared(route, wanted) === deepest;
  const lookAlikes = strays.filter((route) => {
    const difference = measureDifference(route, method, wanted);
    return difference <= RESPELT || (difference <= ONE_MISTAKE && (isNeighbour(route) || endsAlike(route, wanted)));
  });
  const nearest = findNearest(lookAlikes, method, wanted);
  const cutOff = routes.find(
    (route) =>
      route.unreachable !== undefined &&
      takesMethod(route, method) &&
      isSamePath(route.segments, wanted.slice(Math.max(0, wanted.length - route.segments.length))),
  );
  if (cutOff !== undefined && (nearest === undefined || nearest.difference > RESPELT)) {
    return {
      found: `${describeSignature(cutOff)} is written, but ${cutOff.unreachable}`,
      instead: { unreachable: describeSignature(cutOff) },
      place: cutOff.place,
    };
  }
  if (nearest !== undefined) {
    return {
      found: `no such route; the nearest is ${describeSignature(nearest.item)}`,
      instead: { nearest: describeSignature(nearest.item) },
      place: findWrongPart(nearest.item, wanted),
    };
  }
  return {
    found: "no such route",
    instead: null,
    place: findNearest(routes.filter(isNeighbour), method, wanted)?.item.place ?? null,
  };
}

/** The mount that gives the first wrong segment, or else the route itself. */
function findWrongPart(route: ParsedRoute, wanted: Segment[]): Place {
  const shared = countShared(route, wanted);
  return route.mounts?.find(({ segments }) => shared < segments)?.place ?? route.place;
}

function countShared({ segments }: ParsedRoute, wanted: Segment[]): number {
  const index = wanted.findIndex((segment, at) => !isSamePath(segments.slice(at, at + 1), [segment]));
  return index === -1 ? wanted.length : index;
}

function endsAlike({ segments }: ParsedRoute, wanted: Segment[]): boolean {
  return wanted.at(-1)?.kind === "literal" && isSamePath(segments.slice(-1), wanted.slice(-1));
}
