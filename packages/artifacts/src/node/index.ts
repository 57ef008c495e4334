export { type FeatureFolder, findFeatureFolder, findProjectRoot, listFeatureFolders } from "./feature-folder.js";
export { editArtifact, loadArtifact, loadData } from "./load-artifact.js";
export { withLock } from "./lock.js";
export { type ValidateOptions, type Validation, validatePaths } from "./validate-paths.js";
export { writeFileAtomically } from "./write-atomically.js";
