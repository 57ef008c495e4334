/** How the lead signs the files and the ledger rows that it writes. */
export const LEAD = "implementer-lead";
export const GENERATOR = "gatewright";
