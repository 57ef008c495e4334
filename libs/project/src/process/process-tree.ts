import { setTimeout as sleep } from "node:timers/promises";
import { identifyProcess, isRunning, type ProcessIdentity } from "@gatewright/artifacts/internal";
import { listProcesses } from "./process-table.js";

const DEFAULT_GRACE_MS = 5_000;
const POLL_MS = 20;

export interface TreeMember extends ProcessIdentity {
  leadsSession: boolean;
}

/** The roots that still run, all below them, and what is left of the sessions that they lead or led. */
export function listTree(roots: ProcessIdentity[]): TreeMember[] {
  // An id that now names another process leads to that process's family, not to ours.
  const isOurs = ({ pid, startTime }: ProcessIdentity): boolean =>
    (identifyProcess(pid)?.startTime ?? startTime) === startTime;
  const pids = new Set(roots.filter(isOurs).map(({ pid }) => pid));
  const rows = listProcesses().filter(({ pid }) => pid !== process.pid);
  for (let known = 0; known < pids.size; ) {
    known = pids.size;
    for (const { pid, parent, group, session } of rows) {
      if (pids.has(parent) || pids.has(group) || pids.has(session)) pids.add(pid);
    }
  }
  return rows.flatMap(({ pid, session }) => {
    const identity = pids.has(pid) ? identifyProcess(pid) : null;
    return identity === null ? [] : [{ ...identity, leadsSession: session === pid }];
  });
}

export interface StopOptions {
  /** The time between asking the tree to end and SIGKILL. The default is five seconds. */
  graceMs?: number;
  /** How the child itself is asked to end. The default is SIGTERM, which its descendants always get. */
  stopSignal?: NodeJS.Signals;
  /** Awaited ahead of any signal, for a child that can be told to stop in a language of its own. */
  beforeStop?: () => Promise<void>;
}

/** Asks the whole tree to end, waits, and kills what remains. The child comes first. Returns whether anything ran. */
export async function stopTree(roots: ProcessIdentity[], options: StopOptions = {}): Promise<boolean> {
  const { graceMs = DEFAULT_GRACE_MS, stopSignal = "SIGTERM" } = options;
  // Listed before any signal: once a parent is gone, nothing leads to a child in a session of its own.
  const members = listTree(roots);
  if (members.length === 0) return false;
  await options.beforeStop?.();
  for (const { pid } of members.filter(isRunning)) send(pid, pid === roots[0]?.pid ? stopSignal : "SIGTERM");
  await waitForEnd(members, graceMs);

  const known: ProcessIdentity[] = [...roots, ...members];
  const deadline = Date.now() + DEFAULT_GRACE_MS;
  for (let rest = listTree(known); rest.length > 0 && Date.now() < deadline; rest = listTree(known)) {
    known.push(...rest);
    for (const { pid } of rest) send(pid, "SIGKILL");
    await waitForEnd(rest, DEFAULT_GRACE_MS);
  }
  return true;
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, or it changed its user and is beyond our reach.
  }
}

async function waitForEnd(members: ProcessIdentity[], waitMs: number): Promise<void> {
  const deadline = Date.now() + waitMs;
  while (members.some(isRunning) && Date.now() < deadline) await sleep(POLL_MS);
}
