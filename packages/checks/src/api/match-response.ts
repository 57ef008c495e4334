import type { EndpointResponse } from "@gatewright/artifacts";
import type { HandlerResponse } from "@gatewright/routes/internal";

export function gives(sent: HandlerResponse, { status, error }: EndpointResponse): boolean {
  return sent.status === status && (error === null || sent.texts.includes(error));
}

/** Also if its status or its code is computed. */
export function couldGive(sent: HandlerResponse, { status, error }: EndpointResponse): boolean {
  if (sent.status === null && status < 400 && sent.isFailure) return false;
  return (sent.status ?? status) === status && (error === null || sent.open || sent.texts.includes(error));
}
