import { join } from "node:path";
import { GatewrightError } from "@gatewright/project";
import type { Trouble } from "../adapters/adapter.js";
import { describeExit } from "./describe-exit.js";
import { findBudget, type Job } from "./job.js";
import type { AgentReport } from "./run-agent.js";
import { formatDuration, formatUsage } from "./usage.js";

/** Journals how a call ended, and throws if the run cannot go on. */
export function concludeCall(job: Job, report: AgentReport): void {
  const { run, call, log } = job;
  const { id, role, task = role } = call;
  const { trouble, process, message, denied } = report;
  const error = trouble && createFatalError(job, trouble);
  // A budget of the user's own, in the client's arguments, is not ours to grant again.
  const isOverBudget = trouble?.cause === "over-budget" && findBudget(job) === 0;
  if (error || isOverBudget || process.outcome === "stopped") {
    run.record({ type: "interrupted", id, problem: trouble?.text, isRefused: error !== undefined });
    if (error) throw error;
    run.notify(`${task}: stopped${isOverBudget ? " at its share of the cost limit" : ""}`);
    return;
  }
  const problem = describeProblem(report, run.readLimits().dispatchMinutes);
  run.record({ type: "ended", id, timedOut: process.outcome === "timed-out", problem, message });

  for (const tool of new Set(denied)) run.notify(`${task}: was not allowed: ${tool.split("\n")[0]}`);
  const record = run.readHistory().findCall(id);
  if (run.readLimits().costUsd !== undefined && record?.usage.costUsd === undefined) {
    run.notify(`${task}: ${job.adapter.title} reported no cost, so the cost limit does not count this call.`);
  }
  const ending = problem === undefined ? "finished" : `${problem}; see ${join(run.folder, log)}`;
  if (record) run.notify(`${task}: ${ending} (${formatUsage({ ...record.usage, durationMs: record.durationMs })})`);
}

/** Another dispatch would meet the same trouble. */
function createFatalError({ adapter, run }: Job, { cause, text }: Trouble): GatewrightError | undefined {
  const create = (code: string, what: string, hint: string, exitCode?: 3): GatewrightError =>
    new GatewrightError(code, `${adapter.title} ${what}: ${text}`, {
      hint: `${hint} Then run the same command again.`,
      exitCode,
    });
  if (cause === "bad-key") return create("agent-bad-key", "could not authenticate", adapter.keyHint);
  if (cause === "quota")
    return create("agent-quota", "has no credit or quota left", "Add credit, or raise the account's limit.");
  if (cause === "too-old") return create("agent-too-old", "is too old", `${adapter.installHint}.`, 3);
  if (cause === "unreachable") return create("agent-unreachable", "cannot reach its model", "Check the connection.");
  if (cause !== "rate-limit") return undefined;
  const waited = formatDuration(run.readLimits().rateLimitWaitMinutes * 60_000);
  return create(
    "agent-rate-limited",
    `is still rate limited after ${waited}`,
    "Wait, or raise limits.rateLimitWaitMinutes.",
  );
}

function describeProblem({ process, trouble }: AgentReport, minutes: number): string | undefined {
  if (process.outcome === "timed-out") return `timed out after ${formatDuration(minutes * 60_000)}`;
  if (trouble) return trouble.text;
  return process.exitCode === 0 ? undefined : describeExit(process);
}
