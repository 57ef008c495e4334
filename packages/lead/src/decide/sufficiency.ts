import type { Layer } from "../model/layers.js";
import { type Concern, NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

const BOOKKEEPING: string[] = [SOURCES.report, SOURCES.ownership, SOURCES.ledger];

/** Unchecked points stand in the way of a pass only under `strict`, or when they are all that a layer has. */
export function observeSufficiency(observations: Observation[], layers: Layer[], strict: boolean): Concern[] {
  const isChecked = (point: Observation): boolean =>
    (point.outcome === "passed" || point.outcome === "mismatch") && !BOOKKEEPING.includes(point.source);
  const unchecked = observations.filter((point) => point.outcome === "unchecked");
  const shared = { outcome: "concern", ...NOWHERE, why: "Give a verdict with --findings, or accept the gap." } as const;

  const blind = layers
    .filter((layer) => !observations.some((point) => point.layer === layer && isChecked(point)))
    .map((layer): Concern => {
      const detail = unchecked.find((point) => point.layer === layer)?.reason ?? "";
      return {
        ...shared,
        layer,
        field: "evidence",
        expected: "a checked point",
        found: "nothing could be checked",
        detail,
      };
    });
  const open = (strict ? unchecked : []).map(({ layer, field, reason }): Concern => {
    return { ...shared, layer, field, expected: "a check, as --strict asks", found: "unchecked", detail: reason };
  });
  return [...blind, ...open];
}
