// What no check looks at. Each is an unchecked point, so that a pass does not seem to cover it.

import { nameEndpoint } from "@gatewright/checks";
import type { Design } from "../contracts/design.js";
import type { Layer } from "../model/layers.js";
import type { Unchecked } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

/** What the contracts say of an endpoint or a table outside its tables of fields. */
export function observeNotes({ endpoints, tables }: Design, layers: Layer[]): Unchecked[] {
  return [
    ...endpoints.map((endpoint) => ({ ...endpoint, layer: "backend" as const, name: nameEndpoint(endpoint) })),
    ...tables.map((table) => ({ ...table, layer: "database" as const })),
  ]
    .filter(({ layer, unchanged, notes }) => layers.includes(layer) && !unchanged && notes !== "")
    .map(({ layer, name, notes }) => {
      const reason = `code cannot check prose: ${notes}`;
      return { outcome: "unchecked", layer, field: `notes on ${name}`, reason, source: SOURCES[layer] };
    });
}

/** No check follows the backend's queries, so the report must say that, and a finding can settle it. */
export function observeQueries({ tables }: Design, layers: Layer[]): Unchecked[] {
  if (!layers.includes("backend") || tables.length === 0) return [];
  const reason = "code cannot check whether they use the contract's tables and columns";
  return [{ outcome: "unchecked", layer: "backend", field: "database queries", reason, source: SOURCES.database }];
}
