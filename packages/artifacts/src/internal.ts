// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export { identifyEndpoint } from "./design/api/endpoint-title.js";
export { EXAMPLE } from "./design/api/shape-fields.js";
export { printStatus } from "./design/api/status-text.js";
export { printMark } from "./design/marks.js";
export { resolveColumn, resolveDesign, resolveRequestField } from "./design/resolve.js";
export { listStatements } from "./design/statements.js";
export { hidesItem, protectNotes, takeDesign } from "./design/take-design.js";
export { splitSentences } from "./design/text.js";
export { RULES } from "./diagnostic.js";
export { findKindOfPath } from "./document/detect-kind.js";
export { type DispositionRow, editDispositions, readDispositions } from "./document/dispositions.js";
export { type PlainTable, readPlainTables, renderPlainTable } from "./document/plain-tables.js";
export { parseFrontmatter } from "./document/read-document.js";
export { appendSections, cutSections, editSection } from "./document/sections.js";
export { settleStatus } from "./document/settle-status.js";
export { supplementArtifact } from "./document/update.js";
export { formatPath, isEqual } from "./equality.js";
export { FILES, JOURNAL_FOLDER, nameLayerReport } from "./feature-files.js";
export { type Cause, dropCause, readCause } from "./kinds/kairos/causes.js";
export { hasPrefix } from "./kinds/kairos/common.js";
export type { LedgerUpdate } from "./kinds/kairos/ledger-update.js";
export type { PipelineSection } from "./kinds/kairos/pipeline.js";
export { CHOICE_LABELS, countRows, isSevere } from "./kinds/kairos/rated-rows.js";
export { listBlockingIssues, listCriteriaGaps, namesTests } from "./kinds/kairos/reviews.js";
export { isReady, listSliceCriteria, type Slice } from "./kinds/kairos/slices.js";
export type { ProgressRecord } from "./kinds/kiko/progress.js";
export type { SpecItem } from "./kinds/kiko/spec.js";
export type { Block } from "./markdown/blocks.js";
export { splitCells } from "./markdown/cells.js";
export { escapeCell, escapeInline, splitList, wrapCode } from "./markdown/inline.js";
export { findNearest, foldName } from "./markdown/names.js";
export { readSource } from "./markdown/source.js";
export { Clash, mergeData } from "./merge.js";
export { packBase } from "./node/base.js";
export { findCancelSignal, runCancellable, throwIfCancelled } from "./node/cancellation.js";
export { editFile } from "./node/edit-file.js";
export { findFoldersOfRef, nameFeatureFolder, nameReference } from "./node/feature-name.js";
export { type Journal, openJournal } from "./node/journal.js";
export { createIgnoredFolder } from "./node/journal-file.js";
export { displayPath } from "./node/load-artifact.js";
export { acquireLock, findLockHolder, type Lock } from "./node/lock.js";
export { identifyProcess, isRunning, type ProcessIdentity } from "./node/process-identity.js";
export { readText, readTextIfExists } from "./node/read-text.js";
export { isOfOtherSlice, listArchivedRuns, mapOtherCriteria, planSlices, type SlicePlan } from "./node/slice-plan.js";
export { joinSourceId, splitSourceId } from "./source-id.js";
export {
  AGENTS,
  type AgentName,
  AREAS,
  type Area,
  CATEGORIES,
  type Category,
  CHOICES,
  type Choice,
  CONSTRAINT_STATUSES,
  type Disposition,
  DOMAINS,
  EFFORTS,
  IMPLEMENTERS,
  LAYERS,
  QUESTION_STATUSES,
  SIZES,
} from "./vocabulary.js";
