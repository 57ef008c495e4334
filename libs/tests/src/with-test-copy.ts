import {
  createThrowawayCopy,
  explainDenial,
  loadConfig,
  openSandbox,
  quoteCause,
  runProcess,
  type Sandbox,
  sandboxConfigSchema,
  type ThrowawayCopy,
  toOneLine,
} from "@gatewright/project";
import { announce, runTests, type TestRun, type TestRunOptions } from "./run-tests.js";
import { type TestSelection, wholeSuite } from "./selection.js";

export interface TestCopy extends ThrowawayCopy {
  runTests(selection: TestSelection, options: Partial<TestRunOptions>): Promise<TestRun>;
  /**
   * Call before a run on older code, which could push its schema to the tests' database, or generate its client into
   * the installed packages. Later runs are in the sandbox, and record no traffic. Gives why there is none, or null.
   */
  confine(): Promise<string | null>;
  /** Whether the sandbox kept something from this run, by its words or by a connection that failed. */
  wasDenied(run: TestRun): boolean;
}

/** uv does not start where it cannot write its cache, and npm's look for an update would count as a refusal. */
const CONFINED_ENV = { UV_NO_CACHE: "1", npm_config_update_notifier: "false" };

/** Lends a copy in which to test other code than the project's. */
export async function withTestCopy<Result>(
  project: TestRunOptions,
  work: (copy: TestCopy) => Promise<Result>,
): Promise<Result> {
  const copy = await createThrowawayCopy(project.root, { keepsEnvAndDatabaseFiles: true });
  let sandbox: Sandbox | undefined;
  try {
    const wereInstallsWritten = copy.watchInstalls();
    let hasPrepared = false;
    const result = await work({
      ...copy,
      runTests(selection, overrides) {
        const env = sandbox ? { ...copy.env, ...CONFINED_ENV, TMPDIR: copy.isolatedEnv.TMPDIR } : copy.env;
        const options = { ...project, ...overrides, root: copy.root, env, sandbox };
        hasPrepared ||= options.config.prepare !== undefined;
        return runTests(selection, options);
      },
      wasDenied: (run) => showsDenial(run) || (sandbox?.countRefusals() ?? 0) > 0,
      async confine() {
        const opened = await openSandbox(project.root, copy, []);
        if ("problem" in opened) return opened.problem;
        sandbox = opened;
        return null;
      },
    });
    const { use, allow } = loadConfig(project.root).section("sandbox", sandboxConfigSchema);
    await prepareAgain(
      project,
      copy,
      hasPrepared && (use !== "always" || allow.length > 0),
      await wereInstallsWritten(),
    );
    return result;
  } finally {
    sandbox?.close();
    copy.remove();
  }
}

export function showsDenial({ exitCode, output, results }: TestRun): boolean {
  return exitCode !== 0 && explainDenial([output, ...(results ?? []).map(({ detail }) => detail)].join("\n")) !== "";
}

/** The cause of a failure in the sandbox, and what a person can do about it. */
export function describeConfinedFailure({ output, results, faults }: TestRun, copy: ThrowawayCopy): string {
  const texts = [...(results ?? []).map(({ detail }) => detail), output];
  const denial = texts.flatMap((text) => text.split("\n")).find((line) => explainDenial(line) !== "");
  const failure = results?.find(({ outcome }) => outcome === "failed");
  const cause = denial ?? (failure ? `"${failure.title}" failed` : quoteCause(output));
  return copy.restorePaths(
    `${faults[0]?.setting ?? "test.command"} fails in the sandbox for older code (${toOneLine(cause, 300)}); ` +
      "older code may drop what is new, so add a port or folder to sandbox.allow only if it holds nothing of value",
  );
}

/** What the copy could reach is left made for its code. The same command in the project puts that back. */
async function prepareAgain(
  project: TestRunOptions,
  copy: ThrowawayCopy,
  hasPreparedStores: boolean,
  wasInstalled: boolean,
): Promise<void> {
  const wasReinstalled = copy.watchInstalls();
  const { prepare, ...config } = project.config;
  if (prepare !== undefined && (hasPreparedStores || wasInstalled)) {
    project.onProgress("Preparing the tests for the project's own code again.");
    await runProcess(announce(prepare, "prepare", project));
  }
  // Then it was the test command, as with a `pretest` script.
  if (wasInstalled && !(await wasReinstalled()))
    await runTests(wholeSuite("to put the installed packages back"), { ...project, config, log: "reinstall" });
}
