import type { HandlerResponse } from "./route.js";

/** For a body that may hold one of several codes: beside several client errors, none is known to go with any. */
export function unpair(statuses: HandlerResponse["status"][]): Partial<HandlerResponse> {
  const refusals = statuses.filter((status) => status !== null && status >= 400 && status < 500);
  return refusals.length > 1 ? { texts: [], open: true } : {};
}
