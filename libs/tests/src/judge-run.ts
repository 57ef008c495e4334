import { showsFailedTest, showsPassedTest } from "@gatewright/project";
import type { TestRun } from "./run-tests.js";

export interface RunVerdict {
  /** `unproven`: the command succeeded, but `true` would too. */
  outcome: "passed" | "failed" | "unproven";
  /** One sentence. */
  note: string;
  /** After a failure: the tests that failed, or else the end of the output. */
  details: string[];
}

const TAIL_LINES = 20;
const FAILURES_LISTED = 10;

/** What a run of the whole suite shows, for a caller that has no plan to hold it against. */
export function judgeRun(run: TestRun, command: string): RunVerdict {
  const { faults, exitCode, results, output } = run;
  const fail = (note: string): RunVerdict => ({ outcome: "failed", note, details: listDetails(run) });
  const fault = faults.find(({ setting }) => setting !== "test.coverage");
  if (fault !== undefined && !exitCode) return fail(`${fault.setting} does not work: ${fault.text}.`);
  const count = (wanted: string): number => results?.filter(({ outcome }) => outcome === wanted).length ?? 0;
  const counts = ["passed", "failed", "skipped"].map((outcome) => `${count(outcome)} ${outcome}`).join(", ");
  const exit = `${command} exited with ${exitCode}`;
  const note = results === null ? `${exit}.` : `${counts}; ${exit}.`;
  if (exitCode !== 0 || count("failed") > 0) return fail(note);
  if (results === null && showsFailedTest(output)) return fail(`${exit}, but its summary counts failed tests.`);
  const retried = results?.find(({ isRetryInferred }) => isRetryInferred);
  if (retried !== undefined && showsPassedTest(output) !== true) {
    const doubt = `"${retried.title}" failed and then passed, and only the exit code says that this is one test.`;
    return { outcome: "unproven", note: `${note} ${doubt}`, details: [] };
  }
  const hasPassed = results === null ? showsPassedTest(output) : count("passed") > 0;
  if (hasPassed === null) return { outcome: "unproven", note: `${exit}, with no sign that a test ran.`, details: [] };
  return hasPassed ? { outcome: "passed", note, details: [] } : fail(`${exit}, but no test ran.`);
}

function listDetails({ results, output }: TestRun): string[] {
  const failures = results?.filter(({ outcome }) => outcome === "failed") ?? [];
  if (failures.length > 0)
    return failures.slice(0, FAILURES_LISTED).map(({ title, message }) => `${title}: ${message}`);
  return output
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-TAIL_LINES);
}
