// A test that cannot fail proves nothing. So the tests run again in a throwaway copy, where things are made wrong.
import type { DrawnResponse } from "@gatewright/checks";
import { listSome, quoteCause, restoreFiles, type ThrowawayCopy, testConfigSchema } from "@gatewright/project";
import type { CriterionRow, TestCopy, TestRun } from "@gatewright/tests";
import { describeConfinedFailure, listSenders, showsDenial } from "@gatewright/tests";
import type { Step } from "../../load/step.js";
import type { Observation } from "../../model/observation.js";
import { SOURCES } from "../../model/sources.js";
import { alterResponses, type Target } from "./alter-responses.js";
import { type Criterion, findEarlierCode, judgeOnEarlierCode, observeCriteria } from "./earlier-code.js";
import { type RunTrial, withTrialGround } from "./trial-ground.js";

export interface ProofInput {
  run: TestRun;
  /** The promised responses whose cases are met. Null when the tests sent the app no request. */
  responses: DrawnResponse[] | null;
  hasResponses: boolean;
  /** Those whose cases are met, with their passing tests. */
  criteria: Criterion[];
}

export interface Proof {
  /** Each takes the place of the observation with its field, if there is one. */
  observations: Observation[];
  canFail: Map<string, CriterionRow["canFail"]>;
  notices: string[];
}

const RESPONSES = "the responses' tests can fail";
const CRITERIA = "the criteria's tests can fail";

export async function proveTests(step: Step, { run, responses, hasResponses, criteria }: ProofInput): Promise<Proof> {
  const { workspace } = step;
  const proof: Proof = { observations: [], canFail: new Map(), notices: [] };
  if (!workspace.config.section("test", testConfigSchema).prove) {
    return { ...proof, notices: ["test.prove is false, so nothing shows that the tests can fail."] };
  }
  const leave = (field: string, reason: string): void => {
    proof.observations.push({ outcome: "unchecked", layer: "tests", source: SOURCES.test, field, reason });
  };
  const targets = (responses ?? []).flatMap(({ name, alteration, exchanges }): Target[] =>
    alteration === null ? [] : [{ name, alteration, senders: listSenders(exchanges, run) }],
  );
  const earlier = criteria.length === 0 ? null : await findEarlierCode(step);
  if (responses === null && hasResponses) leave(RESPONSES, "no request of the tests was seen to reach the app");
  if (earlier === null && criteria.length > 0) leave(CRITERIA, "no source is known to differ from before the feature");
  if (targets.length === 0 && earlier === null) return proof;

  return withTrialGround(workspace, async (copy, runTrial) => {
    const criteriaFiles = earlier === null ? [] : criteria.flatMap(({ tests }) => tests.map(({ file }) => file));
    const files = [...targets.flatMap(({ senders }) => senders.map(({ testFile }) => testFile)), ...criteriaFiles];
    const recording = targets.length === 0 ? undefined : {};
    const control =
      copy.doubts.length > 0
        ? null
        : await runTrial({ purpose: "a control run in a throwaway copy", files, recording });
    const fault = control === null ? (copy.doubts[0] ?? "") : findControlFault(control, copy);
    if (control === null || fault !== null) {
      for (const field of [targets.length > 0 && RESPONSES, earlier !== null && CRITERIA])
        if (field) leave(field, fault ?? "");
      return proof;
    }

    proof.observations.push(...(await alterResponses(targets, control, runTrial)));
    if (earlier === null) return proof;
    const obstacle = await confineTrials(copy, runTrial, criteriaFiles);
    if (obstacle !== null) {
      leave(CRITERIA, obstacle);
      return proof;
    }
    const lost = await restoreFiles({ ...workspace, copyRoot: copy.root }, earlier.snapshot, earlier.paths);
    if (lost.length > 0) {
      leave(CRITERIA, `${listSome(lost)} cannot be brought back as before the feature`);
      return proof;
    }
    const before = await runTrial({
      purpose: "the criteria on the code from before the feature",
      files: criteriaFiles,
      prepares: true,
    });
    // Today's code may have found the schema as it wants it, where older code would write.
    if (showsDenial(before)) {
      leave(CRITERIA, describeConfinedFailure(before, copy));
      return proof;
    }
    const judged = criteria.map((criterion) => ({ ...criterion, canFail: judgeOnEarlierCode(criterion, before) }));
    proof.observations.push(...observeCriteria(judged));
    return { ...proof, canFail: new Map(judged.map(({ name, canFail }) => [name, canFail])) };
  });
}

/** Why a failure in the sandbox would say nothing about the older code, or null. */
async function confineTrials(copy: TestCopy, runTrial: RunTrial, files: (string | null)[]): Promise<string | null> {
  const problem = await copy.confine();
  if (problem !== null) return `the code from before the feature was not run: ${problem}`;
  const control = await runTrial({ purpose: "a control run in the sandbox", files, prepares: true });
  return findControlFault(control, copy) && describeConfinedFailure(control, copy);
}

/** A part of the suite may miss the runner's own coverage threshold, so a report of passes counts for more than the exit code. */
function findControlFault({ exitCode, results, faults, output }: TestRun, copy: ThrowawayCopy): string | null {
  const failure = results?.find(({ outcome }) => outcome === "failed");
  const hasPassed =
    results === null ? exitCode === 0 : failure === undefined && results.some(({ outcome }) => outcome === "passed");
  if (hasPassed && faults.length === 0) return null;
  const cause = faults[0]?.text ?? (failure === undefined ? quoteCause(output) : `"${failure.title}" failed`);
  return [
    `the control run in a throwaway copy did not pass: ${copy.restorePaths(cause)}`,
    ...copy.leftOut.slice(0, 3),
  ].join("; ");
}
