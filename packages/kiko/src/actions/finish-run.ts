import { join } from "node:path";
import { listIgnoredChanges, runCancellable, saveSnapshot, watchIgnoredFiles } from "@gatewright/project";
import { findUnfinishedLanding, listTestChanges } from "../controller/decide-landing.js";
import { listEntries } from "../controller/entries.js";
import { type Action, type RunState, stop } from "../controller/state.js";
import { appendRecord } from "../files/progress.js";
import { land } from "../landing/land.js";
import { requestMerge } from "../landing/request-merge.js";
import { createTrialMerges } from "../landing/trial-merge.js";
import { switchBranch } from "../repositories/switch.js";
import { type Context, loadTestConfig } from "../run/context.js";
import { findLeftOutTests } from "../state/load-test-changes.js";
import { returnToWorkBranch } from "./settle-trees.js";

/** The roles say that the tests pass. Before the work lands, the controller sees for itself, on what a merge would give. */
export async function runTests(
  context: Context,
  state: RunState,
  { subject, targets }: Extract<Action, { type: "run-tests" }>,
): Promise<void> {
  const { paths, journal } = context;
  const { trials, conflicts } = await createTrialMerges(paths.branch, targets);
  if (trials.length > 0) journal.append({ type: "trying", commits: trials.map(({ commit }) => commit) });
  // In the user's own work trees, because only those have the dependencies and the settings that the tests need.
  for (const { path, commit, into } of trials) {
    context.notify(`Testing the merge of ${paths.branch} into ${into}, in ${path}.`);
    const refusal = await switchBranch(path, commit, { detach: true });
    if (refusal === null) continue;
    context.halt = stop(`The merge could not be tested. ${refusal}`, "Clear that up.");
    break;
  }
  const listInputs = await watchIgnoredFiles(paths.root);
  const testing = context.halt ? Promise.resolve({ failure: null }) : runTestCommands(context, state);
  // A call that is cancelled leaves nobody on a trial merge either.
  const { failure, ...seen }: TestOutcome = await testing.finally(() =>
    runCancellable(undefined, async () => {
      for (const { path } of trials) await returnToWorkBranch(context, path);
    }),
  );

  if (failure !== null && trials.length > 0) {
    const names = [...new Set(trials.map(({ into }) => into))].join(", ");
    const nextAction = `Merge ${names} into ${paths.branch}, mend it and commit. Changed code goes back to review.`;
    context.halt = stop(`On the merge with ${names}: ${failure}`, nextAction);
  } else if (failure !== null) {
    context.halt = stop(failure, `Mend it and commit on ${paths.branch}. Changed code goes back to review.`);
  } else if (context.halt === undefined) {
    const ignoredInputs = saveSnapshot(paths.ownFolder, listInputs());
    journal.append({ type: "tests-passed", subject, conflicts, ...seen, ignoredInputs });
  }
}

interface TestOutcome {
  failure: string | null;
  /** The command succeeded, but `true` would too. */
  isUnproven?: boolean;
  leftOut?: string[];
}

async function runTestCommands(context: Context, state: RunState): Promise<TestOutcome> {
  const { paths, notify } = context;
  const { judgeRun, runTests: run, wholeSuite } = await import("@gatewright/tests");
  const config = loadTestConfig(context);
  const options = { root: paths.root, config, journalFolder: paths.ownFolder, onProgress: notify };
  const signal = context.options.controls?.signal;
  const result = await run(wholeSuite("ahead of landing"), { ...options, signal });
  const { outcome, note, details } = judgeRun(result, config.command ?? "");
  if (outcome !== "failed") {
    const { describeSilence } = await import("../landing/silenced-run.js");
    const silence = await describeSilence(context, state, result);
    const leftOut = [...silence, ...(await findLeftOutTests(context, state, result))];
    return { failure: null, isUnproven: outcome === "unproven", leftOut };
  }
  const summary = `The tests do not pass, so nothing was landed: ${note} The whole output is in ${join(paths.ownFolder, "logs")}.`;
  return { failure: [summary, ...details].join("\n") };
}

/** Step 13. */
export async function landWork(
  context: Context,
  state: RunState,
  { choice, targets }: Extract<Action, { type: "land" }>,
): Promise<void> {
  const { paths, records } = state;
  const passed =
    choice === "keep" || targets.length === 0 ? undefined : listEntries(state.entries, "tests-passed").at(-1);
  // The commits are the ones that were tested, but an env file may not be.
  if (passed && (await listIgnoredChanges(paths.root, paths.ownFolder, passed.ignoredInputs)).length > 0)
    return runTests(context, state, { type: "run-tests", subject: passed.subject, targets });
  // A landing that a kill cut short may have merged the work already, and then git shows none of it.
  const begun = findUnfinishedLanding(state) && listEntries(state.entries, "landing").at(-1);
  const testChanges = begun?.testChanges ?? listTestChanges(state, listEntries(state.entries, "tests-passed").at(-1));
  context.journal.append({ type: "landing", position: records.length, choice, targets, testChanges });
  const problems =
    choice === "pr" ? await requestMerge(context, state, targets) : await land(choice, paths.branch, targets);
  if (problems.length === 0) {
    appendRecord(paths, { type: "complete" });
    return;
  }
  context.journal.append({ type: "landing-stopped" });
  context.halt = stop(problems.join("\n"), `Clear that up on ${paths.branch}, or land it another way.`);
}
