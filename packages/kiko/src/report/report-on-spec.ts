import { inspectRun } from "@gatewright/agents";
import type { Report } from "@gatewright/report";
import { decide } from "../controller/decide.js";
import { openContext, type SpecOptions } from "../run/context.js";
import { inspectState } from "../state/load-state.js";
import { describeSpec } from "./describe-spec.js";

/** Takes no lock and writes nothing. */
export async function reportOnSpec(options: SpecOptions): Promise<Report> {
  const context = openContext(options, true);
  const { history } = inspectRun(context.place);
  const state = await inspectState(context, history);
  return describeSpec(state, decide(state));
}
