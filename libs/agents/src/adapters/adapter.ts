import type { Readable } from "node:stream";
import type { ProcessResult } from "@gatewright/project";
import type { Access } from "../calls/call.js";
import type { Usage } from "../calls/usage.js";
import type { ResolvedAgent } from "../config/resolve-agent.js";

/** How to start one agent CLI and read what it prints. The prompt goes to its standard input. */
export interface Adapter {
  title: string;
  /** What is run unless the project names a command. */
  program?: string;
  installHint: string;
  keyHint: string;
  /** The figures that, in a resumed conversation, include the earlier calls. */
  cumulative: (keyof Usage)[];
  /** The signal that stops it, if not SIGTERM. */
  stopSignal?: NodeJS.Signals;
  prepare(request: AgentRequest): Launch | Promise<Launch>;
  /** Reads a line of standard output. */
  readLine?(line: string): AgentEvent[];
  /** In place of `readLine`, for a client that expects answers. It then hands over the prompt itself. */
  converse?(request: AgentRequest, prompt: string, report: (event: AgentEvent) => void): Conversation;
  readExit?(process: Pick<ProcessResult, "exitCode" | "stderr">): AgentEvent[];
}

export interface AgentRequest extends ResolvedAgent {
  root: string;
  role: string;
  access: Access;
  /** All paths are absolute. */
  output: string | undefined;
  writable: string[];
  repositories: string[];
  /** The conversation to go on with. */
  session: string | undefined;
  /** Start the client without the hooks and servers that the project's files name. */
  ignoreProjectFiles: boolean;
  /** What it may spend of the cost limit. */
  budgetUsd: number | undefined;
}

export interface Conversation {
  /** Goes to the client's standard input. */
  input: Readable;
  receive(line: string): void;
  /** Asks the agent to end its turn, and waits a moment for that. */
  cancel(): Promise<void>;
  /** The process has ended. */
  close(process: ProcessResult | undefined): Promise<void>;
}

export interface Launch {
  args: string[];
  env?: Record<string, string | undefined>;
}

export type AgentEvent =
  | { type: "session"; id: string }
  /** One line about what the agent is doing. */
  | { type: "activity"; text: string }
  /** What the agent said. The last one is kept. */
  | { type: "message"; text: string }
  /** The agent used a file tool to change this file. */
  | { type: "edit"; path: string }
  /** The client refused the agent a tool. */
  | { type: "denied"; text: string }
  | { type: "usage"; usage: Usage }
  /** The client has given its final report, and should exit now. */
  | { type: "finished"; graceMs?: number }
  | Trouble;

export interface Trouble {
  type: "trouble";
  /** `rate-limit` also covers a service that is overloaded: both pass with time. A `quota` needs someone to pay. */
  cause: "bad-key" | "quota" | "too-old" | "rate-limit" | "unreachable" | "over-budget" | "other";
  text: string;
}
