import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type History, inspectProject, withRunSettings } from "@gatewright/agents";
import { parseArtifact } from "@gatewright/artifacts";
import { readText, readTextIfExists } from "@gatewright/artifacts/internal";
import { loadAmendment } from "../amendment/load-amendment.js";
import { findDispatching, listEntries } from "../controller/entries.js";
import { listResults } from "../controller/records.js";
import { findRoute, isUserRoute } from "../controller/routes.js";
import type { RunState } from "../controller/state.js";
import { renderEmptyFacts } from "../files/decisions-and-facts.js";
import { differsFromSpec } from "../files/spec-copies.js";
import { isUnconfirmed } from "../kick-off/find-kick-off.js";
import { type Repository, readRepositories } from "../repositories/read-repositories.js";
import { type Context, loadTestConfig } from "../run/context.js";
import { auditRecords } from "./audit-records.js";
import { loadAccepted, loadPending } from "./load-pending.js";
import { loadTestChanges } from "./load-test-changes.js";
import { haveFixesChangedBehavior, loadWork } from "./load-work.js";

/** Reads the files and git, as far as the run's position needs them. Changes nothing. */
export async function loadState(context: Context, { calls, answers }: History): Promise<RunState> {
  const { paths, host, reportedFailed } = context;
  const entries = context.journal.read();
  const { records, repair } = await auditRecords(context, entries, calls);
  const test = loadTestConfig(context);
  const needed = [paths.progress, paths.facts, join(paths.runFolder, "dispatch"), join(paths.runFolder, "results")];
  const state: RunState = {
    paths,
    host,
    reportedFailed,
    isPrepared: needed.every((path) => existsSync(path)),
    isSpecBlank: records.length === 0 && isBlankSpec(readText(paths.spec)),
    isSpecUnconfirmed: records.length === 0 && isUnconfirmed(paths.root, paths.slug),
    repair,
    records,
    entries,
    calls,
    answers,
    pending: null,
    repositories: [],
    work: [],
    testChanges: [],
    rewrittenTests: [],
    fixesChangedBehavior: false,
    isSpecEdited: false,
    proposal: null,
    testCommand: test.command ?? null,
    testPrepare: test.prepare ?? null,
  };
  const last = records.at(-1);
  if (last?.type === "complete")
    return { ...state, testChanges: listEntries(entries, "landing").at(-1)?.testChanges ?? [] };
  if (repair !== null || !state.isPrepared) return state;

  // A result that has passed its audit is adopted whatever git says now.
  const accepted = last?.type === "dispatch" ? loadAccepted(context, state, last) : null;
  if (accepted !== null) return { ...state, pending: accepted };

  state.repositories = await loadRepositories(context);
  if (last?.type === "dispatch") {
    state.work = await loadWork(context, state, false);
    Object.assign(state, await loadTestChanges(context, state));
    return { ...state, pending: await loadPending(context, state, last) };
  }
  const latest = listResults(records).at(-1);
  if (latest === undefined) return state;

  state.fixesChangedBehavior = await haveFixesChangedBehavior(context, state);
  const route = findRoute(records, state.fixesChangedBehavior);
  state.work = await loadWork(context, state, route === "land");
  Object.assign(state, await loadTestChanges(context, state));
  if (isUserRoute(route)) return { ...state, ...(await loadAmendment(state)) };
  return { ...state, isSpecEdited: differsFromSpec(paths, findDispatching(state.entries, latest.name)?.spec) };
}

/** The same from outside the loop. */
export function inspectState(context: Context, history: History): Promise<RunState> {
  const { place } = context;
  return inspectProject(place.root, () => withRunSettings(place, () => loadState(context, history)));
}

export function loadRepositories(context: Context): Promise<Repository[]> {
  const { paths } = context;
  // Running the tests may leave their reports untracked.
  const { junit, coverage } = loadTestConfig(context);
  const reports = [junit, coverage].flatMap((path) => (path === undefined ? [] : [resolve(paths.root, path)]));
  // The empty facts.md that a run creates is nobody's uncommitted work.
  const isUnused = readTextIfExists(paths.facts) === renderEmptyFacts(paths.slug);
  return readRepositories(paths.root, isUnused ? [...reports, paths.facts] : reports);
}

function isBlankSpec(text: string): boolean {
  const { diagnostics } = parseArtifact(text, { kind: "spec" });
  return diagnostics.some(({ rule }) => rule === "empty-file" || rule === "unfilled-skeleton");
}
