import { FILES } from "@gatewright/artifacts/internal";
import { AREAS, type Implementer } from "@gatewright/derive/internal";
import { retireLoopState } from "../books/loops-file.js";
import { writeChildIssues } from "../close/child-issues.js";
import { closeRun } from "../close/close-run.js";
import { willRun } from "../gates/derive-at-gate.js";
import { readStatuses } from "../gates/gate-ledger.js";
import type { PhaseName } from "../phase-names.js";
import { mendAndRecheck } from "../review/recheck.js";
import { listReviewers } from "../review/reviewers.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Ending, Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { writeArchitecture, writeRequirements } from "./analysis.js";
import { planQa, planRelease, writeDocumentation } from "./delivery.js";
import { produceDocument } from "./document-phase.js";
import { beginFollowUp } from "./follow-up.js";
import { offerGitignore } from "./gitignore.js";
import { implement } from "./implementation.js";
import { archiveRun } from "./new-run.js";
import { type Build, NO_BUILD, type PhaseResult } from "./phase.js";
import { chooseImplementer, needsPlan, writePlan } from "./plan.js";
import { readInheritance } from "./progress.js";
import { type Request, takeRequest } from "./request.js";
import { deriveDelivery, deriveReviewers, review } from "./review.js";
import { chooseSlice } from "./slices.js";
import { startRun } from "./start.js";
import { labelSize, writeBack } from "./write-back.js";

export function* runWholePipeline(flow: Flow, asked: Request): Work<Ending> {
  const { feature, trace } = flow;
  const request = yield* takeRequest(flow, asked);
  const { everyGate, everyWave } = readInheritance(flow);
  Object.assign(trace, { everyGate, everyWave });
  // This run has begun no loop yet, so a Loop State can only be one that upstream left.
  trace.ledgerAtLastGate = yield* flow.once(ENTRIES.folderOpened(), "Open the feature folder", async () => {
    await retireLoopState(feature);
    return readStatuses(feature);
  });
  yield* offerGitignore(flow);

  if (request.isNewRun) yield* archiveRun(flow, Boolean(request.prompt));
  const followUp = request.isFollowUp ? yield* beginFollowUp(flow) : undefined;
  if (request.context) {
    const output = { file: FILES.context, kind: "context" } as const;
    yield* produceDocument(flow, at(RUN, "context"), { role: "context-extractor-agent", output });
  }
  const pipeline = yield* startRun(flow, [
    ...(followUp ? [followUp.reply] : []),
    ...(request.newReplies ?? request.replies),
  ]);
  yield* labelSize(flow, pipeline);
  // Saved now, a checklist of analysis alone would bind the issue before anyone had seen that analysis.
  const savesLast =
    pipeline.writeBack === "save" &&
    pipeline.agents.every(({ state, area }) => state !== "run" || area === null || area === "analysis");
  if (!savesLast && !request.isFollowUp) yield* writeBack(flow, pipeline);

  const build = yield* runPhases(flow);
  if (savesLast) yield* writeBack(flow, pipeline);
  yield* mendAndRecheck(flow, "close", build);

  const covered = followUp && [...followUp.covered, ...(trace.pipeline?.areas ?? [])];
  trace.coveredAreas = covered === undefined ? null : AREAS.filter((area) => covered.includes(area));
  const hasAnalysed = trace.gated.has(FILES.requirements) || trace.gated.has(FILES.architecture);
  if (hasAnalysed && build.implementer === null) yield* writeChildIssues(flow);
  return yield* closeRun(flow, build.implementer !== null);
}

/** The phases after the start gate, in their fixed order. */
function* runPhases(flow: Flow): Work<Build> {
  const { trace } = flow;
  let isSkipping = false;
  /** `work` is false for a phase that the pipeline leaves out. Returns undefined if the phase did not run. */
  function* run<Result extends PhaseResult>(name: PhaseName, work: Work<Result> | false): Work<Result | undefined> {
    trace.phase = name;
    if (work && isSkipping) flow.log(`${name} phase`, { choice: "skipped at the gate before it" });
    const result = work && !isSkipping ? yield* work : undefined;
    if (work) isSkipping = result?.skipsNext ?? false;
    trace.produced.add(name);
    return result;
  }

  yield* run("requirements", willRun(trace.pipeline, "pm-agent") && writeRequirements(flow));
  yield* chooseSlice(flow, hasImplementer(flow));
  yield* run("architecture", willRun(trace.pipeline, "architect-agent") && writeArchitecture(flow));
  // The plan and the code are one agent's work, so skipping the plan skips both.
  const planned = yield* run("plan", (!isSkipping || hasImplementer(flow)) && choosePlan(flow));
  const implementer = planned?.implementer ?? null;
  const built = yield* run("implementation", implementer !== null && implement(flow, implementer));
  let build = built?.build ?? NO_BUILD;

  trace.phase = "review";
  if (implementer === null) yield* deriveReviewers(flow);
  build = (yield* run("review", listReviewers(flow).length > 0 && review(flow, build)))?.build ?? build;

  trace.phase = "qa";
  yield* deriveDelivery(flow);
  build = (yield* run("qa", willRun(trace.pipeline, "qa-plan-agent") && planQa(flow, build)))?.build ?? build;
  yield* run("release", willRun(trace.pipeline, "release-planner-agent") && planRelease(flow));
  yield* run("documentation", willRun(trace.pipeline, "documentation-agent") && writeDocumentation(flow));
  return build;
}

function* choosePlan(flow: Flow): Work<PhaseResult & { implementer: Implementer | null }> {
  const chosen = yield* chooseImplementer(flow);
  const implementer = chosen !== null && needsPlan(flow, chosen) ? yield* writePlan(flow, chosen) : chosen;
  return { skipsNext: false, implementer };
}

function hasImplementer({ trace }: Flow): boolean {
  return trace.pipeline?.agents.some(({ area, state }) => area === "development" && state !== "skip") ?? false;
}
