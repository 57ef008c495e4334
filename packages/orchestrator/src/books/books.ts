// run.md, _tracking.md and _usage.md follow the replay. Nothing is decided from them, so writing them again is safe.
import { existsSync } from "node:fs";
import type { Step } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { editArtifact } from "@gatewright/artifacts/node";
import { locate } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Ending, Flow } from "../workflow/flow.js";
import { type RunStatus, writeTracking } from "./tracking.js";
import { writeUsage } from "./usage.js";

/** Differs whenever the books would. */
export function describeBooks({ trace, history }: Flow, step: Step<Ending>): string {
  const { phase, gatePending, inFlight, layered, everyGate, everyWave, log, startedAt } = trace;
  const question = step.type === "ask" ? step.question.key : null;
  return JSON.stringify([
    findStatus(step),
    question,
    phase,
    gatePending,
    inFlight,
    layered,
    everyGate,
    everyWave,
    log.length,
    startedAt,
    history.usage.durationMs,
  ]);
}

export async function writeBooks(flow: Flow, step: Step<Ending>): Promise<void> {
  // No folder is made for an issue that has not been read: its name comes from the title.
  if (flow.trace.phase === "start" && !flow.has(ENTRIES.request())) return;
  const status = flow.trace.isClosed ? "complete" : findStatus(step);
  try {
    await writeRunFile(flow, status);
    await writeUsage(flow);
    await writeTracking(flow, status, step.type === "ask" ? step.question.id : null);
  } catch (error) {
    // An agent may have broken a file that these are made from. That is asked about once no agent is at work.
    if (!(error instanceof GatewrightError) || status === "complete") throw error;
    flow.setting.notify(`The run's files are not up to date: ${error.message}`);
  }
}

function findStatus(step: Step<Ending>): RunStatus {
  return step.type !== "finish" ? "in_progress" : step.value.complete ? "complete" : "stopped";
}

/** Before the start gate there is no run to record. A `build` keeps only its own keys, in a run.md that is there. */
async function writeRunFile({ feature, trace }: Flow, status: RunStatus): Promise<void> {
  const path = locate(feature, FILES.run);
  const isBuild = trace.pipeline === null;
  if (isBuild && !(trace.phase === "implementation" && existsSync(path))) return;
  await editArtifact(path, "run", (run) => {
    const progress = {
      ...run,
      inFlight: trace.inFlight,
      layeredStage: trace.layered?.stage ?? null,
      layeredRound: trace.layered?.round ?? null,
    };
    if (isBuild) return progress;
    return {
      ...progress,
      run: run.run ?? 1,
      started: run.started || trace.startedAt?.replace(/\.\d+Z$/, "Z") || "",
      // Once it is complete, the next run must not offer what an earlier one covered.
      areas: status === "complete" && trace.coveredAreas !== null ? trace.coveredAreas : run.areas,
      waveGates: trace.everyWave ? "every_wave" : (run.waveGates ?? "on_signal"),
      phaseGates: trace.everyGate ? "every_gate" : run.phaseGates,
      runStatus: status,
      gatePending: trace.gatePending ?? "-",
    };
  });
}
