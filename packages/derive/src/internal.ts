// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export { readIntent } from "./choices/phrases.js";
export { deriveConfigSchema } from "./config/derive-config.js";
export { trackerConfigSchema } from "./config/tracker-config.js";
export { factValuesSchema } from "./facts/fact-values.js";
export { pipelineSchema, type Question } from "./pipeline/pipeline.js";
export { classifyFiles } from "./repo/classify-files.js";
export { findBase, readDiff } from "./repo/read-diff.js";
export { declineWriteBack } from "./save/save-pipeline.js";
export { attachFile, postComment, postEpicComment } from "./trackers/post-comment.js";
export { type Epic, epicSchema } from "./trackers/tracker.js";
export { type AgentName, AREAS, type Area, GATES, type Gate, type Implementer } from "./vocabulary.js";
