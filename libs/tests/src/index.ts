export { loadImportGraph } from "@gatewright/syntax";
export { type Attribution, type AttributionInput, attributeFailure } from "./attribute.js";
export { listBatches } from "./batches.js";
export { isBrokenFile } from "./broken-files.js";
export { type Citable, findCitations, listCommentedTests } from "./citations.js";
export { listCitingTests } from "./citing-tests.js";
export { listCommittedTests } from "./committed-tests.js";
export { type ConfinedRun, findGaps, type Gaps } from "./confined-run.js";
export { type DeclaredTest, listDeclaredTests } from "./declared-tests.js";
export { listSenders, nameSender, type Sender } from "./drawn-by.js";
export { createResultFinder, type ResultFinder } from "./find-results.js";
export { watchGeneratedFiles } from "./generated-files.js";
export { describeHollowFile, listHollowFiles } from "./hollow-files.js";
export { judgeRun, type RunVerdict } from "./judge-run.js";
export { describeLeftOutTests, type TestChanges } from "./left-out-tests.js";
export { listLostMoves } from "./moved-tests.js";
export {
  type CriterionRow,
  criterionRowSchema,
  type FailedTest,
  failedTestSchema,
  type KnownTest,
  type TestMemory,
  type TestSummary,
  testMemorySchema,
  testSummarySchema,
} from "./records.js";
export type { TestResult } from "./reports/junit.js";
export { runSuite, type SuiteRequest } from "./run-suite.js";
export { runTests, type TestFault, type TestRun } from "./run-tests.js";
export { loadTraffic, saveTraffic } from "./saved-traffic.js";
export { selectFiles, wholeSuite } from "./selection.js";
export type { SilencedTest } from "./silenced-tests.js";
export {
  compareDeclaredTests,
  describeRewrittenTests,
  findNewlySkippedTests,
  findSilencedFailures,
  trackFailures,
} from "./silenced-tests.js";
export { classifySharedFile, isRunnerConfig, isTestFile, mayChooseTests } from "./test-files.js";
export { rememberRun, summarizeRun } from "./test-memory.js";
export { createTitleMatcher } from "./titles.js";
export {
  findMisreadTests,
  findUnseenTests,
  findVanishedTests,
  listRunningTitles,
  MISREAD,
} from "./vanished-tests.js";
export { describeConfinedFailure, showsDenial, type TestCopy, withTestCopy } from "./with-test-copy.js";
