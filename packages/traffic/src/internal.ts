// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export type { Alteration } from "./record/raw-line.js";
export type { Recording } from "./record/read-recording.js";
export { type RecordingOptions, runRecorded } from "./record/run-recorded.js";
export { describeValues } from "./shapes.js";
export { maskToken } from "./tokens.js";
