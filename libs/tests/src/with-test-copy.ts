import { createThrowawayCopy, runProcess, type ThrowawayCopy } from "@gatewright/project";
import { announce, runTests, type TestRun, type TestRunOptions } from "./run-tests.js";
import { type TestSelection, wholeSuite } from "./selection.js";

export interface TestCopy extends ThrowawayCopy {
  runTests(selection: TestSelection, options: Partial<TestRunOptions>): Promise<TestRun>;
}

/**
 * Lends a copy in which to test other code than the project's. It shares the installed packages and the tests'
 * database, so `prisma generate` or `db push` there leaves them made for that code. The same command in the project
 * puts them back.
 */
export async function withTestCopy<Result>(
  project: TestRunOptions,
  work: (copy: TestCopy) => Promise<Result>,
): Promise<Result> {
  const copy = await createThrowawayCopy(project.root, { keepsEnvAndDatabaseFiles: true });
  try {
    const wereInstallsWritten = copy.watchInstalls();
    let hasPrepared = false;
    const result = await work({
      ...copy,
      runTests(selection, overrides) {
        const options = { ...project, ...overrides, root: copy.root, env: copy.env };
        hasPrepared ||= options.config.prepare !== undefined;
        return runTests(selection, options);
      },
    });
    const wasInstalled = await wereInstallsWritten();
    const wasReinstalled = copy.watchInstalls();
    const { prepare, ...config } = project.config;
    if (prepare !== undefined && (hasPrepared || wasInstalled)) {
      project.onProgress("Preparing the tests for the project's own code again.");
      await runProcess(announce(prepare, "prepare", project));
    }
    // Then it was the test command, as with a `pretest` script.
    if (wasInstalled && !(await wasReinstalled()))
      await runTests(wholeSuite("to put the installed packages back"), { ...project, config, log: "reinstall" });
    return result;
  } finally {
    copy.remove();
  }
}
