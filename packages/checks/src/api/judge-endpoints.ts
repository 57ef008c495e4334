import type { Endpoint } from "@gatewright/artifacts";
import type { FoundRoutes } from "@gatewright/routes/internal";
import { formatPlace } from "@gatewright/routes/internal";
import { nameEndpoint, nameRequestField, nameResponse, nameResponseField } from "../endpoint-fields.js";
import type { Point } from "../point.js";
import { Verdicts } from "../verdicts.js";
import { judgeResponses } from "./judge-responses.js";
import { describeSignature } from "./resemblance.js";
import { RouteTable } from "./route-table.js";

const verdicts = new Verdicts("backend");

/** One point for everything that the endpoints promise. `prefix` is one that the source does not show. */
export function judgeEndpoints(endpoints: Endpoint[], found: FoundRoutes, prefix = ""): Point[] {
  const table = new RouteTable(found, endpoints, prefix);
  return endpoints.flatMap((endpoint) => {
    const field = nameEndpoint(endpoint);
    const match = table.match(endpoint);
    const requestFields = endpoint.request.map(({ name }) => nameRequestField(endpoint, name));
    if (match.kind === "served") {
      return [
        verdicts.pass(field, `${describeSignature(match.route)} is registered`, match.route.place),
        ...requestFields.map((name) =>
          verdicts.leave(name, "source does not show how a request is validated; set api.start or api.openapi"),
        ),
        ...judgeResponses(endpoint, match.handler, match.route.place),
      ];
    }
    const responseFields = endpoint.responses.flatMap((response) => [
      nameResponse(endpoint, response),
      ...response.fields.map(({ name }) => nameResponseField(endpoint, response, name)),
    ]);
    const details = [...requestFields, ...responseFields];
    if (match.kind === "unknown") {
      const reason = match.place === null ? match.reason : `${formatPlace(match.place)}: ${match.reason}`;
      return [field, ...details].map((name) => verdicts.leave(name, reason));
    }
    return [
      verdicts.fail(field, `a route for ${field}`, match.found, match.place),
      ...details.map((name) => verdicts.leave(name, "no request reaches a handler for this endpoint")),
    ];
  });
}
