import type { Endpoint } from "@gatewright/artifacts";
import type { SpecNode } from "@gatewright/routes/internal";
import { apiConfigSchema, indexPaths, loadSpec, type PathEntry, shapePath } from "@gatewright/routes/internal";
import type { CheckInput } from "../check.js";
import { nameEndpoint } from "../endpoint-fields.js";
import type { Point } from "../point.js";
import { checkRequest } from "./check-request.js";
import { checkResponse } from "./check-response.js";
import { leaveUnchecked, mismatch, pass } from "./points.js";

export function checkOpenApi({ root, config, endpoints }: Pick<CheckInput, "root" | "config" | "endpoints">): Point[] {
  const { openapi, prefix = "" } = config.section("api", apiConfigSchema);
  if (openapi === undefined || endpoints.length === 0) return [];
  const spec = loadSpec(root, openapi);
  const paths = indexPaths(spec, prefix);
  return endpoints.flatMap((endpoint) => checkEndpoint(endpoint, paths, spec));
}

function checkEndpoint(endpoint: Endpoint, paths: Map<string, PathEntry>, spec: SpecNode): Point[] {
  const label = nameEndpoint(endpoint);
  const entry = paths.get(shapePath(endpoint.path));
  const operation = entry?.operations.get(endpoint.method);

  if (operation === undefined) {
    const gap = entry?.gap ?? spec.get("paths").resolve().gap;
    if (gap !== null) return [leaveUnchecked(label, gap)];
    const others = [...(entry?.operations.values() ?? [])].map(({ name }) => name);
    const found = others.length > 0 ? `only ${others.join(", ")}` : "no such path";
    return [mismatch(label, "an operation", found, entry?.node ?? spec.get("paths"))];
  }
  if (operation.node.gap !== null) return [leaveUnchecked(label, operation.node.gap)];
  return [
    pass(label, operation.node),
    ...checkRequest(endpoint, operation),
    ...endpoint.responses.flatMap((response) => checkResponse(endpoint, response, operation)),
  ];
}
