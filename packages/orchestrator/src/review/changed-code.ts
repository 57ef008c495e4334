// "Complete" names a tree. Whatever changed while the run waited is tested, and reviewed, before it goes on.

import { CONFIG_FILE } from "@gatewright/project";
import { holdGate } from "../gates/hold-gate.js";
import { hasRowAboveLow, pickSignals } from "../gates/signals.js";
import type { PhaseName } from "../phase-names.js";
import type { Build } from "../phases/phase.js";
import { LEAD } from "../phases/plan.js";
import { isProjectFile, listChangesSince, loadTree, snapshotTree } from "../verify/code-tree.js";
import { runProjectTests } from "../verify/test-run.js";
import {
  listChangedInputs,
  listSome,
  recordVerification,
  verifyLayeredWork,
  verifySoloWork,
} from "../verify/verification.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key } from "../workflow/keys.js";
import { listReviewers, nameRechecks, runReviewWave } from "./reviewers.js";

export interface Occasion {
  key: Key;
  phase: PhaseName;
  /** False ahead of the review, which will see the changes anyway. */
  isReviewed: boolean;
}

/** Repeats until the tree is the one that was last checked. */
export function* checkChangedCode(flow: Flow, built: Build, { phase, isReviewed, ...occasion }: Occasion): Work<Build> {
  const { trace } = flow;
  let build = built;
  for (let count = 1; ; count += 1) {
    const key = at(occasion.key, "changes", count);
    const entry = ENTRIES.treeChanges(key);
    if (trace.verification === null || flow.skips(entry)) return build;
    const { files, undone, ignored } = yield* flow.once(entry, "See whether the code has changed", () =>
      compareTrees(flow),
    );
    if (files?.length === 0 && ignored.length === 0) return build;

    for (const file of files?.filter(isProjectFile) ?? []) trace.editedFiles.add(file);
    if (build.implementer === null) yield* recordVerification(flow, key, { tests: null, design: null });
    else if (files?.every(isProse) && ignored.length === 0) {
      const tests = yield* flow.once(ENTRIES.testRun(key), "Run the tests", () => runProjectTests(flow));
      yield* recordVerification(flow, key, { tests, design: trace.verification.design });
    } else yield* build.implementer === LEAD ? verifyLayeredWork(flow, key) : verifySoloWork(flow, key);
    flow.log("changed files checked again", { note: files?.slice(0, 10).join(", ") });

    const toReview = isReviewed ? (files ?? []).filter((file) => !isProse(file) && file !== CONFIG_FILE) : [];
    const due = toReview.length === 0 ? [] : listReviewers(flow);
    if (due.length > 0) build = { ...build, rechecks: build.rechecks + 1 };
    const reviewers = nameRechecks(due, build.rechecks);
    const material = { "Why you look again": "These files were changed after the review." };
    const wave = yield* runReviewWave(flow, { key: at(key, "recheck"), reviewers, files: toReview, material });
    yield* holdGate(flow, {
      id: "recheck",
      key: at(key, "gate"),
      phase,
      files: reviewers.map(({ file }) => file),
      notes: files === null ? [] : ["Changed since the last check:", ...listSome([...files, ...ignored])],
      offers: isReviewed ? ["fix"] : [],
      isHeldBack: undone.length > 0,
      listSignals: (walked) =>
        pickSignals({
          [`this run's changes to ${undone.join(", ")} are gone`]: undone.length > 0,
          "the recheck found something": hasRowAboveLow(walked) || walked.asked.length > 0,
          "an output was not valid at first": wave.wasRepeated,
        }),
    });
  }
}

async function compareTrees({ feature, trace }: Flow): Promise<Value<"treeChanges">> {
  const now = await snapshotTree(feature);
  const files = listChangesSince(feature, trace.verification?.tree ?? null, now);
  const own = (files ?? [...trace.changedFiles]).filter((file) => trace.changedFiles.has(file));
  const start = own.length === 0 ? null : loadTree(feature, trace.treeAtStart);
  const ignored = await listChangedInputs(feature, trace.verification);
  return {
    files,
    ignored,
    undone: start === null ? [] : own.filter((file) => start.files.get(file) === now.files.get(file)),
  };
}

/** The design is Markdown too, but the checks and the reviewers went by it. */
function isProse(path: string): boolean {
  return isProjectFile(path) && /\.(md|rst|adoc)$/i.test(path);
}
