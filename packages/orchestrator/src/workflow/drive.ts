import { type History, type LoopResult, type RunControls, runLoop, type Step } from "@gatewright/agents";
import { describeBooks, writeBooks } from "../books/books.js";
import type { PhaseName } from "../phase-names.js";
import { ROLE_FOLDER } from "../prompts/roles.js";
import { type Decision, decideNext, type Workflow } from "./decide-next.js";
import type { Ending, Setting } from "./flow.js";
import { openRecords } from "./records.js";
import type { Trace } from "./trace.js";

export interface DriveOptions extends Omit<Setting, "records" | "notify"> {
  run: number;
  controls: RunControls;
  until?: PhaseName;
}

/** Decides and performs until the workflow ends or needs a person. */
export async function drive(
  workflow: Workflow,
  options: DriveOptions,
): Promise<LoopResult<Ending> & { trace?: Trace }> {
  const { feature, journalFolder, judge, run, controls, until } = options;
  const notify = (message: string): void => controls.onProgress?.(message);
  let setting: Setting | undefined;
  let decision: Decision | undefined;
  let writtenBooks = "";

  const decide = (history: History): Step<Ending> => {
    // Only now, under the loop's lock: until then another process could still add to the journal.
    setting ??= { feature, journalFolder, judge, notify, records: openRecords(journalFolder, run) };
    decision = stopEarly(decideNext(workflow, setting, history), until);
    const { step, flow } = decision;
    if (controls.dryRun) return step;

    if (flow.observations.size > 0) return act("Record what was read", () => flow.recordObservations());
    if (!isWorthRecording(decision)) return step;
    const books = describeBooks(flow, step);
    if (books === writtenBooks) return step;
    return act("Write the run's files", async () => {
      await writeBooks(flow, step);
      writtenBooks = books;
    });
  };

  const result = await runLoop({
    root: feature.root,
    folder: journalFolder,
    name: nameRun(run),
    roleFolder: ROLE_FOLDER,
    decide,
    controls,
  });
  if (result.status === "stopped" && decision !== undefined && !controls.dryRun) {
    await writeBooks(decision.flow, { type: "finish", value: { complete: false, reason: result.reason } });
  }
  return { ...result, trace: decision?.flow.trace };
}

export function nameRun(run: number): string {
  return `run ${run}`;
}

function stopEarly({ step, flow }: Decision, until: PhaseName | undefined): Decision {
  if (until === undefined || step.type === "finish" || !flow.trace.produced.has(until)) return { step, flow };
  return {
    step: { type: "finish", value: { complete: false, reason: `Stopped after the ${until} phase, as asked.` } },
    flow,
  };
}

/** The books are written before a step that takes time or ends the command, not before each small one. */
function isWorthRecording({ step, flow }: Decision): boolean {
  const isLeadStep = ["verify", "scope", "close"].includes(flow.trace.layered?.stage ?? "");
  return step.type === "act" ? isLeadStep : step.type !== "judge";
}

function act(description: string, perform: () => unknown): Step<Ending> {
  return { type: "act", description, perform };
}
