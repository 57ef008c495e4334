import type { Call } from "../calls/call.js";
import { loadAgentSetup, resolveAgent } from "../config/resolve-agent.js";
import { createQuestionDocument } from "../questions/question.js";
import { settleQuestion } from "../questions/settle-question.js";
import { noteHiddenCode } from "../settings/hidden-code.js";
import { adoptGitPrograms, type Objection, requireClientFiles, settleSettings } from "../settings/settle-settings.js";
import { HOST } from "./entries.js";
import type { Flight } from "./flight.js";
import { createLimitQuestion, findReachedLimits, findRemainingBudget, type ReachedLimit } from "./limits.js";
import type { Run } from "./run.js";
import type { Ending, Step } from "./step.js";

export interface Loop {
  run: Run;
  flight: Flight;
  /** A host runs the calls. */
  host: boolean;
}

/** Undefined means that the loop goes on. */
export async function performStep<Value>(loop: Loop, step: Step<Value>): Promise<Ending<Value> | undefined> {
  const { run, flight } = loop;
  if (step.type === "dispatch") return dispatch(loop, step);
  if (step.type === "act") {
    if (run.controls.dryRun) return { status: "planned", description: step.description };
    await step.perform();
  } else if (step.type === "judge") {
    await judge(run, step.id, step.failure);
  } else if (flight.count() > 0) {
    await flight.waitForOne();
  } else if (step.type === "ask") {
    const reply = await settleQuestion(run, step.question);
    if (reply === undefined) return { status: "question", document: createQuestionDocument(step.question) };
  } else if (step.type === "finish") {
    return { status: "finished", value: step.value };
  } else {
    throw new Error("The workflow waits, but no call is in flight.");
  }
  return undefined;
}

/** Like any question, it waits until no call is in flight. */
export async function settleObjection({ run, flight }: Loop, objection: Objection): Promise<Ending<never> | undefined> {
  if (flight.count() === 0) return settleSettings(run, objection);
  await flight.waitForOne();
  return undefined;
}

async function dispatch(
  loop: Loop,
  { calls, prepare }: Extract<Step<never>, { type: "dispatch" }>,
): Promise<Ending<never> | undefined> {
  if (calls.length === 0) throw new Error("The workflow dispatches no call.");
  const { run, flight, host } = loop;
  const setup = host ? undefined : loadAgentSetup(run.settings.readConfig(), run.controls);
  const { findCall } = run.readHistory();
  const isOut = ({ id }: Call): boolean =>
    setup ? flight.has(id) : run.readHistory().findCall(id)?.state === "handed-over";
  let reached: ReachedLimit[] = [];
  const budget = findRemainingBudget(run.entries, run.readLimits());
  // Clients tell their cost only at the end. So those that start together split what is left, and later ones wait.
  const waiting = budget !== undefined && flight.count() > 0 ? [] : calls.filter((each) => !isOut(each));
  const batch = waiting.slice(0, setup && setup.agent.parallel - flight.count());

  for (const call of batch) {
    const { id, role, task = role } = call;
    const record = findCall(id);
    if (record?.state === "ended" || record?.verdict) throw new Error(`The call "${id}" has ended already.`);
    // A call that is taken up again has been counted.
    const entries = run.entries.filter((entry) => entry.type !== "dispatched" || entry.id !== id);
    reached = findReachedLimits(entries, run.readLimits());
    if (reached.length > 0) break;
    const objection = setup && requireClientFiles(run, resolveAgent(setup, call).name);
    if (objection) return settleObjection(loop, objection);
    if (run.controls.dryRun) return { status: "planned", description: `Dispatch ${task}` };
    adoptGitPrograms(run);
    run.settings.pin(call.repositories);
    run.hasDispatched = true;
    await prepare?.(call);
    if (setup) await flight.start(setup, call, budget && budget / batch.length);
    else run.record({ type: "dispatched", id, role, task, agent: HOST, at: Date.now() });
  }

  if (!setup && calls.some(isOut)) return { status: "handed-over", calls: calls.filter(isOut) };
  if (flight.count() === 0 && reached.length > 0) return askLimit(run, reached);
  await flight.waitForOne();
  return undefined;
}

async function askLimit(run: Run, reached: ReachedLimit[]): Promise<Ending<never> | undefined> {
  const question = createLimitQuestion(run.entries, reached);
  const names = reached.map(({ name }) => name);
  const reply = run.readHistory().findAnswer(question.key) ?? (await settleQuestion(run, question, names));
  if (reply === undefined) return { status: "question", document: createQuestionDocument(question) };
  return reply.option === "stop" ? { status: "stopped", question: question.id, reason: question.text } : undefined;
}

async function judge(run: Run, id: string, failure: string | null): Promise<void> {
  const record = run.readHistory().findCall(id);
  if (record === undefined || record.state === "running" || record.verdict)
    throw new Error(`The call "${id}" awaits no verdict.`);
  await noteHiddenCode(run, id);
  run.record({ type: "judged", id, failure });
  if (failure !== null) run.notify(`${record.task}: not accepted: ${failure}`);
}
