import { UNKNOWN } from "../route.js";

/**
 * The paths that a library may serve, from the texts of its routes and of its prefixes. Which goes with which is not
 * followed. So a route is known by its own words, and the prefixes count only if some route has none.
 */
export function listLibraryPaths(routes: string[], prefixes: string[]): string[] {
  const hide = (path: string): string =>
    path.replace(/\(.*\)[?*+]?|\{[^}]*\}|<[^>]*>|\[.*\][?*+]?/g, UNKNOWN).replace(/^\^?\/?|\/?\??\$?$|\\/g, "");
  const hasWords = (path: string): boolean => /[a-z]/i.test(path);
  const ends = routes.map(hide);
  const starts = ends.every(hasWords) ? [] : prefixes.map(hide).filter(hasWords);
  return [
    ...new Set([
      ...ends.filter(hasWords).map((path) => `${UNKNOWN}/${path}`),
      ...starts.map((path) => `${UNKNOWN}/${path}/${UNKNOWN}`),
    ]),
  ];
}
