import { createThrowawayCopy, runProcess, type ThrowawayCopy } from "@gatewright/project";
import { announce, runTests, type TestRunOptions } from "./run-tests.js";
import { wholeSuite } from "./selection.js";

/**
 * Lends a copy in which to test other code than the project's. Its dependencies are links, so `prisma generate` or
 * `pip install -e .` there leaves the project's own made for that code. The same command in the project puts them back.
 */
export async function withTestCopy<Result>(
  project: TestRunOptions,
  work: (copy: ThrowawayCopy) => Promise<Result>,
): Promise<Result> {
  const copy = await createThrowawayCopy(project.root, { keepsEnvAndDatabaseFiles: true });
  try {
    const wereInstallsWritten = copy.watchInstalls();
    const result = await work(copy);
    if (await wereInstallsWritten()) await reinstall(project, copy);
    return result;
  } finally {
    copy.remove();
  }
}

async function reinstall(project: TestRunOptions, copy: ThrowawayCopy): Promise<void> {
  const { prepare, ...config } = project.config;
  project.onProgress("The run in the copy wrote to the installed packages. Making them for the project's code again.");
  if (prepare !== undefined) {
    const hasPrepareWritten = copy.watchInstalls();
    await runProcess(announce(prepare, "reinstall", project));
    if (await hasPrepareWritten()) return;
  }
  // Then it was the test command, as with a `pretest` script.
  await runTests(wholeSuite("to put the installed packages back"), { ...project, config, log: "reinstall" });
}
