import type { Endpoint } from "@gatewright/artifacts";
import type { FoundRoutes, Handler } from "@gatewright/routes/internal";
import { formatPlace } from "@gatewright/routes/internal";
import { aboutRequestField, aboutResponse, aboutResponseField, aboutRoute } from "../endpoint-subjects.js";
import { judgeRequest } from "../fields/judge-request.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";
import { judgeResponses } from "./judge-responses.js";
import { describeSignature } from "./resemblance.js";
import { RouteTable } from "./route-table.js";

const UNDECLARED = "no schema for the request is attached to the route; a test or api.start can prove it";

/** One point for everything that the endpoints promise. `prefix` is one that the source does not show. */
export function judgeEndpoints(endpoints: Endpoint[], found: FoundRoutes, prefix = ""): Point[] {
  const table = new RouteTable(found, endpoints, prefix);
  return endpoints.flatMap((endpoint) => {
    const subject = aboutRoute(endpoint);
    const match = table.match(endpoint);
    const requestFields = endpoint.request.map(({ name }) => aboutRequestField(endpoint, name));
    if (match.kind === "served") {
      const { request, file, responses } = match.handler;
      const { path, place } = match.route;
      const files = [place.file, file ?? place.file, ...responses.map((response) => response.place.file)];
      const fault = match.handler.fault ?? files.map((one) => found.findFault?.(one)).find(Boolean);
      const points = [
        createPoint(subject, passed(`${describeSignature(match.route)} is registered`), inferred(place)),
        ...(request === undefined
          ? requestFields.map((detail) => createPoint(detail, unchecked(UNDECLARED)))
          : judgeRequest(endpoint, request, path, {
              name: "the route's declaration",
              kind: "declared",
              place,
              rewriter: match.handler.rewriter,
              isOnlyValidator: () => !mayValidate(match.handler),
            })),
        ...judgeResponses(endpoint, match.handler, place),
      ];
      if (fault === undefined) return points;
      return points.map((point) =>
        point.outcome === "passed" ? createPoint(point, unchecked(`its code cannot run: ${fault}`)) : point,
      );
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

/** Whether code of its own may refuse a request that the schema lets through. */
function mayValidate({ hidden, responses, middleware }: Handler): boolean {
  const unseen = middleware.flatMap((one) => one.responses ?? []).filter(({ status }) => status === null);
  return hidden !== null || [...responses, ...unseen].some(({ status }) => [null, 400, 422].includes(status));
}
