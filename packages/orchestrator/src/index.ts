export type { RunDocument } from "./documents.js";
export { type BuildOptions, buildFeature } from "./entry/build-feature.js";
export { type RunOptions, runPipeline } from "./entry/run-pipeline.js";
