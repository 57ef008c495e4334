import { FILES, mapOtherCriteria } from "@gatewright/artifacts/internal";
import { listUnmappedCriteria } from "../feature/work-facts.js";
import { deriveAt, settleQuestions } from "../gates/derive-at-gate.js";
import { holdGate } from "../gates/hold-gate.js";
import { checkChangedCode } from "../review/changed-code.js";
import { mendAndRecheck } from "../review/recheck.js";
import { runReviewLoop } from "../review/review-loop.js";
import { listReviewers, runReviewWave } from "../review/reviewers.js";
import { recordVerification } from "../verify/verification.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { readBranchDiff } from "./changed-files.js";
import type { Build, BuildResult } from "./phase.js";
import { isOvertaken, isPresent } from "./progress.js";

/** With no implementation gate, its rules are applied here, to the diff against the default branch. */
export function* deriveReviewers(flow: Flow): Work<void> {
  const { agents } = yield* deriveAt(flow, ENTRIES.pipeline(at(RUN, "review")), "implementation");
  const hasReader = agents.some(({ area, state }) => state !== "skip" && (area === "review" || area === "delivery"));
  if (hasReader) yield* readBranchDiff(flow);
}

export function* review(flow: Flow, build: Build): Work<BuildResult> {
  if (flow.observe(ENTRIES.isPassedOver(at(RUN, "review")), () => isOvertaken(flow, "review")))
    return { skipsNext: false, build };
  let feedback: string | undefined;
  let loopNotes: string[] = [];
  let reviewed: string[] = [];
  for (let attempt = 1; ; attempt += 1) {
    const key = at(RUN, "review", attempt);
    if (flow.trace.verification === null) yield* recordVerification(flow, key, { tests: null, design: null });
    else if (reviewed.length === 0)
      yield* checkChangedCode(flow, build, { key, phase: "implementation", isReviewed: false });
    const reviewers = listReviewers(flow);
    const files = reviewers.map(({ file }) => file);
    const present = flow.observe(ENTRIES.presentReviews(key), () =>
      attempt === 1 ? files.filter((file) => isPresent(flow, file)) : reviewed,
    );
    const missing = reviewers.filter(({ file }) => !present.includes(file));
    yield* runReviewWave(flow, {
      key,
      reviewers: missing,
      material: { "Changes that a person asked for": feedback },
    });
    // Reviews that were there already may have been answered, and a request for changes is one to the reviewers.
    if (attempt === 1 && missing.length > 0) loopNotes = yield* runReviewLoop(flow, at(key, "loop"), reviewers, build);
    flow.trace.produced.add("review");

    const unmapped = flow.observe(ENTRIES.unmappedCriteria(key), () =>
      files.includes(FILES.testVerification)
        ? listUnmappedCriteria(flow.feature).filter(
            (id) => !flow.trace.slices || !mapOtherCriteria(flow.trace.slices).has(id),
          )
        : [],
    );
    const outcome = yield* holdGate(flow, {
      id: "review",
      key: at(key, "gate"),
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
    return { skipsNext: outcome.option === "skip-next", build: yield* mendAndRecheck(flow, "review", build) };
  }
}

/** The delivery rules belong to the review gate. Where none was held, they are applied without one. */
export function* deriveDelivery(flow: Flow): Work<void> {
  if (flow.trace.pipeline?.gate === "review") return;
  const key = at(RUN, "delivery");
  const pipeline = yield* deriveAt(flow, ENTRIES.pipeline(key), "review");
  yield* settleQuestions(flow, key, pipeline, ["manual-qa", "unknown-fact", "choose-agents"]);
}
