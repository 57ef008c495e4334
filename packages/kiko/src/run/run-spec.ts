import { type History, inspectRun, runLoop, type Step } from "@gatewright/agents";
import { restoreProgress } from "../actions/restore-progress.js";
import { type Ending, toStep } from "../actions/to-step.js";
import { decide } from "../controller/decide.js";
import type { StepDocument } from "../documents.js";
import { loadRecords } from "../files/progress.js";
import { loadState } from "../state/load-state.js";
import { type Context, openContext, type RunOptions } from "./context.js";
import { createStepDocument } from "./step-document.js";

export interface NextOptions extends RunOptions {
  /** No result will come for the dispatch that is out. */
  failed?: boolean;
}

/** Takes a spec as far as it goes without a person, starting the agents itself. */
export async function runSpec(options: RunOptions = {}): Promise<StepDocument> {
  const context = openContext(options, false);
  // Saying that a spec is built takes no agent, so none needs to be configured.
  return drive({ ...context, host: loadRecords(context.paths, context.results).at(-1)?.type === "complete" });
}

/** Goes on to the next dispatch and returns it, for a host that starts its own agents. */
export async function takeNextStep(options: NextOptions = {}): Promise<StepDocument> {
  const context = openContext(options, true);
  return drive({ ...context, reportedFailed: options.failed ? findOutstanding(context) : null });
}

async function drive(context: Context): Promise<StepDocument> {
  const { place, host, options } = context;
  const chooseStep = async (history: History): Promise<Step<Ending>> => {
    const { sent } = context;
    if (sent !== undefined) {
      if (history.findCall(sent.id)?.state === "running") return { type: "wait" };
      const perform = (): void => {
        restoreProgress(context, sent);
        context.sent = undefined;
      };
      return { type: "act", description: "Check progress.md", perform };
    }
    const state = await loadState(context, history);
    return toStep(context, state, context.halt ?? decide(state));
  };
  return createStepDocument(context, await runLoop({ ...place, host, controls: options.controls, decide: chooseStep }));
}

function findOutstanding({ paths, place, results }: Context): string | null {
  const last = loadRecords(paths, results).at(-1);
  if (last?.type === "dispatch") return last.name;
  const call = inspectRun(place).history.calls.at(-1);
  return call?.role === "drafter" ? call.id : null;
}
