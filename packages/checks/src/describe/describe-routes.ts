import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { identifyEndpoint } from "@gatewright/artifacts/internal";
import type { FieldShape, ProjectConfig } from "@gatewright/project";
import type { RoutesReport } from "@gatewright/routes";
import { mergeAlternatives } from "@gatewright/routes/internal";
import type { Exchange } from "@gatewright/traffic";
import { matchExchanges } from "../traffic/match-exchanges.js";
import { describeResponseFields } from "./describe-fields.js";
import { describeRequest } from "./describe-openapi.js";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
/** One endpoint, which a heading can name: no wildcard, and nothing unknown. */
const PLAIN_PATH = /^\/(?:[\w./~@-]|\{\w+\})*$/;

interface Seen {
  status: number;
  body: FieldShape | undefined;
}

/** What the source serves, with what the traffic adds, as a design's endpoints. */
export function describeRoutes(
  routes: RoutesReport["routes"],
  traffic: Exchange[],
  config: ProjectConfig,
): { endpoints: Endpoint[]; leftOut: string[] } {
  const found = new Map<string, { endpoint: Endpoint; seen: Seen[] }>();
  const leftOut = new Set<string>();
  const add = (method: string, path: string, request: Endpoint["request"], seen: Seen[]): void => {
    const endpoint = { method, path, unchanged: false, request, responses: [], notes: "" };
    if (!METHODS.includes(method) || !PLAIN_PATH.test(path)) leftOut.add(`${method} ${path}`);
    else if (!found.has(identifyEndpoint(endpoint))) found.set(identifyEndpoint(endpoint), { endpoint, seen });
  };
  for (const { method, path, request, responses } of routes) {
    const seen = responses.map(({ status, body }) => ({ status, body }));
    add(method, path, describeRequest(method, request, 1), seen);
  }
  const match = (): Map<Endpoint, Exchange[]> =>
    matchExchanges(
      [...found.values()].map(({ endpoint }) => endpoint),
      traffic,
      config,
    );
  const matched = new Set([...match().values()].flat());
  // Without its template, a path does not show which segments are parameters.
  for (const exchange of traffic)
    if (!matched.has(exchange) && exchange.route !== null) add(exchange.method, exchange.route, [], []);
  const drawn = match();

  const endpoints = [...found.values()].map(({ endpoint, seen }) => {
    const observed = (drawn.get(endpoint) ?? []).filter(({ routed }) => routed !== false);
    const bodies = observed.map(({ status, response }) => ({ status, body: response ?? undefined }));
    return { ...endpoint, responses: describeResponses(seen, bodies) };
  });
  const rank = ({ method, path }: Endpoint): string => `${path} ${METHODS.indexOf(method)}`;
  return { endpoints: endpoints.sort((one, other) => (rank(one) < rank(other) ? -1 : 1)), leftOut: [...leftOut] };
}

/** A crash is no promise. Where the source shows a body, that is taken: traffic shows only what was asked for. */
function describeResponses(inSource: Seen[], observed: Seen[]): EndpointResponse[] {
  const statuses = new Set([...inSource, ...observed].map(({ status }) => status).filter((status) => status < 500));
  return [...statuses].sort().map((status) => {
    const [fields = []] = [inSource, observed]
      .map((seen) => seen.filter((it) => it.status === status).map(({ body }) => body ?? {}))
      .map((bodies) =>
        bodies.length === 0 || status >= 400 ? [] : describeResponseFields(mergeAlternatives(bodies), 1),
      )
      .filter((each) => each.length > 0);
    return { status, error: null, fields, description: "" };
  });
}
