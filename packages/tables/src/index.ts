export { type ListTablesOptions, listTables } from "./list-tables.js";
export type { TablesReport } from "./tables-report.js";
