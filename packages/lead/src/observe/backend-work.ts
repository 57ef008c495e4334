import type { Layer } from "@gatewright/project";
import type { Step } from "../load/step.js";
import { isCode, listChangesSince } from "../load/tree.js";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

/** A backend with no endpoint to check is proven by its criteria's tests, provided that it has changed at all. */
export function observeBackendWork(step: Step, layers: Layer[], tested: Observation[]): Observation[] {
  const { feature, state } = step;
  if (!layers.includes("backend") || feature.contracts.endpoints.some(({ unchanged }) => !unchanged)) return [];
  const subject = { layer: "backend", field: "its work" } as const;
  const changed = listChangesSince(step, state.passStart)?.filter(
    (change) => isCode(change) && feature.ownership.ownerOf(change.path) === "backend",
  );
  if (changed?.length === 0 && state.closed === null) {
    const difference = { expected: "a changed file of the backend", found: "none has changed since the plan" };
    const why = "Build it, or accept that the backend needs no change.";
    return [
      {
        outcome: "concern",
        ...subject,
        rule: "layer-unchanged",
        args: { layer: "backend" },
        ...difference,
        ...NOWHERE,
        why,
      },
    ];
  }
  const criteria = tested.filter(({ field }) => /^case (?:\S+ )?AC-\d+$/.test(field));
  if (criteria.length === 0 || criteria.some(({ outcome }) => outcome !== "passed")) return [];
  return [
    {
      outcome: "passed",
      ...subject,
      evidence: "it has no endpoint, and a test of each criterion passes",
      source: SOURCES.backend,
    },
  ];
}
