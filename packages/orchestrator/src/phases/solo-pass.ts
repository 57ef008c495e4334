import { existsSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { classifyFiles, type Implementer } from "@gatewright/derive/internal";
import { isRunnerConfig } from "@gatewright/tests";
import { readArtifact } from "../feature/files.js";
import { listAbsentFiles, listPlannedFiles } from "../feature/work-facts.js";
import { pickSignals } from "../gates/signals.js";
import type { Job, StageResult } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import { rememberTests } from "../verify/test-run.js";
import { listNewProblems, listSome, verifySoloWork } from "../verify/verification.js";
import { ENTRIES, type Point } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";

export interface Pass extends StageResult {
  /** As the implementer reports it. */
  nextWave: number | null;
  /** The implementer gave up, or claims work that is not there. */
  hasFailed: boolean;
  /** What about this pass a person should see. */
  signals: string[];
  /** The points that the lead left unchecked, if the pass built a wave in layers. */
  unchecked?: Point[];
}

export interface SoloWork extends Pick<Job, "material"> {
  key: Key;
  implementer: Implementer | null;
  passKind: string;
  wave?: string;
  /** This wave's number, if more are to come. */
  earlyWave?: number;
}

/** One pass of the single implementer. Where its code differs from the design, it goes back while that helps. */
export function* runSoloPass(flow: Flow, work: SoloWork): Work<Pass> {
  yield* rememberTests(flow);
  let pass = yield* callImplementer(flow, work);
  let previous = Number.POSITIVE_INFINITY;
  for (let round = 1; round <= (flow.trace.pipeline?.autoFix ?? 0) && !pass.hasFailed; round += 1) {
    const backlog = listNewProblems(flow, flow.trace.verification?.design?.mismatches ?? []);
    if (backlog.length === 0 || backlog.length >= previous) break;
    previous = backlog.length;
    const key = at(work.key, "design fix", round);
    const notice = ["The code differs from the design, so it goes back to the implementer:", ...listSome(backlog)];
    yield* flow.tell(ENTRIES.shown(key), notice.join("\n"));
    const material = { "The backlog": backlog.map((item) => `- ${item}`).join("\n") };
    const fix = yield* callImplementer(flow, { ...work, key, passKind: `design fix ${round}`, material });
    pass = {
      ...fix,
      nextWave: pass.nextWave,
      changedFiles: [...new Set([...pass.changedFiles, ...fix.changedFiles])],
      wasRepeated: pass.wasRepeated || fix.wasRepeated,
      signals: [...new Set([...pass.signals, ...fix.signals])],
    };
  }
  return pass;
}

/** Its word is not taken for anything: the tests are run, and the files that it lists are looked for. */
function* callImplementer(flow: Flow, { key, implementer, passKind, wave, earlyWave, material }: SoloWork): Work<Pass> {
  const { feature, trace } = flow;
  const role = implementer === "implementer-coder-agent" ? implementer : "implementer-tdd-agent";
  const step = trace.pipeline?.quickFixMode && passKind === "initial" ? "3ab" : "3b";
  const job: Job = {
    role,
    access: "edit",
    output: { file: FILES.implementation, kind: "implementation" },
    lines: { step, wave, pass_kind: passKind },
    material,
  };
  const stage = yield* runStage(flow, { key, jobs: [job], permit: async () => () => true });
  const { tests } = yield* verifySoloWork(flow, key, earlyWave);
  const claims = checkClaims(flow, key);
  const { status, nextWave, planned, deletedTests } = flow.observe(ENTRIES.soloReport(key), () => {
    const report = readArtifact(feature, FILES.implementation, "implementation");
    const next = report?.status === "partial" ? report.nextWave : null;
    const deleted = stage.changedFiles.filter((file) => !existsSync(join(feature.root, file)));
    const deletedTests = classifyFiles(deleted).tests;
    return { status: report?.status, nextWave: next, planned: listPlannedFiles(feature), deletedTests };
  });

  const unplanned = planned === null ? [] : stage.changedFiles.filter((file) => !planned.includes(file));
  const configs = stage.changedFiles.filter(isRunnerConfig);
  flow.log(`${role}, ${passKind}`, { verdict: status ?? "", note: tests?.note });
  const signals = pickSignals({
    [`the implementer reports ${status}`]: status !== "complete" && nextWave === null,
    [`tests were deleted (${deletedTests.join(", ")})`]: deletedTests.length > 0,
    [`the test runner's configuration changed (${configs.join(", ")})`]: configs.length > 0,
    "no file was changed": stage.changedFiles.length === 0,
    [`files outside the plan changed (${unplanned.join(", ")})`]: unplanned.length > 0,
  });
  const hasFailed = claims.length > 0 || status === "blocked" || status === "too_big";
  return { ...stage, nextWave, hasFailed, signals: [...signals, ...claims] };
}

/** A signal if the report lists files that are not there, and that no pass has deleted. */
export function checkClaims(flow: Flow, key: Key): string[] {
  const entry = ENTRIES.absentFiles(key);
  const read = (): string[] => listAbsentFiles(flow.feature).filter((file) => !flow.trace.changedFiles.has(file));
  const absent = flow.skips(entry) ? [] : flow.observe(entry, read);
  return absent.length === 0 ? [] : [`the report lists files that do not exist (${absent.join(", ")})`];
}
