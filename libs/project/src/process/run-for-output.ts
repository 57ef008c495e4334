import { runProcess } from "./run-process.js";

export interface Workplace {
  root: string;
  /** Where child processes and logs are recorded. Null when nothing may be written. */
  journalFolder: string | null;
}

const TIMEOUT_SECONDS = 300;
const MAX_OUTPUT_MIB = 16;

/** Runs the command that the setting holds. A failure is a reason to leave points unchecked, not an error. */
export async function runForOutput(
  setting: string,
  command: string[],
  { root, journalFolder }: Workplace,
  env: Record<string, string | undefined>,
): Promise<{ output: string } | { problem: string }> {
  const limit = MAX_OUTPUT_MIB * 2 ** 20;
  const { outcome, exitCode, signal, stdout, stderr, output } = await runProcess({
    command,
    cwd: root,
    env,
    label: setting,
    journalFolder: journalFolder ?? undefined,
    timeoutMs: TIMEOUT_SECONDS * 1000,
    tailCharacters: limit,
    stdoutIsData: true,
    endsWithUs: true,
  });
  if (outcome === "timed-out") return { problem: `${setting} did not end within ${TIMEOUT_SECONDS} seconds` };
  if (exitCode !== 0)
    return { problem: `${setting} ended with ${exitCode ?? signal}: ${quoteCause(stderr || output)}` };
  if (stdout.length >= limit) return { problem: `${setting} printed more than the limit of ${MAX_OUTPUT_MIB} MiB` };
  // npm and pnpm announce a script on standard output before they run it.
  return { output: stdout.replace(/^\uFEFF?(\s*> .*\n)*/, "") };
}

/** The line of a program's output that most likely says what went wrong. */
export function quoteCause(output: string): string {
  const lines = output
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  const at = lines.findLastIndex((line) => /^[\w.]*(error|exception)\b.*:/i.test(line));
  // A line that ends in a colon only announces the cause.
  const cause = lines[at]?.endsWith(":") ? lines.slice(at, at + 2).join(" ") : lines.at(at);
  return cause?.slice(0, 300) ?? "it printed nothing";
}
