// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export type { FeatureRun } from "./entry/inspect-feature-run.js";
export { inspectFeatureRun } from "./entry/inspect-feature-run.js";
export { reportOnFeature } from "./report/report-on-feature.js";
