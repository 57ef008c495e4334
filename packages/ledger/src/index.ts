export { type Application, type ApplyOptions, applyLedgerUpdates } from "./apply-updates.js";
export { changeLedger, type WriteOptions } from "./change-ledger.js";
export type { ChangeResult, LedgerChange } from "./changes.js";
export { type Disposal, type DisposeOptions, disposeRow } from "./dispose.js";
export { type Ledger, loadLedger } from "./ledger.js";
export { listRows, type RowFilter } from "./list-rows.js";
export { migrateLedger } from "./migrate.js";
