// Source, OpenAPI and the running app are evidence for the same points, so all must name them alike.
import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { printStatus } from "@gatewright/artifacts/internal";

/** `POST /loans` */
export function nameEndpoint({ method, path }: Pick<Endpoint, "method" | "path">): string {
  return `${method} ${path}`;
}

/** `POST /loans request.days` */
export function nameRequestField(endpoint: Endpoint, field: string): string {
  return `${nameEndpoint(endpoint)} request.${field}`;
}

/** `POST /loans 201`, or `POST /loans 409 tool_on_loan` */
export function nameResponse(endpoint: Endpoint, response: EndpointResponse): string {
  return `${nameEndpoint(endpoint)} ${printStatus(response)}${response.error === null ? "" : ` ${response.error}`}`;
}

/** `POST /loans 201 body.due_on` */
export function nameResponseField(endpoint: Endpoint, response: EndpointResponse, field: string): string {
  return `${nameResponse(endpoint, response)} body.${field}`;
}
