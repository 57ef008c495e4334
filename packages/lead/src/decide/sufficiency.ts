import type { Design } from "@gatewright/contracts";
import { findMissingProof } from "@gatewright/contracts";
import type { Layer } from "@gatewright/project";
import { type Concern, NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

const BOOKKEEPING: string[] = [SOURCES.report, SOURCES.ownership, SOURCES.ledger];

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
