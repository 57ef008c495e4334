export { nameEndpoint, nameRequestField, nameResponse, nameResponseField } from "./endpoint-fields.js";
export {
  CHECKED_LAYERS,
  type CheckedLayer,
  type Mismatch,
  mismatchSchema,
  type Passed,
  type Point,
  passedSchema,
  type Unchecked,
  uncheckedSchema,
} from "./point.js";
export { runChecks } from "./run-checks.js";
