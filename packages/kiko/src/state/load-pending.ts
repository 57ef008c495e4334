import { findDispatching } from "../controller/entries.js";
import type { Role } from "../controller/records.js";
import type { PendingDispatch, RunState } from "../controller/state.js";
import { isSpecIssueRejected } from "../files/manifest.js";
import { readNewResult } from "../files/results.js";
import { differsFromSpec } from "../files/spec-copies.js";
import type { Context } from "../run/context.js";
import { auditResult } from "./audit-result.js";

export async function loadPending(
  context: Context,
  state: RunState,
  { name, role }: { name: string; role: Role },
): Promise<PendingDispatch> {
  const { result, faults } = readNewResult(context.paths, name, role);
  const isSpecChanged = differsFromSpec(context.paths, findDispatching(state.entries, name)?.spec);
  if (result !== null) {
    faults.push(...(await auditResult(context, state, name, result)));
    if (isSpecChanged) faults.push("spec.md changed while the role was at work.");
  }
  return { name, role, specIssueRejected: isSpecIssueRejected(context.paths, name), isSpecChanged, result, faults };
}

export function loadAccepted(
  { paths }: Context,
  { calls }: RunState,
  { name, role }: { name: string; role: Role },
): PendingDispatch | null {
  if (calls.find(({ id }) => id === name)?.verdict !== "accepted") return null;
  const { result } = readNewResult(paths, name, role);
  return result && { name, role, specIssueRejected: false, isSpecChanged: false, result, faults: [] };
}
