// What no check looks at. Each is an unchecked point, so that a pass does not seem to cover it.
import { nameEndpoint } from "@gatewright/checks";
import { compareWithArchitecture } from "../contracts/consistency.js";
import { type Design, mentions } from "../contracts/design.js";
import type { Architecture } from "../load/architecture.js";
import type { Feature } from "../load/feature.js";
import type { Layer } from "../model/layers.js";
import { normalize, type Unchecked } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { nameDivergence } from "../plan/risks.js";

/** What the contracts say of an endpoint or a table outside its tables of fields. */
export function observeNotes({ endpoints, tables }: Design, layers: Layer[]): Unchecked[] {
  return [
    ...endpoints.map((endpoint) => ({ ...endpoint, layer: "backend" as const, name: nameEndpoint(endpoint) })),
    ...tables.map((table) => ({ ...table, layer: "database" as const })),
  ]
    .filter(({ layer, unchanged, notes }) => layers.includes(layer) && !unchanged && notes !== "")
    .map(({ layer, name, notes }) => {
      const reason = `prose takes judgement: ${notes}`;
      return { outcome: "unchecked", layer, field: `notes on ${name}`, reason, source: SOURCES[layer] };
    });
}

/** Contracts whose layer the plan leaves out, and layers that changed in a fix pass that gave them no task. */
export function observeSkippedLayers({ plan, contracts }: Feature, changed: Layer[]): Unchecked[] {
  const skip = (layer: Layer, reason: string): Unchecked => {
    return { outcome: "unchecked", layer, field: "its contract", reason, source: SOURCES.ownership };
  };
  const items = { backend: contracts.endpoints, database: contracts.tables };
  return [
    ...(["backend", "database"] as const)
      .filter((layer) => !plan.layersInScope.includes(layer) && items[layer].some(({ unchanged }) => !unchanged))
      .map((layer) => skip(layer, `the contracts give ${layer} work, and the plan leaves it out of scope`)),
    ...changed.map((layer) => skip(layer, `${layer} changed in a fix pass that gave it no task; run lead verify`)),
  ];
}

/** Either file was edited after the plan. `edits` tell of those that an instruction made. */
export function observeSilentDivergences(
  architecture: Architecture,
  { plan, contracts }: Feature,
  edits: string[],
): Unchecked[] {
  return compareWithArchitecture(architecture, contracts)
    .filter((one) => !plan.risks.some((risk) => normalize(risk.description).startsWith(normalize(nameDivergence(one)))))
    .filter(({ names: [subject = ""] }) => !edits.some((edit) => mentions(normalize(edit), normalize(subject))))
    .map(({ field, architect, lead }) => ({
      outcome: "unchecked",
      layer: null,
      field: `divergence in ${field}`,
      reason: `the architecture says ${architect}, the contracts say ${lead}, and no Risks row or instruction covers it`,
      source: SOURCES.ledger,
    }));
}
