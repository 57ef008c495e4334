import { FILES } from "@gatewright/artifacts/internal";
import { listUnmappedCriteria } from "../feature/work-facts.js";
import { deriveAt, settleQuestions } from "../gates/derive-at-gate.js";
import { type GateOutcome, holdGate } from "../gates/hold-gate.js";
import { mendAndRecheck } from "../review/recheck.js";
import { runReviewLoop } from "../review/review-loop.js";
import { listReviewers, runReviewWave } from "../review/reviewers.js";
import type { Flow, Work } from "../workflow/flow.js";
import { readBranchDiff } from "./changed-files.js";
import type { Phase } from "./phase.js";
import { isOvertaken, isPresent } from "./progress.js";

export const reviewPhase: Phase = {
  name: "review",
  *prepare(flow: Flow): Work<void> {
    if (flow.trace.implementer !== null) return;
    // No implementation gate was held, so its rules are applied here, to the diff against the default branch.
    const { agents } = yield* deriveAt(flow, "review/derived", "implementation");
    const hasReader = agents.some(({ area, state }) => state !== "skip" && (area === "review" || area === "delivery"));
    if (hasReader) yield* readBranchDiff(flow);
  },
  isActive: (flow) => listReviewers(flow).length > 0,
  *run(flow: Flow): Work<GateOutcome> {
    if (flow.observe("review/passed over", () => isOvertaken(flow, "review"))) return { option: "approve" };
    let feedback: string | undefined;
    let loopNotes: string[] = [];
    let reviewed: string[] = [];
    for (let attempt = 1; ; attempt += 1) {
      const key = `review ${attempt}`;
      const reviewers = listReviewers(flow);
      const files = reviewers.map(({ file }) => file);
      const present = flow.observe(`${key}/present`, () =>
        attempt === 1 ? files.filter((file) => isPresent(flow, file)) : reviewed,
      );
      const missing = reviewers.filter(({ file }) => !present.includes(file));
      yield* runReviewWave(flow, {
        key,
        reviewers: missing,
        material: { "Changes that a person asked for": feedback },
      });
      // Reviews that were there already may have been answered, and a request for changes is one to the reviewers.
      if (attempt === 1 && missing.length > 0) loopNotes = yield* runReviewLoop(flow, `${key}/loop`, reviewers);
      flow.trace.produced.add("review");

      const unmapped = flow.observe(`${key}/unmapped`, () =>
        files.includes(FILES.testVerification) ? listUnmappedCriteria(flow.feature) : [],
      );
      const outcome = yield* holdGate(flow, {
        id: "review",
        key: `${key}/gate`,
        phase: "review",
        files,
        derives: "review",
        notes: [...loopNotes, ...unmapped.map((id) => `The test verification does not mention ${id}.`)],
        offers: ["request-changes", "fix", "skip-next"],
        isOutdated: () => listReviewers(flow).some(({ file }) => !files.includes(file)),
      });
      feedback = outcome.feedback;
      reviewed = outcome.option === "reopen" ? files : [];
      if (outcome.option === "reopen" || outcome.option === "request-changes") continue;
      yield* mendAndRecheck(flow, "review");
      return outcome;
    }
  },
};

/** The delivery rules belong to the review gate. Where none was held, they are applied without one. */
export function* deriveDelivery(flow: Flow): Work<void> {
  if (flow.trace.pipeline?.gate === "review") return;
  const pipeline = yield* deriveAt(flow, "delivery/derived", "review");
  yield* settleQuestions(flow, "delivery", pipeline, ["manual-qa", "unknown-fact", "choose-agents"]);
}
