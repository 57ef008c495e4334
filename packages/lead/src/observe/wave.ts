import type { Endpoint } from "@gatewright/artifacts";
import { nameEndpoint } from "@gatewright/checks";
import { type Design, listEndpointCases, mentions } from "@gatewright/contracts";
import type { Layer } from "@gatewright/project";
import type { ApprovedPlan } from "../load/approved-plan.js";
import type { Step } from "../load/step.js";
import type { Observation } from "../model/observation.js";

/** The layers that have had work by this wave. */
export function listLayersDue({ layersInScope, paths }: ApprovedPlan, wave: number): Layer[] {
  return layersInScope.filter((layer) => {
    const own = paths.filter((path) => path.layer === layer);
    return own.length === 0 || own.some((path) => (path.wave ?? 1) <= wave);
  });
}

/** Interfaces have no cases of their own, so they are due at the end. */
export function pickDesignDue(contracts: Design, plan: ApprovedPlan, wave: number): Design {
  const { apiNotes, tables, enums, dataNotes } = contracts;
  const interfaces = wave >= plan.totalWaves ? contracts.interfaces : [];
  return {
    endpoints: listEndpointsDue(contracts.endpoints, plan, wave),
    interfaces,
    apiNotes,
    tables,
    enums,
    dataNotes,
  };
}

/**
 * An endpoint is due with the first of its test cases. Without one, such as a removed one, it is due in the last wave
 * of our plan. In another's it stays in, and `excuseLaterWork` applies.
 */
export function listEndpointsDue(
  endpoints: Endpoint[],
  { cases, isOurs, totalWaves }: ApprovedPlan,
  wave: number,
): Endpoint[] {
  return endpoints.filter((endpoint) => {
    const own = cases.filter(({ name, intent }) => mentions(`${name} ${intent}`, nameEndpoint(endpoint)));
    const named = own.filter(({ name }) => mentions(name, nameEndpoint(endpoint)));
    if (own.length === 0) return !isOurs || wave >= totalWaves;
    return (named.length > 0 ? named : own).some((one) => (one.wave ?? 1) <= wave);
  });
}

/** Someone else's plan does not say which wave owns an endpoint or a table. Before the last, absence proves nothing. */
export function excuseLaterWork(
  points: Observation[],
  { isOurs, totalWaves }: ApprovedPlan,
  wave: number,
): Observation[] {
  if (isOurs || wave >= totalWaves) return points;
  return points.map((point) => {
    if (point.outcome !== "mismatch" || point.line !== null) return point;
    const { layer, field, source } = point;
    return { outcome: "unchecked", layer, field, source, reason: "not in the code yet; it may belong to a later wave" };
  });
}

/** The responses that a decision has put into the contracts since the plan named its cases. */
export function listAddedCases({ feature: { plan, contracts }, wave }: Step): string[] {
  return (plan.isOurs ? listEndpointsDue(contracts.endpoints, plan, wave) : [])
    .flatMap((endpoint) => (endpoint.unchanged ? [] : listEndpointCases(endpoint, wave)))
    .map(({ name }) => name)
    .filter((name) => !plan.cases.some((one) => one.name === name));
}
