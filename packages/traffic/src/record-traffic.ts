import {
  findProjectRoot,
  GatewrightError,
  loadConfig,
  type ProcessResult,
  quoteCause,
  runProcess,
  testConfigSchema,
} from "@gatewright/project";
import { runRecorded } from "./record/run-recorded.js";
import type { Traffic } from "./traffic.js";

export interface RecordTrafficOptions {
  cwd: string;
  onProgress?(message: string): void;
}

/** The shell's own codes for a program that is not executable, or not there. */
const NOT_RUN = [126, 127];

/** Runs `test.prepare` and `test.command`, and gives the exchanges that the app served meanwhile. */
export async function recordTraffic({ cwd, onProgress = () => {} }: RecordTrafficOptions): Promise<Traffic> {
  const config = loadConfig(findProjectRoot(cwd));
  const { prepare, command, timeoutSeconds } = config.section("test", testConfigSchema);
  if (command === undefined) {
    throw new GatewrightError("no-test-command", "test.command is missing from gatewright.yaml.", {
      hint: "Run gatewright init, or give a recording with --har FILE.",
      exitCode: 3,
    });
  }
  const options = { cwd: config.root, timeoutMs: timeoutSeconds * 1000, endsWithUs: true };
  if (prepare !== undefined) {
    onProgress(`Running ${prepare}`);
    const prepared = await runProcess({ ...options, command: prepare });
    if (prepared.exitCode !== 0) throw describeFailure("test.prepare", prepared);
  }
  onProgress(`Running ${command}`);
  const { result, recording } = await runRecorded({ ...options, command }, { config });
  if (result.outcome !== "exited" || result.exitCode === null || NOT_RUN.includes(result.exitCode)) {
    throw describeFailure("test.command", result);
  }
  const { exchanges, notices } = recording;
  const failed = result.exitCode === 0 ? [] : [`The tests failed, with exit code ${result.exitCode}.`];
  const silent = exchanges.length > 0 ? [] : [recording.silence];
  return { kind: "traffic", testExitCode: result.exitCode, exchanges, notices: [...failed, ...silent, ...notices] };
}

function describeFailure(setting: string, { outcome, exitCode, signal, output }: ProcessResult): GatewrightError {
  const how = outcome === "timed-out" ? "timed out" : `ended with ${exitCode ?? signal}`;
  return new GatewrightError("tests-not-run", `${setting} ${how}: ${quoteCause(output)}`);
}
