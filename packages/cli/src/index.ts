export { type InitOptions, type InitResult, initProject, initResultSchema } from "./init/init-project.js";
export { createFeature, type NewFeature, type NewFeatureOptions, newFeatureSchema } from "./new/create-feature.js";
export { type ImportOptions, importFeature } from "./new/import/import-feature.js";
export { readProjectStatus, type StatusOptions } from "./status/read-project-status.js";
export { type FeatureStanding, type ProjectStatus, projectStatusSchema, type Standing } from "./status/standing.js";
