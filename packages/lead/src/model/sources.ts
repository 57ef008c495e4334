/** Where a promise was made. */
export const SOURCES = {
  test: "TEST CONTRACT",
  backend: "API CONTRACT",
  frontend: "API CONTRACT",
  database: "DATABASE CONTRACT",
  pattern: "PATTERN CONTRACT",
  ownership: "Files by Layer",
  report: "layer report",
  ledger: "ledger",
  findings: "findings",
} as const;
