import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { findProgram, GatewrightError } from "@gatewright/project";
import { loadAdapter } from "../adapters/adapters.js";
import { type AgentSetup, resolveAgent } from "../config/resolve-agent.js";
import type { Job } from "./job.js";
import { performCall } from "./perform-call.js";

export interface StartedCall {
  /** Settles once the call's end is in the journal. It rejects when the run cannot go on. */
  ended: Promise<void>;
}

/** Checks that the agent can be started, journals the dispatch, and starts it. */
export async function startCall(
  setup: AgentSetup,
  job: Pick<Job, "run" | "call" | "signal" | "shareUsd">,
): Promise<StartedCall> {
  const { run, call } = job;
  const agent = resolveAgent(setup, call);
  const adapter = await loadAdapter(agent.name);
  const command = agent.command ?? (adapter.program === undefined ? [] : [adapter.program]);
  const [program] = command;
  if (program === undefined || findProgram(program, run.root) === null) {
    const cause = program === undefined ? "is not set" : `was not found: there is no program "${program}"`;
    throw new GatewrightError("agent-not-found", `${adapter.title} ${cause}.`, {
      hint: adapter.installHint,
      exitCode: 3,
    });
  }

  const { id, role, task = role, output, writable = [] } = call;
  // A sandbox can only open up a folder that exists.
  for (const folder of output === undefined ? writable : [dirname(output), ...writable])
    mkdirSync(folder, { recursive: true });
  const log = nameLog(id);
  run.record({ type: "dispatched", id, role, task, agent: agent.name, model: agent.model, at: Date.now(), log });
  run.notify(`${task}: started (${agent.model === undefined ? agent.name : `${agent.name}, ${agent.model}`})`);
  return { ended: performCall({ ...job, agent, adapter, command, log }) };
}

function nameLog(id: string): string {
  const name = id.replaceAll(/[^\w.-]+/g, "-").slice(0, 100);
  const suffix = name === id ? "" : `-${createHash("sha256").update(id).digest("hex").slice(0, 6)}`;
  return `logs/${name}${suffix}.log`;
}
