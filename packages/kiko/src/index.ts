export { type BehaviorOptions, checkBehavior } from "./behavior/check-behavior.js";
export type {
  BehaviorDocument,
  CheckDocument,
  KickOffDocument,
  SetupDocument,
  SpecStanding,
  StatusDocument,
  StepDocument,
} from "./documents.js";
export { type CreateSpecOptions, createSpec, type KickOffOptions, kickOff } from "./kick-off/run-kick-off.js";
export type { RunOptions, SpecOptions } from "./run/context.js";
export { listSpecStandings, readStatus } from "./run/read-status.js";
export { type NextOptions, runSpec, takeNextStep } from "./run/run-spec.js";
export { checkWorkspace } from "./workspace/check-workspace.js";
export type { WorkspaceOptions } from "./workspace/layout.js";
export { setUpWorkspace } from "./workspace/set-up-workspace.js";
