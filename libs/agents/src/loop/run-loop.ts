import { loadAgentSetup, parseAgentFlag } from "../config/resolve-agent.js";
import {
  type Objection,
  offerChangedSettings,
  requireGitPrograms,
  requireOwnFiles,
  requireTestScripts,
  requireVisibleCode,
} from "../settings/settle-settings.js";
import { openFlight } from "./flight.js";
import type { History } from "./history.js";
import { type Loop, performStep, settleObjection } from "./perform-step.js";
import { markInterrupted, openRun, type Run, type RunControls, type RunPlace, recordLimitOverrides } from "./run.js";
import { lockProject, takeOverProject } from "./run-lock.js";
import type { Ending, LoopResult, Step } from "./step.js";

export interface LoopOptions<Value> extends RunPlace {
  /** Loads the workflow's files and says what comes next. It changes nothing, and may be asked twice in one state. */
  decide(history: History): Step<Value> | Promise<Step<Value>>;
  /** A host starts the agents: the loop returns at the first dispatch, and needs no `agent` section. */
  host?: boolean;
  controls?: RunControls;
}

/** Decides and performs, under the project's lock, until the workflow finishes or needs someone. Resuming is the same. */
export async function runLoop<Value>({
  decide,
  host,
  controls = {},
  ...place
}: LoopOptions<Value>): Promise<LoopResult<Value>> {
  const { root } = place;
  parseAgentFlag(controls.agent);
  const lock = controls.dryRun ? undefined : await lockProject(root);
  try {
    const survivors = controls.dryRun ? [] : await takeOverProject(place);
    const run = openRun(place, controls);
    for (const { pid, label } of survivors)
      run.notify(`Ended ${label} (process ${pid}), which an earlier run left behind.`);
    markInterrupted(run);

    const ending = await run.settings.apply(() => drive(run, host ?? false, decide));
    const history = run.readHistory();
    closeAnswers(run);
    return { ...ending, history };
  } finally {
    lock?.release();
  }
}

async function drive<Value>(run: Run, host: boolean, decide: LoopOptions<Value>["decide"]): Promise<Ending<Value>> {
  const loop: Loop = { run, host, flight: openFlight(run) };
  try {
    const offer = await offerChangedSettings(run, decide);
    if (offer !== undefined) return offer;
    recordLimitOverrides(run);

    for (;;) {
      loop.flight.throwIfStopped();
      const seen = run.entries.length;
      const inFlight = loop.flight.count();
      const early = requireGitPrograms(run) ?? (await requireVisibleCode(run));
      if (early !== undefined) {
        const ending = await settleObjection(loop, early);
        if (ending !== undefined) return ending;
        continue;
      }
      const step = await decide(run.readHistory());
      loop.flight.throwIfStopped();
      // A call ended meanwhile, so the decision is out of date.
      if (run.entries.length !== seen || loop.flight.count() !== inFlight) continue;
      // A missing agent stops the run before it has written anything. Saying that it is over takes none.
      if (!host && step.type !== "finish") loadAgentSetup(run.settings.readConfig(), run.controls);
      const objection = findObjection(run, step);
      const ending = await (objection ? settleObjection(loop, objection) : performStep(loop, step));
      if (ending !== undefined) return ending;
    }
  } catch (error) {
    // Ctrl-C also reaches a git that is running, and that failure is not the cause.
    loop.flight.throwIfStopped();
    throw error;
  } finally {
    await loop.flight.close();
  }
}

function findObjection(run: Run, step: Step<unknown>): Objection | undefined {
  if (step.type === "act" || step.type === "dispatch") return requireTestScripts(run);
  return step.type === "ask" && step.handsOver ? requireOwnFiles(run) : undefined;
}

function closeAnswers({ entries, controls, record }: Run): void {
  const last = entries.findLast(({ type }) => type === "answered" || type === "reported");
  if (last?.type !== "answered") return;
  const close = (): void => record({ type: "reported" });
  if (controls.afterReport) controls.afterReport(close);
  else close();
}
