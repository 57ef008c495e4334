export { withEngineAhead } from "@gatewright/tables/internal";
export { findColumnConflict, findFieldConflict, findNarrowing } from "./describe/compare-promises.js";
export { listUncheckable } from "./design/statements.js";
export { nameEndpoint, nameRequestField, nameResponse, nameResponseField } from "./endpoint-fields.js";
export {
  type Args,
  CHECKED_LAYERS,
  type CheckedLayer,
  describeNotice,
  type EvidenceKind,
  type Mismatch,
  mismatchSchema,
  type Notice,
  type Passed,
  type Point,
  passedSchema,
  type Unchecked,
  uncheckedSchema,
} from "./point.js";
export { runChecks } from "./run-checks.js";
export {
  type DrawnResponse,
  listDrawnResponses,
  noticeUnlistedStatuses,
  selectExchanges,
} from "./traffic/list-responses.js";
