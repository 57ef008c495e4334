import { nameEndpoint } from "@gatewright/checks";
import type { Layer } from "@gatewright/project";
import type { Design } from "../feature/design.js";

interface Examined {
  layer: Layer | null;
  field: string;
  outcome: string;
  rule?: string | null;
}

export interface MissingProof<Point> {
  /** Not one point of these could be checked. */
  layers: Layer[];
  /** In the other layers, the new or changed endpoints and tables that are not known to exist. */
  existence: Point[];
}

/** What no pass can do without, for a step and for `lead check` alike. */
export function findMissingProof<Point extends Examined>(
  points: Point[],
  layers: readonly Layer[],
  { endpoints, tables }: Design,
): MissingProof<Point> {
  const isChecked = ({ outcome }: Point): boolean => outcome === "passed" || outcome === "mismatch";
  const blind = layers.filter((layer) => !points.some((point) => point.layer === layer && isChecked(point)));
  const promised = new Set([
    ...endpoints.filter(({ unchanged }) => !unchanged).map((endpoint) => `route ${nameEndpoint(endpoint)}`),
    ...tables.filter(({ unchanged }) => !unchanged).map(({ name }) => `table ${name}`),
  ]);
  const existence = points.filter(
    ({ outcome, layer, rule, field }) =>
      outcome === "unchecked" && promised.has(`${rule} ${field}`) && !blind.some((one) => one === layer),
  );
  return { layers: blind, existence };
}
