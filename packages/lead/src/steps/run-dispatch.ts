import { parseDispatch } from "../load/dispatch.js";
import type { StepOptions } from "../model/options.js";
import type { PlanReport } from "../model/plan-report.js";
import type { StepReport } from "../model/step-report.js";
import { closeFeature } from "./close.js";
import { planFeature } from "./plan.js";
import { scopeFeature } from "./scope.js";
import { verifyFeature } from "./verify.js";

export interface DispatchOptions extends Pick<StepOptions, "cwd" | "dryRun" | "onProgress" | "strict" | "findings"> {
  /** The prompt with which a KAIROS orchestrator calls its lead. */
  dispatch: string;
}

const RUN = { plan: planFeature, verify: verifyFeature, scope: scopeFeature, close: closeFeature };

export async function runDispatch({ dispatch, ...options }: DispatchOptions): Promise<PlanReport | StepReport> {
  const { step, ...given } = parseDispatch(dispatch);
  return RUN[step]({ ...options, ...given });
}
