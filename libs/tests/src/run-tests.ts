import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  type Env,
  maskData,
  type ProcessOptions,
  type ProcessResult,
  runProcess,
  type Sandbox,
  showsFailedTest,
  type TestConfig,
} from "@gatewright/project";
import { type Recording, type RecordingOptions, runRecorded } from "@gatewright/traffic/internal";
import { addOmittedFiles } from "./broken-files.js";
import { locateSource, mergeCoverage, readCoverage, toPercent } from "./reports/coverage.js";
import { foldRetries, readJunit, type TestResult } from "./reports/junit.js";
import { type ReportReader, watchReport } from "./reports/watch-report.js";
import type { TestSelection } from "./selection.js";

export interface TestFault {
  /** The setting to look at. */
  setting: "test.prepare" | "test.command" | "test.junit" | "test.coverage";
  text: string;
}

export interface TestRun {
  selection: TestSelection;
  /** Null when the command did not run to its end. */
  exitCode: number | null;
  /** The end of what the last command printed. */
  output: string;
  /** Null without a usable JUnit report. */
  results: TestResult[] | null;
  /** Percent of lines. Only a full run measures it. */
  coverage: number | null;
  /** Why this run cannot be trusted. */
  faults: TestFault[];
  /** Missing when it was not recorded. */
  traffic?: Recording;
}

export interface TestRunOptions {
  root: string;
  config: TestConfig;
  /** Null when nothing may be recorded. */
  journalFolder: string | null;
  /** Given, the app's traffic is recorded. */
  recording?: RecordingOptions;
  env?: Env;
  /** Not together with `recording`. */
  sandbox?: Sandbox;
  signal?: AbortSignal;
  /** The name of the log of `test.command`. */
  log?: string;
  onProgress(message: string): void;
}

const SHELL_NOT_FOUND = 127;
const SHELL_NOT_EXECUTABLE = 126;

export async function runTests(selection: TestSelection, options: TestRunOptions): Promise<TestRun> {
  const { root, config, sandbox } = options;
  const run = (line: ReturnType<typeof announce>): Promise<ProcessResult> =>
    runProcess({ ...line, command: sandbox?.wrap(line.command, root) ?? line.command });
  const notRun = (fault: TestFault, output = ""): TestRun => {
    return { selection, exitCode: null, output, results: null, coverage: null, faults: [fault] };
  };
  const command = selection.name === "related" ? selection.command : config.command;
  if (command === undefined) return notRun({ setting: "test.command", text: "it is missing from gatewright.yaml" });

  if (config.prepare !== undefined) {
    const prepared = await run(announce(config.prepare, "prepare", options));
    const text = describeBreakdown(prepared, config) ?? `it failed with exit code ${prepared.exitCode}`;
    if (prepared.outcome !== "exited" || prepared.exitCode !== 0) {
      return notRun({ setting: "test.prepare", text }, readOutput(prepared));
    }
  }

  const junit = config.junit === undefined ? null : watchReport(root, config.junit);
  const coverage =
    config.coverage === undefined || selection.name !== "full" ? null : watchReport(root, config.coverage);
  const line = announce(command, options.log ?? "tests", options);
  const { result, recording: traffic } =
    options.recording === undefined ? { result: await run(line) } : await runRecorded(line, options.recording);
  const breakdown = describeBreakdown(result, config);
  if (breakdown !== null) return notRun({ setting: "test.command", text: breakdown }, readOutput(result));
  const ended = { exitCode: result.exitCode, output: readOutput(result) };
  return { selection, traffic, ...ended, ...(await readReports(root, junit, coverage, ended)) };
}

async function readReports(
  root: string,
  junit: ReportReader | null,
  coverage: ReportReader | null,
  { exitCode, output }: Pick<TestRun, "exitCode" | "output">,
): Promise<Pick<TestRun, "results" | "coverage" | "faults">> {
  const cases = await junit?.(readJunit);
  const lines = await coverage?.((text, path) => readCoverage(text, (file) => locateSource(root, path, file)));
  const faults: TestFault[] = [];
  if (cases !== undefined && "fault" in cases) faults.push({ setting: "test.junit", text: cases.fault });
  // Several runners write no coverage after a failure.
  if (lines !== undefined && "fault" in lines && exitCode === 0)
    faults.push({ setting: "test.coverage", text: lines.fault });
  const listed = cases !== undefined && "reports" in cases ? maskData(cases.reports.flat()) : null;
  const hasSucceeded = exitCode === 0 && !showsFailedTest(output);
  return {
    results: listed && foldRetries(hasSucceeded ? listed : addOmittedFiles(listed, output), hasSucceeded ? 0 : 1),
    coverage: lines !== undefined && "reports" in lines ? toPercent(mergeCoverage(lines.reports)) : null,
    faults,
  };
}

export function announce(
  command: string,
  label: string,
  options: TestRunOptions,
): ProcessOptions & { command: string } {
  const { root, config, env, signal, journalFolder, onProgress } = options;
  onProgress(`Running ${command}`);
  const logging = journalFolder === null ? {} : { journalFolder, logFile: join(journalFolder, "logs", `${label}.log`) };
  return { command, cwd: root, env, signal, label, timeoutMs: config.timeoutSeconds * 1000, ...logging };
}

function describeBreakdown(
  { outcome, exitCode, signal }: ProcessResult,
  { timeoutSeconds }: TestConfig,
): string | null {
  if (outcome === "timed-out") return `it hung, and timed out after ${timeoutSeconds} s`;
  if (exitCode === null) return `it was ended by ${signal}`;
  if (exitCode === SHELL_NOT_FOUND) return "its program is missing (not found, exit code 127)";
  return exitCode === SHELL_NOT_EXECUTABLE ? "its program cannot be executed (exit code 126)" : null;
}

function readOutput({ output }: ProcessResult): string {
  return stripVTControlCharacters(output).trim();
}
