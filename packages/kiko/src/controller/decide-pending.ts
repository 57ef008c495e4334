import type { CallRecord } from "@gatewright/agents";
import { findDispatching, listEntries } from "./entries.js";
import { findStray } from "./origins.js";
import { openDialogue } from "./questions.js";
import { requireReadyTrees } from "./ready-trees.js";
import { type Action, type Dispatch, type PendingDispatch, type RunState, stop } from "./state.js";

export const NO_RESULT_WILL_COME = "The host said that no result will come.";

/** Step 6: the last record is a dispatch. Only the result file and git say whether it succeeded. */
export function decidePending(state: RunState, pending: PendingDispatch): Action {
  const { name, role, specIssueRejected, result, faults } = pending;
  const call = state.calls.find(({ id }) => id === name);
  const dispatch: Dispatch = { type: "dispatch", role, specIssueRejected };
  const startAfresh = (): Action => requireReadyTrees(state) ?? confirmSpec(state, pending) ?? dispatch;
  const recordStray = (failure: string): Action | undefined => {
    const stray = findStray(state, name);
    return stray && { type: "record-stray", name, path: stray.path, branch: stray.branch, failure };
  };
  const fail = (failure: string): Action => recordStray(failure) ?? { type: call ? "judge" : "reject", name, failure };
  const rejection = faults.length > 0 ? `results/${name}.md was not adopted: ${faults.join(" ")}` : null;

  if (findFailure(state, name) !== undefined) return startAfresh();
  if (result !== null && call?.verdict === "accepted") return { type: "adopt", name, result };
  if (result !== null && faults.length === 0) {
    return call ? { type: "judge", name, failure: null } : { type: "adopt", name, result };
  }
  // An agent that was cut short has not failed. Unless it got as far as a result, any move may be the user's.
  if (call?.state === "interrupted") return (rejection && recordStray(rejection)) || startAfresh();
  if (rejection !== null) return fail(rejection);
  if (call?.state === "ended") return fail(explainMissingResult(call));

  if (isUnsent(state, name)) return requireReadyTrees(state) ?? { ...dispatch, name };
  if (state.reportedFailed === name) return fail(NO_RESULT_WILL_COME);
  return state.host ? { ...dispatch, name } : startAfresh();
}

/** The dispatch is on record, but a kill or a missing program kept it from reaching an agent. */
export function isUnsent({ calls, entries }: Pick<RunState, "calls" | "entries">, name: string): boolean {
  return !calls.some(({ id }) => id === name) && findDispatching(entries, name) !== undefined;
}

export function findFailure({ calls, entries }: RunState, name: string): string | undefined {
  const rejection = listEntries(entries, "rejected").find((entry) => entry.name === name);
  return calls.find(({ id }) => id === name)?.failure ?? rejection?.failure;
}

/** A role that edited the spec must not thereby set the terms for the next one. */
function confirmSpec(
  { paths, records, answers }: RunState,
  { role, isSpecChanged }: PendingDispatch,
): Action | undefined {
  const dialogue = openDialogue(answers, records.length);
  const option = dialogue.findAnswer("spec-changed")?.option;
  if (!isSpecChanged || option === "keep") return undefined;
  const cause = `${paths.spec} is no longer the spec that the last ${role} was given.`;
  return option === "stop"
    ? stop(cause, "Restore it, or answer the question spec-changed.")
    : dialogue.ask("spec-changed", [cause]);
}

export function explainMissingResult({ problem, message }: CallRecord): string {
  const lastWords = message?.trim().split("\n").at(-1)?.slice(0, 300);
  const said = lastWords ? ` Its last words: ${lastWords}` : "";
  return `The agent wrote no result${problem ? ` (${problem})` : ""}.${said}`;
}
