import { findProgram } from "./find-program.js";
import { runProcess } from "./run-process.js";

const MAX_REPLY_CHARACTERS = 16 * 2 ** 20;

export interface ToolCall {
  cwd: string;
  timeoutMs: number;
}

/** Runs a tracker's CLI with no terminal. It finds its own credentials. A time-out also ends what a wrapper started. */
export async function runTool(call: ToolCall, tool: string, args: string[], input?: string): Promise<string> {
  if (findProgram(tool, call.cwd) === null) throw new Error(`${tool} is not installed, or not on the PATH`);
  const { outcome, exitCode, signal, stdout, stderr } = await runProcess({
    command: [tool, ...args],
    cwd: call.cwd,
    // Never our own stdin: `jira issue edit` would take it for a new description.
    input,
    env: { NO_COLOR: "1", CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined },
    timeoutMs: call.timeoutMs,
    graceMs: 500,
    tailCharacters: MAX_REPLY_CHARACTERS,
    // A description is written back, so it must come as it is.
    stdoutIsData: true,
  });
  if (outcome === "timed-out") throw new Error(describeTimeout(tool, call));
  if (exitCode !== 0) throw new Error(`${tool} failed: ${stderr.trim() || signal || `exit ${exitCode}`}`);
  return stdout;
}

export function describeTimeout(name: string, { timeoutMs }: ToolCall): string {
  return `${name} did not answer within ${timeoutMs / 1000} s`;
}
