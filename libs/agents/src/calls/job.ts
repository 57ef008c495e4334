import type { Adapter } from "../adapters/adapter.js";
import type { ResolvedAgent } from "../config/resolve-agent.js";
import { totalUsage } from "../loop/history.js";
import type { Run } from "../loop/run.js";
import type { Call } from "./call.js";

/** A dispatched call, with all that it takes to run it. */
export interface Job {
  run: Run;
  call: Call;
  agent: ResolvedAgent;
  adapter: Adapter;
  command: string[];
  log: string;
  signal: AbortSignal;
  /** Its part of the cost limit, if there is one. */
  shareUsd: number | undefined;
}

/** What is left of its share. Undefined without a cost limit. */
export function findBudget({ run, call, shareUsd }: Job): number | undefined {
  if (shareUsd === undefined) return undefined;
  const own = run.entries.filter((entry) => "id" in entry && entry.id === call.id);
  const { costUsd = 0 } = totalUsage(own.slice(own.findLastIndex(({ type }) => type === "dispatched")));
  return Math.max(0, shareUsd - costUsd);
}
