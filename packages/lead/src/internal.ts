// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export { contractsConfigSchema, listContractFiles } from "./living/contract-files.js";
export { findingsSchema } from "./model/findings.js";
export type { Layer } from "./model/layers.js";
export { criterionRowSchema, passedRowSchema } from "./model/step-report.js";
export { inspectLastStep } from "./steps/inspect.js";
export { listCitingTests } from "./tests/citing-tests.js";
export { type DeclaredTest, listDeclaredTests } from "./tests/declared-tests.js";
export { runTests, type TestRun } from "./tests/run-tests.js";
export { loadTraffic, saveTraffic } from "./tests/saved-traffic.js";
export { wholeSuite } from "./tests/selection.js";
export { compareDeclaredTests, type SilencedTest } from "./tests/silenced-tests.js";
export { isRunnerConfig } from "./tests/test-files.js";
