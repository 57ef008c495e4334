import type { Layer, OwnedPath, Ownership } from "@gatewright/project";
import { toProjectPath } from "@gatewright/project";
import type { CrossDomainRequest } from "../load/layer-reports.js";
import type { LeadState } from "../model/lead-state.js";
import { type Concern, keyOf, type Observation } from "../model/observation.js";
import type { RoutedRequest } from "../model/step-report.js";

export interface RoutingInput {
  root: string;
  requests: CrossDomainRequest[];
  ownership: Ownership;
  layersInScope: Layer[];
  routed: LeadState["requests"];
  isAccepted(concern: Concern): boolean;
  hashOf(path: string): string | null;
  /** The hash of the layer's report, if it lists the file. */
  claimOf(layer: Layer, path: string): string | null;
}

export interface Routing {
  observations: Observation[];
  rows: RoutedRequest[];
  /** Shared files that were given an owner. */
  overrides: OwnedPath[];
  routed: LeadState["requests"];
}

const RESERVED = /^(\.git|\.kairos|\.kairos-cfg|gatewright\.yaml)(\/|$)|[*{]/;

/**
 * A request stays in the asking layer's report after it is met, because only the owner is called again.
 * So it counts as met once its file has changed, or the owner has reported on that file, since it was routed.
 */
export function routeRequests(input: RoutingInput): Routing {
  const { root, requests, ownership, layersInScope, hashOf, claimOf } = input;
  const routing: Routing = { observations: [], rows: [], overrides: [], routed: { ...input.routed } };

  for (const { from, path: given, what } of joinByPath(requests)) {
    const written = given ?? "no path";
    const path = given === null ? null : toProjectPath(root, given);
    const point = {
      field: `request by ${from} for ${path ?? given ?? what}`,
      rule: "request",
      args: { from, path: path ?? given, what },
      expected: what,
      found: "not made",
      line: null,
    };
    const escalate = (owner: Layer | null, why: string): void => {
      const concern: Concern = { outcome: "concern", layer: null, ...point, file: path, why, closedByAnswer: true };
      if (input.isAccepted(concern)) return;
      routing.observations.push(concern);
      routing.rows.push({ from, path: path ?? written, owner, what });
    };
    if (path === null || (RESERVED.test(path) && ownership.ownerOf(path) === null)) {
      escalate(
        null,
        given === null ? "Without a path, nothing shows whose it is." : "No layer may be given this path.",
      );
      continue;
    }

    const assigned = ownership.ownerOf(path) ?? routing.overrides.find((override) => override.path === path)?.layer;
    const owner = assigned ?? from;
    const key = `${keyOf({ layer: from, field: path })} ${what}`;
    const now = { file: hashOf(path), report: claimOf(owner, path) };
    const then = routing.routed[key] ?? now;
    routing.routed[key] = then;
    if (now.file !== then.file || (now.report !== null && now.report !== then.report)) continue;

    if (!layersInScope.includes(owner)) {
      escalate(owner, `${owner} owns this path, and is out of scope.`);
      continue;
    }
    if (assigned === undefined) routing.overrides.push({ path, layer: owner });
    const text = `\`${path}\`: ${what} (requested by ${from})`;
    routing.observations.push({ outcome: "task", layer: owner, ...point, file: path, text });
    routing.rows.push({ from, path, owner, what });
  }
  return routing;
}

function joinByPath(requests: CrossDomainRequest[]): CrossDomainRequest[] {
  const joined = new Map<string, CrossDomainRequest>();
  for (const request of requests) {
    const key = `${request.from} ${request.path}`;
    const earlier = joined.get(key);
    joined.set(key, earlier === undefined ? request : { ...request, what: `${earlier.what}; ${request.what}` });
  }
  return [...joined.values()];
}
