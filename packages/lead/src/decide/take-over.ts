import { readVerifyFile, type VerifyFile } from "../load/verify-file.js";
import type { Workspace } from "../load/workspace.js";
import { sortLayers } from "../model/layers.js";
import type { LeadState } from "../model/lead-state.js";
import { keyOf, NOWHERE } from "../model/observation.js";
import type { StepReport } from "../model/step-report.js";
import { MISSED_TWICE, parseRow } from "../model/wording.js";
import { openIdRegister } from "./ids.js";
import { FIX_ROUNDS, UNKNOWN_WAVE } from "./position.js";
import { listWaiting } from "./waiting.js";

/** If `03-verify.md` is not the one that our journal knows, someone else has gone further, and the file wins. */
export function adoptVerifyFile(workspace: Workspace): void {
  const file = readVerifyFile(workspace);
  const { state } = workspace;
  if (file === null || (state.last !== null && summarize(state.last.report) === summarize(file))) return;

  const turn = (state.last?.turn ?? 0) + 1;
  const report = toReport(file, workspace.folder.name);
  const register = openIdRegister(state, []);
  const sightings: LeadState["sightings"] = {};
  for (const row of [...report.mismatches, ...report.needsHuman, ...report.unchecked])
    register.adopt(row.id, keyOf(row));
  for (const row of report.mismatches) sightings[keyOf(row)] = { repeat: row.repeat, turn };
  for (const row of report.needsHuman.filter(({ description }) => description.endsWith(MISSED_TWICE))) {
    sightings[keyOf(row)] = { repeat: FIX_ROUNDS, turn };
  }

  const unknown = { tree: null, memory: null };
  const isClosed = file.kind === "close" && file.verdict === "pass";
  const layers = sortLayers([...file.layersToFix, ...file.taskLayers]);
  const fixPass = file.kind === "scope" ? { kind: "fix pass", layers, backlog: [] } : state.fixPass;
  workspace.state = {
    ...state,
    ...register.save(),
    sightings,
    lapsed: report.mismatches.map(({ layer, field, expected }) => ({ layer, field, expected })),
    waiting: listWaiting(report),
    passStart: isClosed || file.kind === "scope" ? null : state.passStart,
    fixPass: isClosed ? null : fixPass,
    last: { report, turn, roundLimit: FIX_ROUNDS, before: unknown, after: unknown, exceptions: {} },
  };
}

function summarize({ kind, round, verdict, mismatches, needsHuman }: VerifyFile | StepReport): string {
  return JSON.stringify([
    kind,
    round,
    verdict,
    mismatches.map(({ id, repeat }) => [id, repeat]),
    needsHuman.map(({ id }) => id),
  ]);
}

function toReport({ taskLayers: _layers, ...file }: VerifyFile, feature: string): StepReport {
  const nothing = { fixTasks: [], routedRequests: [], passed: [], acceptedGaps: [], notices: [], tests: null };
  return {
    ...file,
    ...nothing,
    feature,
    wave: UNKNOWN_WAVE,
    totalWaves: UNKNOWN_WAVE,
    mismatches: file.mismatches.map((row) => ({ ...row, ...NOWHERE })),
    needsHuman: file.needsHuman.map((row) => ({ ...row, ...parseRow(row.description), ...NOWHERE })),
    dryRun: false,
  };
}
