// Source, OpenAPI and the running app are evidence for the same points, so all take their subjects from here.
import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import { nameEndpoint, nameRequestField, nameResponse, nameResponseField } from "./endpoint-fields.js";
import type { Args, Subject } from "./point.js";

/** The server has the endpoint. */
export function aboutRoute(endpoint: Endpoint): Subject {
  return { layer: "backend", rule: "route", field: nameEndpoint(endpoint), args: identify(endpoint) };
}

export function aboutRequestField(endpoint: Endpoint, name: string): Subject {
  const args = { ...identify(endpoint), name };
  return { layer: "backend", rule: "request-field", field: nameRequestField(endpoint, name), args };
}

export function aboutResponse(endpoint: Endpoint, response: EndpointResponse): Subject {
  const args = { ...identify(endpoint), status: response.status, error: response.error };
  return { layer: "backend", rule: "response", field: nameResponse(endpoint, response), args };
}

export function aboutResponseField(endpoint: Endpoint, response: EndpointResponse, name: string): Subject {
  const args = { ...aboutResponse(endpoint, response).args, name };
  return { layer: "backend", rule: "response-field", field: nameResponseField(endpoint, response, name), args };
}

/** The client calls the endpoint. */
export function aboutCall(endpoint: Endpoint): Subject {
  return { ...aboutRoute(endpoint), layer: "frontend", rule: "call" };
}

/** The client sends the field. */
export function aboutCallField(endpoint: Endpoint, name: string): Subject {
  return { ...aboutRequestField(endpoint, name), layer: "frontend", rule: "call-field" };
}

/** The client handles the error. */
export function aboutCallError(endpoint: Endpoint, response: EndpointResponse): Subject {
  return { ...aboutResponse(endpoint, response), layer: "frontend", rule: "call-error" };
}

function identify({ method, path }: Endpoint): Args {
  return { method, path };
}
