import type { FieldShape } from "@gatewright/project";
import type { HandlerResponse } from "./route.js";

/** In place of a schema whose verdict changes nothing, and so proves nothing of a request. */
export const UNENFORCED: FieldShape = { gap: "the handler is not seen to refuse a request that fails its schema" };

/** These say that something else is wrong than the request's fields. */
const OTHER_REFUSALS = [401, 403, 404, 409];

/** Whether one of these may be what an invalid request gets. */
export function mayRefuse(responses: Pick<HandlerResponse, "status">[]): boolean {
  return responses.some(({ status }) => status === null || (status >= 400 && !OTHER_REFUSALS.includes(status)));
}
