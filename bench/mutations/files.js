export const UP = "migrations/002_loans.up.sql";
export const DOWN = "migrations/002_loans.down.sql";
export const TOOLS_UP = "migrations/001_tools.up.sql";
export const TOOLS_DOWN = "migrations/001_tools.down.sql";
export const APP = "src/app.js";
export const ROUTES = "src/loans/routes.js";
export const STORE = "src/loans/store.js";
export const VALIDATE = "src/loans/validate.js";
export const CLIENT = "web/api.js";
export const TESTS = "test/loans.test.js";

/** Turns rows of `[name, text, replacement, ...furtherEdits]` into changes. A null replacement deletes the file. */
export function inFile(file, rows) {
  return rows.map(([name, from, to, ...others]) => ({ name, edits: [[file, from, to], ...others] }));
}
