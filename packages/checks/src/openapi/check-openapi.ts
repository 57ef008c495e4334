import type { Endpoint } from "@gatewright/artifacts";
import type { SpecNode } from "@gatewright/routes/internal";
import {
  apiConfigSchema,
  indexPaths,
  loadSpec,
  type PathEntry,
  readRequest,
  shapePath,
  togglePrefix,
} from "@gatewright/routes/internal";
import type { CheckInput } from "../check.js";
import { aboutRoute } from "../endpoint-subjects.js";
import { judgeRequest } from "../fields/judge-request.js";
import { createPoint, declared, type Point } from "../point.js";
import { checkResponse } from "./check-response.js";
import { notStated, STATED, statedOtherwise, witnessAt } from "./results.js";

export async function checkOpenApi({
  root,
  config,
  endpoints,
}: Pick<CheckInput, "root" | "config" | "endpoints">): Promise<Point[]> {
  const { openapi, prefix = "" } = config.section("api", apiConfigSchema);
  if (openapi === undefined || endpoints.length === 0) return [];
  const spec = await loadSpec(root, openapi);
  const paths = indexPaths(spec);
  return endpoints.flatMap((endpoint) =>
    checkEndpoint(
      endpoint,
      paths.get(shapePath(endpoint.path)) ?? paths.get(shapePath(togglePrefix(endpoint.path, prefix))),
      spec,
    ),
  );
}

function checkEndpoint(endpoint: Endpoint, entry: PathEntry | undefined, spec: SpecNode): Point[] {
  const subject = aboutRoute(endpoint);
  const operation = entry?.operations.get(endpoint.method);

  if (operation === undefined) {
    const gap = entry?.gap ?? spec.get("paths").resolve().gap;
    if (gap !== null) return [createPoint(subject, notStated(gap))];
    const others = [...(entry?.operations.values() ?? [])].map(({ name }) => name);
    const found = others.length > 0 ? `only ${others.join(", ")}` : "no such path";
    return [
      createPoint(
        subject,
        statedOtherwise("an operation", found, { expected: "route", found: others.length > 0 ? { others } : null }),
        declared((entry?.node ?? spec.get("paths")).place),
      ),
    ];
  }
  if (operation.node.gap !== null) return [createPoint(subject, notStated(operation.node.gap))];
  return [
    createPoint(subject, STATED, declared(operation.node.place)),
    ...judgeRequest(endpoint, readRequest(operation), operation.name, witnessAt(operation.node)),
    ...endpoint.responses.flatMap((response) => checkResponse(endpoint, response, operation)),
  ];
}
