import type { Endpoint } from "@gatewright/artifacts";
import type { FoundRoutes } from "@gatewright/routes/internal";
import { formatPlace } from "@gatewright/routes/internal";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../endpoint-subjects.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";
import { judgeResponses } from "./judge-responses.js";
import { describeSignature } from "./resemblance.js";
import { RouteTable } from "./route-table.js";

/** One point for everything that the endpoints promise. `prefix` is one that the source does not show. */
export function judgeEndpoints(endpoints: Endpoint[], found: FoundRoutes, prefix = ""): Point[] {
  const table = new RouteTable(found, endpoints, prefix);
  return endpoints.flatMap((endpoint) => {
    const subject = aboutRoute(endpoint);
    const match = table.match(endpoint);
    const requestFields = endpoint.request.map(({ name }) => aboutRequestField(endpoint, name));
    if (match.kind === "served") {
      return [
        createPoint(subject, passed(`${describeSignature(match.route)} is registered`), inferred(match.route.place)),
        ...requestFields.map((detail) =>
          createPoint(
            detail,
            unchecked("source does not show how a request is validated; set api.start or api.openapi"),
          ),
        ),
        ...judgeResponses(endpoint, match.handler, match.route.place),
      ];
    }
    const responseFields = endpoint.responses.flatMap((response) => [
      aboutResponse(endpoint, response),
      ...response.fields.map(({ name }) => aboutResponseField(endpoint, response, name)),
    ]);
    const details = [...requestFields, ...responseFields];
    if (match.kind === "unknown") {
      const reason = match.place === null ? match.reason : `${formatPlace(match.place)}: ${match.reason}`;
      return [subject, ...details].map((detail) => createPoint(detail, unchecked(reason)));
    }
    return [
      createPoint(
        subject,
        mismatch(`a route for ${subject.field}`, match.found, { expected: "route", found: match.instead }),
        inferred(match.place),
      ),
      ...details.map((detail) => createPoint(detail, unchecked("no request reaches a handler for this endpoint"))),
    ];
  });
}
