import { loadConfig } from "@gatewright/project";
import { openEngine } from "@gatewright/tables/internal";
import { afterAll } from "vitest";
import { createFolder } from "../../../../../test/support/project.js";
import { checkDatabase } from "../check-database.js";

/** A test file keeps one engine of each kind that is slow to start, and empties it between checks. */
export function shareEngine() {
  const shared = new Map();
  afterAll(() => Promise.all([...shared.values()].map(async (engine) => (await engine).close())));
  return async (dialect, options) => {
    if (dialect === "sqlite") return openEngine(dialect, options);
    const sql = "citext pgcrypto uuid-ossp pg_trgm vector";
    if (!shared.has(dialect)) shared.set(dialect, openEngine(dialect, { ...options, sql }));
    const engine = await shared.get(dialect);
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

/** `check(files, tables, contractText, rest)`, where `rest` is more of the check's input, or a function of it. */
export function createChecker(open = shareEngine()) {
  return async (files, tables, contractText = "", rest = {}) => {
    const notices = [];
    const input = createInput(files, { tables, contractText, onNotice: (notice) => notices.push(notice) });
    const points = await checkDatabase({ ...input, ...(typeof rest === "function" ? rest(input) : rest) }, open);
    return { ...groupPoints(points), notices };
  };
}

/** The input that makes these files the feature's own. */
export function created(...paths) {
  return { since: { commit: null, changes: paths.map((path) => ({ path, change: "created" })) } };
}

export const fields = (points) => points.map(({ field }) => field);
