// What no check looks at. Each is an unchecked point, so that a pass does not seem to cover it.

import type { Design } from "@gatewright/contracts";
import type { Layer } from "@gatewright/project";
import type { Unchecked } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

/** No check follows the backend's queries, so the report must say that, and a finding can settle it. */
export function observeQueries({ tables }: Design, layers: Layer[]): Unchecked[] {
  if (!layers.includes("backend") || tables.every(({ unchanged }) => unchanged)) return [];
  const reason = "code cannot check whether they use the contract's tables and columns";
  return [{ outcome: "unchecked", layer: "backend", field: "database queries", reason, source: SOURCES.database }];
}
