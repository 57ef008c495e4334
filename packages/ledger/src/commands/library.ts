// What the commands load when they run.
export { CATEGORIES, CHOICE_LABELS, CHOICES, CONSTRAINT_STATUSES } from "@gatewright/artifacts/internal";
export { findFeatureFolder } from "@gatewright/artifacts/node";
export * from "../index.js";
export { matchValue, readPipedRows, toAddition } from "../piped-rows.js";
