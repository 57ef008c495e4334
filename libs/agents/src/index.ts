export { ACP_COMMANDS, AGENT_NAMES, type AgentName } from "./adapters/adapters.js";
export type { Access, Call, CallRecord } from "./calls/call.js";
export {
  formatCost,
  formatDuration,
  formatUsage,
  totalCalls,
  type Usage,
  type UsageTotals,
  usageTotalsSchema,
} from "./calls/usage.js";
export { type AgentConfig, agentConfigSchema } from "./config/agent-config.js";
export { type Limits, limitsConfigSchema } from "./config/limits-config.js";
export type { History } from "./loop/history.js";
export { inspectProject, inspectRun, type RunView } from "./loop/inspect-run.js";
export type { ReachedLimit } from "./loop/limits.js";
export { type RunControls, type RunPlace, withRunSettings } from "./loop/run.js";
export { type LoopOptions, runLoop } from "./loop/run-loop.js";
export type { LoopResult, Step } from "./loop/step.js";
export { describeDiff } from "./questions/describe-diff.js";
export {
  type Answer,
  createQuestionDocument,
  type Question,
  type QuestionDocument,
  type QuestionOption,
  questionDocumentSchema,
  type Reply,
} from "./questions/question.js";
