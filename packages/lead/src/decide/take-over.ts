import { sortLayers } from "@gatewright/project";
import type { VerifyFile } from "../load/verify-file.js";
import type { LeadState } from "../model/lead-state.js";
import { keyOf, NOWHERE } from "../model/observation.js";
import { isForeignRow, MISSED_TWICE, readHumanRow } from "../model/row-formats.js";
import { MIN_ROWS_SHOWN, type StepReport } from "../model/step-report.js";
import { openIdRegister } from "./ids.js";
import { FIX_ROUNDS, UNKNOWN_WAVE } from "./position.js";
import { listWaiting } from "./waiting.js";

const UNKNOWN = { ...NOWHERE, rule: null, args: {} };
/** Code looks for these each time, and says nothing of one that is mended. */
const RAISED_ONLY_AS_FAULTS =
  /^(test: |test\.|further failing tests|tests that no longer run|ownership of |listed file )/;

/** If `03-verify.md` is not the one that our journal knows, someone else has gone further, and the file wins. */
export function adoptVerifyFile(state: LeadState, file: VerifyFile | null, feature: string): LeadState {
  if (file === null || (state.last !== null && isFileOf(state.last.report, file))) return state;

  const turn = (state.last?.turn ?? 0) + 1;
  const report = toReport(file, feature);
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
  const earlier = [...report.mismatches, ...report.needsHuman.filter((row) => /^X/.test(row.id) && !isForeignRow(row))]
    .filter(({ field }) => !RAISED_ONLY_AS_FAULTS.test(field))
    .map(({ layer, field, expected, found }) => ({ layer, field, expected, found }));
  return {
    ...state,
    ...register.save(),
    sightings,
    lapsed: [...state.lapsed.filter(({ isJudged }) => isJudged), ...earlier],
    waiting: listWaiting(report),
    passStart: isClosed || file.kind === "scope" ? null : state.passStart,
    fixPass: isClosed ? null : fixPass,
    last: { report, turn, roundLimit: FIX_ROUNDS, before: unknown, after: unknown, exceptions: {} },
  };
}

/** A long list is cut in the file. */
function isFileOf(report: StepReport, file: VerifyFile): boolean {
  const summarize = ({ kind, round, verdict, mismatches, needsHuman }: VerifyFile | StepReport): string =>
    JSON.stringify([
      [kind, round, verdict],
      mismatches.slice(0, MIN_ROWS_SHOWN).map(({ id, repeat }) => [id, repeat]),
      needsHuman.slice(0, MIN_ROWS_SHOWN).map(({ id }) => id),
    ]);
  return summarize(report) === summarize(file);
}

function toReport({ taskLayers: _layers, ...file }: VerifyFile, feature: string): StepReport {
  const nothing = {
    fixTasks: [],
    routedRequests: [],
    passed: [],
    criteria: [],
    acceptedGaps: [],
    notices: [],
    tests: null,
  };
  return {
    ...file,
    ...nothing,
    feature,
    commit: null,
    wave: UNKNOWN_WAVE,
    totalWaves: UNKNOWN_WAVE,
    mismatches: file.mismatches.map((row) => ({ ...row, ...UNKNOWN })),
    needsHuman: file.needsHuman.map((row) => ({ ...row, ...readHumanRow(row.description), ...UNKNOWN })),
    dryRun: false,
  };
}
