import { type TestConfig, testConfigSchema } from "@gatewright/project";
import { selectFiles, type TestCopy, type TestRun, withTestCopy } from "@gatewright/tests";
import type { RecordingOptions } from "@gatewright/traffic/internal";
import type { Workspace } from "../../load/workspace.js";

export interface Trial {
  /** What the progress line says that this run is for. */
  purpose: string;
  /** Null stands for a test whose file is not known. */
  files: (string | null)[];
  /** The source in the copy has changed, so `test.prepare` must run again. */
  prepares?: boolean;
  recording?: Omit<RecordingOptions, "config">;
}

export type RunTrial = (trial: Trial) => Promise<TestRun>;

/** A test that is handed a wrong answer may wait for ever. */
const MIN_TIMEOUT_SECONDS = 60;
const TIMEOUT_FACTOR = 5;

export function withTrialGround<Result>(
  workspace: Workspace,
  work: (copy: TestCopy, runTrial: RunTrial) => Promise<Result>,
): Promise<Result> {
  const { root, config, journalFolder, dryRun, onProgress } = workspace;
  return withTestCopy(
    {
      root,
      config: config.section("test", testConfigSchema),
      journalFolder: dryRun ? null : journalFolder,
      onProgress,
    },
    (copy) => work(copy, createTrialRunner(workspace, copy)),
  );
}

/** Runs test files in a copy. The first run, the control, sets the time that the later ones get. */
function createTrialRunner({ config: project, onProgress }: Workspace, copy: TestCopy): RunTrial {
  const stated = project.section("test", testConfigSchema);
  let timeoutSeconds: number | undefined;
  return async ({ purpose, files, prepares, recording }) => {
    onProgress(`Proving the tests: ${purpose}`);
    const config: TestConfig = { ...stated, coverage: undefined, prepare: prepares ? stated.prepare : undefined };
    if (config.prepare === undefined && timeoutSeconds !== undefined)
      config.timeoutSeconds = Math.min(timeoutSeconds, stated.timeoutSeconds);
    const startedAt = Date.now();
    const run = await copy.runTests(selectFiles(copy.root, config.command, files), {
      config,
      log: "prove",
      recording: recording && { config: project, ...recording },
      onProgress() {},
    });
    timeoutSeconds ??= Math.max(MIN_TIMEOUT_SECONDS, Math.ceil((TIMEOUT_FACTOR * (Date.now() - startedAt)) / 1000));
    return run;
  };
}
