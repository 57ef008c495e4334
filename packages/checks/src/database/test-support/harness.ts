import { loadConfig } from "@gatewright/project";
import { openEngine } from "@gatewright/tables/internal";
import { afterAll } from "vitest";
import { createFolder } from "../../../../../test/support/project.js";
import { checkDatabase } from "../check-database.js";

/** Starting PostgreSQL takes seconds, so a test file keeps one engine and empties it between checks. */
export function shareEngine() {
  let shared = null;
  afterAll(async () => (await shared)?.close());
  return async (dialect, sql) => {
    if (dialect === "sqlite") return openEngine(dialect, sql);
    shared ??= openEngine(dialect, "citext pgcrypto uuid-ossp pg_trgm vector");
    const engine = await shared;
    return { ...engine, close: engine.reset };
  };
}

export function createInput(files, design) {
  const root = createFolder(files);
  const empty = { endpoints: [], tables: [], contractText: "", journalFolder: null, onProgress() {} };
  return { root, config: loadConfig(root), ...empty, ...design };
}

/** Each column is `[name, type, constraints, fk]`. */
export function table(name, columns, rest = {}) {
  const toColumn = ([name, type, constraints = "", fk = ""]) => ({ name, type, constraints, fk });
  return { name, unchanged: false, columns: columns.map(toColumn), indexes: [], notes: "", ...rest };
}

export function groupPoints(points) {
  const only = (wanted) => points.filter(({ outcome }) => outcome === wanted);
  return { points, passed: only("passed"), mismatches: only("mismatch"), unchecked: only("unchecked") };
}

export function createChecker() {
  const open = shareEngine();
  return async (files, tables, contractText = "") =>
    groupPoints(await checkDatabase(createInput(files, { tables, contractText }), open));
}
