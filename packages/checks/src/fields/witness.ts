import type { EvidenceKind, Place } from "../point.js";

/** Who says what the fields are. */
export interface Witness {
  /** Fits into "stated in …", such as `the OpenAPI document`. */
  name: string;
  kind: EvidenceKind;
  /** For a shape that has no place of its own. */
  place: Place | undefined;
  /** Middleware that may change a body between the shape and the client. */
  rewriter?: string;
  /** Nothing but the shape refuses a request, so a rule that a whole shape lacks is not enforced. */
  isOnlyValidator?(): boolean;
}
