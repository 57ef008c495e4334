import type { Endpoint } from "@gatewright/artifacts";
import type { ProjectConfig } from "@gatewright/project";
import { apiConfigSchema, normalizeContractPath, togglePrefix } from "@gatewright/routes/internal";
import type { Exchange } from "@gatewright/traffic";
import { maskToken } from "@gatewright/traffic/internal";

interface Branch {
  literals: Map<string, Branch>;
  parameters: Map<string, { pattern: RegExp; branch: Branch }>;
  endpoints: Endpoint[];
}

/** The exchanges of each endpoint. A literal segment wins over a parameter, as it does in a router. */
export function matchExchanges(
  endpoints: Endpoint[],
  traffic: Exchange[],
  config: ProjectConfig,
): Map<Endpoint, Exchange[]> {
  const tree = createBranch();
  for (const endpoint of endpoints) {
    for (const segments of listPaths(endpoint, config)) {
      // A recording masks a segment that looks like a token, even if it is part of the route.
      [endpoint.method, ...segments.map(maskToken)].reduce(grow, tree).endpoints.push(endpoint);
    }
  }
  const matched = new Map(endpoints.map((endpoint): [Endpoint, Exchange[]] => [endpoint, []]));
  for (const exchange of traffic) {
    const found = descend(tree, [exchange.method, ...split(exchange.path).map(decode)]);
    for (const endpoint of found) if (!isOtherRoute(endpoint, exchange)) matched.get(endpoint)?.push(exchange);
  }
  return matched;
}

/** A regular expression for the endpoint's paths. */
export function toPathPattern(endpoint: Endpoint, config: ProjectConfig): string {
  return `^(?:${listPaths(endpoint, config)
    .map((segments) => segments.map((segment) => `/${toPattern(segment)}`).join(""))
    .join("|")})/?$`;
}

/** A proxy may add the prefix, so the tests may or may not send it. */
function listPaths({ path }: Endpoint, config: ProjectConfig): string[][] {
  const own = normalizeContractPath(path);
  const prefix = readPrefix(config);
  return (split(prefix).length === 0 ? [own] : [own, togglePrefix(own, prefix)]).map(split);
}

function readPrefix(config: ProjectConfig): string {
  return config.section("api", apiConfigSchema).prefix ?? "";
}

/** `/members/me` fits `/members/{id}`, but the framework says that it has a route of its own. */
function isOtherRoute({ path }: Endpoint, { route }: Exchange): boolean {
  return route !== null && /\/[a-z][a-z_-]*$/i.test(route) && /\/\{\}\/?$/.test(normalizeContractPath(path));
}

function createBranch(): Branch {
  return { literals: new Map(), parameters: new Map(), endpoints: [] };
}

function grow({ literals, parameters }: Branch, segment: string): Branch {
  const branch = literals.get(segment) ?? parameters.get(segment)?.branch ?? createBranch();
  if (segment.includes("{}")) parameters.set(segment, { pattern: new RegExp(`^${toPattern(segment)}$`), branch });
  else literals.set(segment, branch);
  return branch;
}

function descend(branch: Branch, [segment, ...rest]: string[]): Endpoint[] {
  if (segment === undefined) return branch.endpoints;
  const fitting = [...branch.parameters.values()].filter(({ pattern }) => pattern.test(segment));
  for (const next of [branch.literals.get(segment), ...fitting.map((one) => one.branch)]) {
    const found = next === undefined ? [] : descend(next, rest);
    if (found.length > 0) return found;
  }
  return [];
}

function toPattern(segment: string): string {
  return segment
    .split("{}")
    .map((text) => text.replaceAll(/[.*+?^$()[\]{}|\\]/g, "\\$&"))
    .join("[^/]+");
}

function split(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "");
}

function decode(segment: string): string {
  try {
    return decodeURI(segment);
  } catch {
    return segment;
  }
}
