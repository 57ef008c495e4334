import { nameEndpoint } from "@gatewright/checks";
import type { Design } from "../contracts/design.js";
import type { Layer } from "../model/layers.js";
import { type Concern, NOWHERE, type Observation, type Unchecked } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

type Examined = Pick<Unchecked, "layer" | "field"> & { outcome: Observation["outcome"]; rule?: string | null };

export interface MissingProof<Point> {
  /** Not one point of these could be checked. */
  layers: Layer[];
  /** In the other layers, the new or changed endpoints and tables that are not known to exist. */
  existence: Point[];
}

const BOOKKEEPING: string[] = [SOURCES.report, SOURCES.ownership, SOURCES.ledger];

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

/** The unchecked points that stand in the way of a pass. Under `strict` they all do. */
export function raiseMissingProof(
  observations: Observation[],
  layers: Layer[],
  design: Design,
  strict: boolean,
): Concern[] {
  const points = observations
    .filter((point) => "source" in point)
    .filter(({ source }) => !BOOKKEEPING.includes(source));
  const missing = findMissingProof<Observation>(points, layers, design);
  const unchecked = observations.filter((point) => point.outcome === "unchecked");
  const shared = { outcome: "concern", ...NOWHERE, why: "Give a verdict with --findings, or accept the gap." } as const;

  const blind = missing.layers.map((layer): Concern => {
    const detail = unchecked.find((point) => point.layer === layer)?.reason ?? "";
    const difference = { expected: "a checked point", found: "nothing could be checked", detail };
    return { ...shared, layer, field: "evidence", rule: "layer-unchecked", args: { layer }, ...difference };
  });
  const open = unchecked.flatMap((point): Concern[] => {
    const isExistence = missing.existence.includes(point);
    if (!isExistence && !strict) return [];
    const { layer, field, reason: detail } = point;
    const expected = isExistence ? "evidence that it exists" : "a check, as --strict asks";
    return [
      { ...shared, layer, field, rule: "unchecked", args: { layer, field }, expected, found: "unchecked", detail },
    ];
  });
  return [...blind, ...open];
}
