import type { Layer } from "./vocabulary.js";

/** The files of a KAIROS feature, relative to its folder. */
export const FILES = {
  context: "00-context.md",
  impact: "00b-impact.md",
  triage: "00c-bug-triage.md",
  interview: "00d-interview.md",
  requirements: "01-requirements.md",
  architecture: "02-architecture.md",
  contracts: "03-contracts.md",
  plan: "03-implementation-plan.md",
  verify: "03-verify.md",
  implementation: "03-implementation.md",
  codeReview: "04-review.md",
  securityReview: "04b-security-review.md",
  testVerification: "05-test-verification.md",
  qaPlan: "05b-qa-plan.md",
  deploymentPlan: "06-deployment-plan.md",
  documentation: "06b-documentation.md",
  constraints: "ledger/constraints.md",
  decisions: "ledger/decisions.md",
  questions: "ledger/open-questions.md",
  loops: "ledger/loops.md",
  run: "ledger/run.md",
  tracking: "_tracking.md",
  usage: "_usage.md",
  issues: "_issues.md",
  findings: "_findings.md",
  qaFile: "_qa-file.md",
  qaComment: "_qa-comment.md",
} as const;

/** Our own folder inside a feature's, for the journal and the logs. */
export const JOURNAL_FOLDER = ".gatewright";

export function nameLayerReport(layer: Layer): string {
  return `03-layer-${layer}.md`;
}
