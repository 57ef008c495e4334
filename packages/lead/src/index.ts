export type { Mismatch, Passed, Point, Unchecked } from "@gatewright/checks";
export type { CheckReport, DraftReport, PublishReport } from "@gatewright/contracts";
export {
  type CheckOptions,
  checkContracts,
  type DraftOptions,
  draftContracts,
  formatJunit,
} from "@gatewright/contracts";
export type { Ownership } from "@gatewright/project";
export type { Findings } from "./model/findings.js";
export type { RedRun } from "./model/lead-state.js";
export type { FeatureOptions, PlanOptions, StepOptions } from "./model/options.js";
export type { PlanReport } from "./model/plan-report.js";
export type { StepReport } from "./model/step-report.js";
export { closeFeature } from "./steps/close.js";
export { applyPlanGate, type GateResult, loadOwnership } from "./steps/gate.js";
export { planFeature } from "./steps/plan.js";
export { type PublishOptions, publishFeature } from "./steps/publish.js";
export { type RedOptions, runRedTests } from "./steps/red.js";
export { type DispatchOptions, runDispatch } from "./steps/run-dispatch.js";
export { scopeFeature } from "./steps/scope.js";
export { verifyFeature } from "./steps/verify.js";
