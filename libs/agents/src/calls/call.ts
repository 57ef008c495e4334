import type { AgentName } from "../adapters/adapters.js";
import type { Usage } from "./usage.js";

/** `commit`: edit, test and commit. `edit`: the same without committing. `read`: write nothing but the output. */
export type Access = "commit" | "edit" | "read";

/** One job for one agent. */
export interface Call {
  /** Unique in the run. Only a call that was interrupted or handed over may be dispatched under its id again. */
  id: string;
  /** The key under `agent.roles` in the configuration. */
  role: string;
  access: Access;
  prompt: string;
  /** The absolute path of the file that the agent is to write. */
  output?: string;
  /** Further folders that it may write to, as absolute paths. */
  writable?: string[];
  /** The repositories that it may use git in, as absolute paths. The default is the project root. */
  repositories?: string[];
  /** A program and its arguments, which take the agent's command as their last ones and become it. */
  launcher?: string[];
  /** The id of an earlier call whose conversation this one continues. If that is impossible, it starts afresh. */
  resume?: string;
  /** Names the job in progress lines. Failures in a row are counted for each task. The default is the role. */
  task?: string;
  /** The model for each client, where the configuration names none for this role. */
  models?: Partial<Record<AgentName, string>>;
}

export interface CallRecord {
  id: string;
  role: string;
  task: string;
  /**
   * - `handed-over`: a host was told to run it.
   * - `interrupted`: cut short through no fault of the agent (a kill, a bad key, the cost limit). Not a failure.
   * - `ended`: the agent exited or ran out of time. That says nothing about its work.
   */
  state: "running" | "handed-over" | "interrupted" | "ended";
  /** The client's name, or `host`. */
  agent: string;
  model?: string;
  /** When it was last dispatched, in milliseconds since 1970. */
  startedAt: number;
  /** How often it was dispatched. */
  attempts: number;
  timedOut: boolean;
  /** What went wrong with the process, if anything did: an exit code, an API error, the time-out. */
  problem?: string;
  /** The agent's last words. */
  message?: string;
  session?: string;
  /** Relative to the journal's folder. */
  log?: string;
  durationMs: number;
  usage: Usage;
  /** The files that its client said it changed, from the root. What a shell command changes is not among them. */
  edited?: string[];
  /** Set by a `judge` step. */
  verdict?: "accepted" | "failed";
  failure?: string;
}
