// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { findingsSchema } from "./findings/findings.js";
export type { Layer } from "./layers.js";
