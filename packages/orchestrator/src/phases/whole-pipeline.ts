import { AREAS } from "@gatewright/derive/internal";
import { retireLoopState } from "../books/loops-file.js";
import { listOpenItems } from "../feature/gate-facts.js";
import type { Ending, Flow, Work } from "../workflow/flow.js";
import { architecturePhase, requirementsPhase } from "./analysis.js";
import { documentationPhase, qaPhase, releasePhase } from "./delivery.js";
import { beginFollowUp } from "./follow-up.js";
import { offerGitignore } from "./gitignore.js";
import { implementationPhase } from "./implementation.js";
import type { Phase } from "./phase.js";
import { planPhase } from "./plan.js";
import { readInheritance } from "./progress.js";
import { type Request, takeRequest } from "./request.js";
import { reviewPhase } from "./review.js";
import { startRun } from "./start.js";
import { labelSize, writeBack } from "./write-back.js";

/** After the start gate, in their fixed order. */
const PHASES: Phase[] = [
  requirementsPhase,
  architecturePhase,
  planPhase,
  implementationPhase,
  reviewPhase,
  qaPhase,
  releasePhase,
  documentationPhase,
];

export function* runWholePipeline(flow: Flow, asked: Request): Work<Ending> {
  const { feature, trace } = flow;
  const request = yield* takeRequest(flow, asked);
  const { everyGate, everyWave } = readInheritance(flow);
  Object.assign(trace, { everyGate, everyWave });
  // This run has begun no loop yet, so a Loop State can only be one that upstream left.
  yield* flow.once("loops", "Open the feature folder", () => retireLoopState(feature));
  yield* offerGitignore(flow);

  const followUp = request.isFollowUp ? yield* beginFollowUp(flow) : undefined;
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

  let isSkipping = false;
  for (const phase of PHASES) {
    trace.phase = phase.name;
    // The plan and the code are one agent's work, so with no implementer chosen both are skipped.
    if (isSkipping && phase === planPhase && hasImplementer(flow)) {
      flow.log("plan phase", { choice: "skipped at the gate before it" });
      isSkipping = false;
    } else if (phase.prepare) yield* phase.prepare(flow);
    if (phase.isActive(flow) && isSkipping) {
      flow.log(`${phase.name} phase`, { choice: "skipped at the gate before it" });
      isSkipping = false;
    } else if (phase.isActive(flow)) {
      isSkipping = (yield* phase.run(flow)).option === "skip-next";
    }
    trace.produced.add(phase.name);
  }
  if (savesLast) yield* writeBack(flow, pipeline);

  const covered = followUp && [...followUp.covered, ...(trace.pipeline?.areas ?? [])];
  trace.coveredAreas = covered === undefined ? null : AREAS.filter((area) => covered.includes(area));
  const { questions, constraints } = yield* flow.once("close-out", "Close the run", () => listOpenItems(feature));
  flow.log("close-out", {
    verdict: "complete",
    note: `open questions: ${questions.length}; open constraints: ${constraints.length}`,
  });
  return { complete: true, reason: `The run is complete. It covered: ${trace.pipeline?.areas.join(", ")}.` };
}

function hasImplementer({ trace }: Flow): boolean {
  return trace.pipeline?.agents.some(({ area, state }) => area === "development" && state !== "skip") ?? false;
}
