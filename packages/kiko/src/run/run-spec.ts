import { type History, inspectRun, runLoop, type Step } from "@gatewright/agents";
import { readTextIfExists } from "@gatewright/project";
import { type Ending, toStep } from "../actions/to-step.js";
import { decide } from "../controller/decide.js";
import type { StepDocument } from "../documents.js";
import { listProgress } from "../files/progress.js";
import { loadState } from "../state/load-state.js";
import { type Context, openContext, type RunOptions } from "./context.js";
import { createStepDocument } from "./step-document.js";

export interface NextOptions extends RunOptions {
  /** No result will come for the dispatch that is out. */
  failed?: boolean;
}

/** Takes a spec as far as it goes without a person, starting the agents itself. */
export async function runSpec(options: RunOptions = {}): Promise<StepDocument> {
  return drive(openContext(options, false));
}

/** Goes on to the next dispatch and returns it, for a host that starts its own agents. */
export async function takeNextStep(options: NextOptions = {}): Promise<StepDocument> {
  const context = openContext(options, true);
  return drive({ ...context, reportedFailed: options.failed ? findOutstanding(context) : null });
}

async function drive(context: Context): Promise<StepDocument> {
  const { place, host, options } = context;
  const chooseStep = async (history: History): Promise<Step<Ending>> => {
    const state = await loadState(context, history);
    return toStep(context, state, context.halt ?? decide(state));
  };
  return createStepDocument(context, await runLoop({ ...place, host, controls: options.controls, decide: chooseStep }));
}

function findOutstanding({ paths, place }: Context): string | null {
  const call = inspectRun(place).history.calls.at(-1);
  if (call?.state === "handed-over" && call.verdict === undefined && call.role === "drafter") return call.id;
  return (
    listProgress(paths, readTextIfExists(paths.progress) ?? "").findLast(({ type }) => type === "dispatch")?.name ??
    null
  );
}
