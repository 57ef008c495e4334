// For the other packages of this workspace. Users get `index.ts`, and these names change freely.
export { ledgerChangeSchema } from "./changes.js";
export { listOpenQuestions, loadTable } from "./ledger.js";
export { readMustNote } from "./must-note.js";
