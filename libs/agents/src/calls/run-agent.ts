import { relative, resolve } from "node:path";
import { maskSecrets, type ProcessOptions, type ProcessResult, runProcess } from "@gatewright/project";
import type { Adapter, AgentEvent, AgentRequest, Trouble } from "../adapters/adapter.js";
import type { Usage } from "./usage.js";

const MAX_MESSAGE_CHARACTERS = 2_000;

export interface AgentRun extends Pick<ProcessOptions, "logFile" | "journalFolder" | "label" | "timeoutMs"> {
  adapter: Adapter;
  command: string[];
  input: string;
  request: AgentRequest;
  signal: AbortSignal;
  /** How long the client may stay after its final report. */
  findGraceMs(): number;
  onActivity(text: string): void;
  /** Called however the process ends, also by Ctrl-C. The usage is as the client gave it. */
  onSpent(spent: { session?: string; usage: Usage; durationMs: number; edited: string[] }): void;
}

export interface AgentReport {
  process: ProcessResult;
  /** Whether the agent said or did anything. */
  isActive: boolean;
  message?: string;
  denied: string[];
  trouble?: Trouble;
}

/** Runs one agent process to its end, and gathers what it reports. */
export async function runAgent(run: AgentRun): Promise<AgentReport> {
  const { adapter, command, input, request, signal, findGraceMs, onActivity, onSpent, ...options } = run;
  const { args, env } = await adapter.prepare(request);
  const report: Omit<AgentReport, "process"> = { isActive: false, denied: [] };
  const spent: { session?: string; usage: Usage } = { usage: {} };
  const edited = new Set<string>();
  const hopeless = new AbortController();
  const lingering = new AbortController();
  let grace: NodeJS.Timeout | undefined;

  const take = (raw: AgentEvent): void => {
    // Only once it is parsed: masking a line of JSON could break it, or miss a secret that is escaped there.
    const event = "text" in raw ? { ...raw, text: maskSecrets(raw.text) } : raw;
    if (event.type === "session") spent.session = event.id;
    else if (event.type === "usage") spent.usage = { ...spent.usage, ...event.usage };
    else if (event.type === "edit") edited.add(relative(request.root, resolve(request.root, event.path)));
    else if (event.type === "denied") report.denied.push(event.text);
    else if (event.type === "finished") {
      clearTimeout(grace);
      grace = setTimeout(() => lingering.abort(), event.graceMs ?? findGraceMs());
    } else if (event.type === "trouble") {
      report.trouble ??= event;
      // Left alone, a client retries these for minutes.
      if (event.cause === "bad-key" || event.cause === "unreachable") hopeless.abort();
    } else {
      // A task in the background can start another turn.
      clearTimeout(grace);
      report.isActive = true;
      if (event.type === "message") report.message = event.text.slice(0, MAX_MESSAGE_CHARACTERS);
      onActivity(event.text);
    }
  };

  const conversation = adapter.converse?.(request, input, take);
  let process: ProcessResult | undefined;
  const startedAt = Date.now();
  try {
    process = await runProcess({
      ...options,
      command: [...command, ...args],
      cwd: request.root,
      env,
      input: conversation?.input ?? input,
      stdoutIsData: true,
      stopSignal: adapter.stopSignal,
      beforeStop: conversation?.cancel,
      signal: AbortSignal.any([signal, hopeless.signal, lingering.signal]),
      onLine(line, stream) {
        if (stream !== "stdout") return;
        conversation?.receive(line);
        adapter.readLine?.(line).forEach(take);
      },
    });
  } finally {
    await conversation?.close(process);
    clearTimeout(grace);
    onSpent({ ...spent, durationMs: Date.now() - startedAt, edited: [...edited] });
  }
  if (lingering.signal.aborted && process.outcome === "stopped")
    return { ...report, process: { ...process, outcome: "exited", exitCode: 0 } };
  if (process.outcome === "exited") adapter.readExit?.(process).forEach(take);
  return { ...report, process };
}
