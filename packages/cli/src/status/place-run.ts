import type { FeatureRun } from "@gatewright/orchestrator/internal";
import { quote } from "shlex";
import { describeRow, type FeatureFiles } from "./load-feature-files.js";
import { at, type Position } from "./standing.js";

/** Where `run` or `build` stands. */
export function placeOwnRun(name: string, { state, command, phase, question }: FeatureRun): Position {
  const again = `${command} ${quote(name)}`;
  if (state === "complete") return at("complete", `\`${command}\` has finished.`, null);
  if (state === "running") return at("running", `\`${command}\` is at work on: ${phase}.`, `status ${quote(name)}`);
  if (question === null) return at("in-progress", `\`${command}\` stopped at: ${phase}. It can go on.`, again);
  const summary = `\`${command}\` asks the question ${question.id} (${question.options.join(", ")}).`;
  return at("waiting", summary, again, [question.text]);
}

/** Where the KAIROS prompts stand, from run.md. Undefined when that holds no run, only replies given to `derive`. */
export function placeKairosRun({ name, data: { run }, latest, openRows }: FeatureFiles): Position | undefined {
  if (run === undefined) return undefined;
  const gate = run.gatePending === null || /^[-—–]?$/.test(run.gatePending) ? null : run.gatePending;
  if (run.runStatus === null && run.inFlight.length === 0 && gate === null) return undefined;
  if (run.runStatus === "complete") return at("complete", "The KAIROS run has finished.", null);

  const next = `run ${quote(name)}`;
  const resume = "Go on in KAIROS, or have `run` take over.";
  if (run.inFlight.length > 0) {
    const calls = run.inFlight.map(({ agent, dispatched }) => (dispatched ? `${agent} (${dispatched})` : agent));
    const summary = `KAIROS called ${calls.join(", ")} and has no answer yet. Resume only if it has stopped.`;
    return at("in-progress", summary, next);
  }
  if (gate !== null) {
    const isAtGate = (file: string): boolean => (gate === "review-wave" ? /^(04b?|05)-/.test(file) : file === gate);
    const rows = openRows.filter(({ file }) => isAtGate(file)).map(describeRow);
    return at("waiting", `KAIROS is at a gate. ${resume}`, next, [`${gate} waits for approval.`, ...rows]);
  }
  const where = latest === undefined ? "before its first phase" : `after ${latest}`;
  return at("in-progress", `KAIROS ${run.runStatus === "stopped" ? "was stopped" : "is"} ${where}. ${resume}`, next);
}
