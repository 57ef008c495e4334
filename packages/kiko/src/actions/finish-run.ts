import { join } from "node:path";
import { runProcess } from "@gatewright/project";
import { type Action, type RunState, stop } from "../controller/state.js";
import { appendRecord } from "../files/progress.js";
import { land } from "../landing/land.js";
import { type Context, loadTestConfig } from "../run/context.js";

const SHOWN_LINES = 30;

/** The roles say that the tests pass. Before the work lands, the controller sees for itself. */
export async function runTests(context: Context, subject: string): Promise<void> {
  const { paths, options } = context;
  const test = loadTestConfig(context);
  const logFile = join(paths.ownFolder, "logs", "tests.log");
  for (const key of ["prepare", "command"] as const) {
    const command = test[key];
    if (command === undefined) continue;
    context.notify(`Running test.${key}: ${command}`);
    const { outcome, exitCode, signal, output } = await runProcess({
      command,
      cwd: paths.root,
      logFile,
      journalFolder: paths.ownFolder,
      label: `test.${key}`,
      timeoutMs: test.timeoutSeconds * 1000,
      signal: options.controls?.signal,
    });
    if (outcome === "exited" && exitCode === 0) continue;
    const ending = outcome === "exited" ? `ended with ${exitCode ?? signal}` : outcome.replace("-", " ");
    const tail = output.trimEnd().split("\n").slice(-SHOWN_LINES);
    context.halt = stop(
      [`test.${key} (${command}) ${ending}, so nothing was landed. The whole output is in ${logFile}.`, ...tail].join(
        "\n",
      ),
      `Mend it and commit on ${paths.branch}. Changed code goes back to review.`,
    );
    return;
  }
  context.journal.append({ type: "tests-passed", subject });
}

/** Step 13. */
export async function landWork(
  context: Context,
  { paths, records }: RunState,
  { choice, targets }: Extract<Action, { type: "land" }>,
): Promise<void> {
  context.journal.append({ type: "landing", position: records.length, choice, targets });
  const problems = await land(choice, paths.branch, targets);
  if (problems.length === 0) {
    appendRecord(paths, { type: "complete" });
    return;
  }
  context.journal.append({ type: "landing-stopped" });
  context.halt = stop(problems.join("\n"), `Clear that up on ${paths.branch}, or land it another way.`);
}
