// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export { recordSoloCheck } from "./load/solo-check.js";
export { findingsSchema } from "./model/findings.js";
export { passedRowSchema } from "./model/step-report.js";
export { nameConstraint } from "./observe/constraints.js";
export { inspectLastStep } from "./steps/inspect.js";
