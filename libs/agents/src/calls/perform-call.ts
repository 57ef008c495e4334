import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listChangedClientFiles } from "../settings/settle-settings.js";
import type { Call } from "./call.js";
import { concludeCall } from "./conclude-call.js";
import { findBudget, type Job } from "./job.js";
import { type AgentReport, runAgent } from "./run-agent.js";
import { formatDuration, type Usage } from "./usage.js";

const MAX_PAUSE_MS = 15 * 60_000;
/** After its final report. Until its output exists, a client may be waiting for a subagent that will write it. */
const GRACE_MS = { withOutput: 10_000, withoutOutput: 10 * 60_000 };
const RETRY_NOTE =
  "A rate limit cut short an earlier attempt at this same job. Any commits and uncommitted changes that it left are yours to finish.";

/** Runs a dispatched call, again after a rate limit, and journals how it ended. */
export async function performCall(job: Job): Promise<void> {
  const { run, call, signal } = job;
  const { rateLimitWaitMinutes, rateLimitPauseSeconds } = run.readLimits();
  const outputBefore = stampOutput(call);
  const session = findSession(job);
  let report = await attempt(job, call.prompt, session);
  // A client refuses a conversation that it no longer has, before doing anything.
  const isRefused = report.process.exitCode !== 0 && !report.isActive && (report.trouble?.cause ?? "other") === "other";
  if (session !== undefined && isRefused && report.process.outcome === "exited") {
    report = await attempt(job, call.prompt, undefined);
  }

  let waitLeftMs = rateLimitWaitMinutes * 60_000;
  let pauseMs = rateLimitPauseSeconds * 1000;
  while (report.trouble?.cause === "rate-limit" && waitLeftMs > 0) {
    // With its output written, the agent lost only its closing words.
    if (stampOutput(call) !== outputBefore) return concludeCall(job, { ...report, trouble: undefined });
    const waitMs = Math.min(pauseMs, waitLeftMs);
    run.notify(
      `${call.task ?? call.role}: rate limited (${report.trouble.text}); trying again in ${formatDuration(waitMs)}`,
    );
    await sleep(waitMs, undefined, { signal });
    waitLeftMs -= waitMs;
    pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS);
    if (findBudget(job) === 0) {
      return concludeCall(job, { ...report, trouble: { ...report.trouble, cause: "over-budget" } });
    }
    report = await attempt(job, `${call.prompt}\n\n${RETRY_NOTE}\n`, undefined);
  }
  concludeCall(job, report);
}

function attempt(job: Job, prompt: string, session: string | undefined): Promise<AgentReport> {
  const { run, call, agent, adapter, command, log, signal } = job;
  const { id, role, task = role, access, output, writable = [], repositories = [run.root] } = call;
  const limits = run.readLimits();
  const budgetUsd = findBudget(job);
  const ignoreProjectFiles = listChangedClientFiles(run, agent.name).length > 0;
  const outputBefore = stampOutput(call);
  return runAgent({
    adapter,
    command: [...(call.launcher ?? []), ...command],
    request: {
      ...agent,
      root: run.root,
      role,
      access,
      output,
      writable,
      repositories,
      session,
      budgetUsd,
      ignoreProjectFiles,
    },
    input: prompt,
    logFile: join(run.folder, log),
    journalFolder: run.folder,
    label: task,
    timeoutMs: limits.dispatchMinutes * 60_000,
    signal,
    findGraceMs: () =>
      output === undefined || stampOutput(call) !== outputBefore ? GRACE_MS.withOutput : GRACE_MS.withoutOutput,
    onActivity: (text) => run.controls.onActivity?.(task, text),
    onSpent(spent) {
      const isResumed = session !== undefined && spent.session === session;
      const usage = isResumed ? subtractEarlierCalls(job, spent.usage, session) : spent.usage;
      run.record({ type: "used", id, ...spent, usage });
    },
  });
}

function findSession({ run, call, agent }: Job): string | undefined {
  const earlier = call.resume === undefined ? undefined : run.readHistory().findCall(call.resume);
  return earlier?.agent === agent.name ? earlier.session : undefined;
}

function subtractEarlierCalls({ run, adapter }: Job, reported: Usage, session: string): Usage {
  const earlier = run.entries.flatMap((entry) =>
    entry.type === "used" && entry.session === session ? [entry.usage] : [],
  );
  const usage = { ...reported };
  for (const key of adapter.cumulative) {
    const total = reported[key];
    const before = earlier.reduce((sum, each) => sum + (each[key] ?? 0), 0);
    if (total !== undefined && total >= before) usage[key] = total - before;
  }
  return usage;
}

function stampOutput({ output }: Call): number | undefined {
  return output === undefined ? undefined : statSync(output, { throwIfNoEntry: false })?.mtimeMs;
}
