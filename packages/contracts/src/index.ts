export { type CheckOptions, checkContracts } from "./check/check-contracts.js";
export { type CheckReport, type CheckTarget, checkReportSchema } from "./check/check-report.js";
export { describeMismatch, formatJunit, formatPlace, summarise } from "./check/format-report.js";
export { findMissingProof } from "./check/missing-proof.js";
export { applyInstruction, CONTRACT_SAID } from "./feature/apply-instruction.js";
export { readArchitectureText } from "./feature/architecture-text.js";
export { compareWithArchitecture } from "./feature/consistency.js";
export { carryConstraints, findCoverageTarget, listManualCriteria, readCoverageTarget } from "./feature/constraints.js";
export {
  type Design,
  describeExtent,
  isAbout,
  isBuilt,
  isError,
  listRemovedNames,
  mentions,
} from "./feature/design.js";
export {
  describeDivergence,
  describeResolution,
  isDivergence,
  nameDivergence,
  OUTCOMES,
  type PlanRisk,
  proposeResolution,
} from "./feature/divergence-rows.js";
export type { Divergence } from "./feature/divergences.js";
export { ABSENT } from "./feature/divergences.js";
export type { Architecture, Contracts, ContractsDraft } from "./feature/documents.js";
export { testsWhatIsRemoved } from "./feature/removed-subjects.js";
export {
  CARRIED_GROUPS,
  describeCase,
  followDesign,
  GROUPS,
  listEdges,
  listErrorRules,
  listRules,
  type Rule,
  type RuleGroup,
  type Rules,
} from "./feature/rules.js";
export {
  findOrigin,
  isCriterionCase,
  isStale,
  listCases,
  listEndpointCases,
  type PlannedCase,
} from "./feature/test-cases.js";
export { describeTitleRule, readCasePrefix, TITLE_RULE_MARK } from "./feature/title-rule.js";
export { createPublisher } from "./living/apply-change.js";
export { markAgainst, readLivingContracts } from "./living/compare-with-contracts.js";
export { contractsConfigSchema, listContractFiles, locateContracts } from "./living/contract-files.js";
export { type DraftOptions, draftContracts } from "./living/draft-contracts.js";
export {
  type DraftReport,
  draftReportSchema,
  type PublishReport,
  publishReportSchema,
} from "./living/living-reports.js";
export { mapDesign } from "./living/merge-designs.js";
export { addPublication, listPublications } from "./living/published.js";
export type { Unwritten } from "./living/splice-design.js";
export { mergeIntoParts, readParts, saveParts } from "./living/write-contracts.js";
