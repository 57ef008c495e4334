import { existsSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { classifyFiles, type Implementer } from "@gatewright/derive/internal";
import { loadConfig, runProcess, testConfigSchema } from "@gatewright/project";
import { readArtifact } from "../feature/files.js";
import { listPlannedFiles } from "../feature/work-facts.js";
import { pickSignals } from "../gates/signals.js";
import type { Job, StageResult } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import { ENTRIES, type Point, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

const TAIL_LINES = 20;

export interface Pass extends StageResult {
  /** As the implementer reports it. */
  nextWave: number | null;
  /** The tests fail, or the implementer gave up. */
  hasFailed: boolean;
  /** What about this pass a person should see. */
  signals: string[];
  notes: string[];
  /** The points that the lead left unchecked, if the pass built a wave in layers. */
  unchecked?: Point[];
}

export interface SoloWork extends Pick<Job, "material"> {
  key: Key;
  implementer: Implementer | null;
  passKind: string;
  wave?: string;
}

/** One call of the single implementer. What it says about the tests is not believed: they are run. */
export function* runSoloPass(flow: Flow, { key, implementer, passKind, wave, material }: SoloWork): Work<Pass> {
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
  const tests = yield* flow.once(ENTRIES.testRun(key), "Run the tests", () => runTests(flow));
  const { status, nextWave, planned, deletedTests } = flow.observe(ENTRIES.soloReport(key), () => {
    const report = readArtifact(feature, FILES.implementation, "implementation");
    const next = report?.status === "partial" ? report.nextWave : null;
    const deleted = stage.changedFiles.filter((file) => !existsSync(join(feature.root, file)));
    const deletedTests = classifyFiles(deleted).tests;
    return { status: report?.status, nextWave: next, planned: listPlannedFiles(feature), deletedTests };
  });

  const unplanned = planned === null ? [] : stage.changedFiles.filter((file) => !planned.includes(file));
  flow.log(`${role}, ${passKind}`, { verdict: status ?? "", note: tests.note });
  const signals = pickSignals({
    "the tests fail": tests.failed,
    [`the implementer reports ${status}`]: status !== "complete" && nextWave === null,
    [`tests were deleted (${deletedTests.join(", ")})`]: deletedTests.length > 0,
    "no file was changed": stage.changedFiles.length === 0,
    [`files outside the plan changed (${unplanned.join(", ")})`]: unplanned.length > 0,
  });
  const hasFailed = tests.failed || status === "blocked" || status === "too_big";
  return { ...stage, nextWave, hasFailed, signals, notes: [tests.note, ...(tests.tail ?? [])] };
}

async function runTests({ feature, setting }: Flow): Promise<Value<"testRun">> {
  const { prepare, command, timeoutSeconds } = loadConfig(feature.root).section("test", testConfigSchema);
  if (command === undefined)
    return { failed: false, note: "The tests were not run: gatewright.yaml has no test.command." };
  for (const line of prepare === undefined ? [command] : [prepare, command]) {
    setting.notify(`Running ${line}`);
    const options = { cwd: feature.root, journalFolder: setting.journalFolder, timeoutMs: timeoutSeconds * 1000 };
    const { outcome, exitCode, output } = await runProcess({ command: line, ...options });
    if (exitCode === 0) continue;
    const tail = output
      .split("\n")
      .filter((each) => each.trim() !== "")
      .slice(-TAIL_LINES);
    const note = `${line} ${outcome === "exited" ? `exited with ${exitCode}` : outcome}.`;
    return { failed: true, note, tail: tail.map((each) => `  ${each}`) };
  }
  return { failed: false, note: `${command} exited with 0.` };
}
