// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { DOCUMENT_SCHEMAS } from "./documents.js";
export { reportOnSpec } from "./report/report-on-spec.js";
