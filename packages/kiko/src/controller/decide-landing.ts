import { nameRepository, shorten } from "../repositories/describe-repositories.js";
import { type EntryOf, findDispatching, landingChoiceSchema, listEntries } from "./entries.js";
import { openDialogue } from "./questions.js";
import { describeFixedFindings, listConcerns, listResults } from "./records.js";
import type { Action, RunState } from "./state.js";

/** Step 13, once the trees are clean. */
export function decideLanding(state: RunState): Action {
  const { paths, records, entries, answers, work, testCommand, testPrepare, isSpecEdited } = state;
  const targets = work.flatMap(({ path, tip, into, onto }) => (tip === null ? [] : [{ path, tip, into, onto }]));
  if (work.length > 0 && targets.length === 0) return { type: "land", choice: "merge", targets };
  const isUnreviewed = isSpecEdited || work.some(({ hasUnreviewedCode }) => hasUnreviewedCode);
  if (isUnreviewed) return { type: "dispatch", role: "reviewer" };

  const tips = targets.map(({ tip }) => tip).join(" ");
  const subject = [tips, ...targets.map(({ onto }) => onto), testPrepare, testCommand].filter(Boolean).join(" ");
  const passed = listEntries(entries, "tests-passed").findLast((entry) => entry.subject === subject);
  if (testCommand !== null && passed === undefined) return { type: "run-tests", subject, targets };

  const dialogue = openDialogue(answers, `land ${records.length} ${tips}`);
  const answer = dialogue.findAnswer("land");
  const testChanges = listTestChanges(state, passed);
  // The tests may have run again since the answer.
  const isOvertaken = answer?.option === "merge" && testChanges.some((change) => !answer.covers?.includes(change));
  if (answer !== undefined && !isOvertaken)
    return { type: "land", choice: landingChoiceSchema.parse(answer.option), targets };
  const conflicts = passed?.conflicts ?? [];
  const where = conflicts.length === 0 && targets.some(({ onto }) => onto) ? " on the merge" : "";
  const tested = passed?.isUnproven
    ? `test.command exited with 0${where}, but its output does not show that a test ran.`
    : `The tests pass${where}.`;
  return dialogue.ask(
    "land",
    [
      `${paths.branch} is ready to land. ${testCommand === null ? "No test.command is set, so no test was run." : tested}`,
      ...targets.map(({ path, tip, into }) => {
        const origin = into ?? "a branch that nothing records";
        return `Repository ${nameRepository(paths.root, path)}: ${shorten(tip)}, created from ${origin}`;
      }),
      ...work
        .filter(({ isMerged }) => isMerged)
        .map(({ path, into }) => `Repository ${nameRepository(paths.root, path)}: ${into} already has the work.`),
      ...conflicts,
      ...testChanges.map((change) => `Tests: ${change}`),
      ...describeUnverifiedFixes(state),
      ...listConcerns(records).map((concern) => `Concern: ${concern}`),
      ...describeForeignReview(state),
    ],
    // So that an answer given ahead prints the question too.
    [...(testCommand === null || passed?.isUnproven ? ["untested work"] : []), ...testChanges],
    // Whoever answered ahead counted on the tests as they were.
    { mustBeShown: testChanges.length > 0 },
  );
}

export function listTestChanges({ testChanges }: RunState, passed: EntryOf<"tests-passed"> | undefined): string[] {
  return [...new Set([...testChanges, ...(passed?.leftOut ?? [])])];
}

/** Files cannot show who wrote them, so the user hears that the review which counts was none of ours. */
function describeForeignReview({ records, entries }: RunState): string[] {
  const name = listResults(records).at(-1)?.name;
  return findDispatching(entries, name) ? [] : [`Gatewright did not dispatch the last review, results/${name}.md.`];
}

/** A "fix" may have touched only a comment, so the user hears what it was for. */
function describeUnverifiedFixes({ records, fixesChangedBehavior }: RunState): string[] {
  const latest = listResults(records).at(-1);
  if (latest?.fix !== "DONE" || fixesChangedBehavior) return [];
  return [
    "The last fixes changed no behavior, so no reviewer verified them. They were for:",
    ...describeFixedFindings(latest),
  ];
}

/** A landing that a kill cut short is finished as it was planned, unless a work branch has moved since. */
export function findUnfinishedLanding({ entries, records, work }: RunState): Action | undefined {
  const plan = entries.findLast(({ type }) => type === "landing" || type === "landing-stopped");
  if (plan?.type !== "landing" || plan.position !== records.length) return undefined;
  const { choice, targets } = plan;
  const isAsPlanned = work.every(({ tip }) => tip === null || targets.some((target) => target.tip === tip));
  return isAsPlanned ? { type: "land", choice, targets } : undefined;
}
