import { isSamePath, splitPath } from "../path-pattern.js";
import type { Doubt, Handler, Route } from "../route.js";
import { formatPlace, isSamePlace } from "../sources.js";

/** Another declaration of the same method and path, which is in doubt, may answer in the route's place. */
export function allowForRivals(route: Route, doubts: Doubt[]): Route {
  const readHandler = (): Handler => {
    const handler = route.readHandler();
    const rival = doubts.find(
      ({ methods, path, place }) =>
        !isSamePlace(place, route.place) &&
        (methods?.some((method) => route.methods?.includes(method) ?? true) ?? true) &&
        isSamePath(splitPath(path), splitPath(route.path)),
    );
    const hidden = rival && `the route at ${formatPlace(rival.place)} may answer in its place`;
    return hidden === undefined ? handler : { ...handler, request: undefined, declared: undefined, hidden };
  };
  return { ...route, readHandler };
}
