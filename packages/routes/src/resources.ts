// An API's resources, such as `/api/v1/loans`.
import type { Route } from "./route.js";

/** Up to the first segment after the version. */
const RESOURCE = /^\/*([\w-]+\/+)*?(v\d\w*\/+|api\/+(?!v\d))[\w-]+(?=\/|$)/;

export function listResources(routes: Route[]): string[] {
  const served = routes.filter(({ unreachable }) => unreachable === undefined);
  return [...new Set(served.flatMap(({ path }) => RESOURCE.exec(path)?.[0] ?? []))];
}
