// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export { applyAgentUpdates, listWithdrawnProposals } from "./apply-updates.js";
export { ledgerChangeSchema } from "./changes.js";
export { isQuestionRow } from "./disposition-rows.js";
export { listDeferredRisks, listOpenQuestions, loadTable } from "./ledger.js";
export { isPersonsConstraint, readMustNote } from "./must-note.js";
