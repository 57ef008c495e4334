// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { findingsSchema } from "./model/findings.js";
export type { Layer } from "./model/layers.js";
