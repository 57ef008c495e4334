import { identifySnapshot, sortLayers, withoutTests } from "@gatewright/project";
import type { Step } from "../load/step.js";
import { findingsSchema } from "../model/findings.js";
import { bindExitCodeGaps } from "../model/gaps.js";
import type { LeadState } from "../model/lead-state.js";
import { isProblem, keyOf, type Observation } from "../model/observation.js";
import type { StepReport } from "../model/step-report.js";
import type { Evidence } from "../observe/evidence.js";
import { applyFindings, type Judged, listUnusedFindings } from "./apply-findings.js";
import { raiseLapsed, reopenLapsed } from "./keep-findings.js";
import { raiseMissingProof } from "./sufficiency.js";
import { decideVerdict } from "./verdict.js";
import { listWaiting, raiseWaiting } from "./waiting.js";

export interface StepOutcome {
  report: StepReport;
  /** For the journal. */
  state: LeadState;
  /** With the findings applied. */
  observations: Observation[];
}

const REDERIVED =
  "The contracts were missing, and were re-derived from the architecture in this pass. The code was not written to them, so compare it with them before you trust it.";

/** From what a step loaded and saw to its report and the next state. It reads and writes nothing. */
export function decideStep(step: Step, evidence: Evidence): StepOutcome {
  const { workspace, feature, position, wave } = step;
  const { observations, notices } = judgeEvidence(step, evidence);
  const last = step.isCodeUnchanged ? (step.state.last?.report ?? null) : null;
  const gaps = bindExitCodeGaps(feature.gaps, observations, last);
  const { rows, exceptions, state } = decideVerdict(observations, step.state, gaps, {
    ...position,
    isCapped: step.isCapped,
  });
  const report: StepReport = {
    kind: position.stage,
    feature: workspace.folder.name,
    commit: step.commit,
    round: position.round,
    wave,
    totalWaves: feature.plan.totalWaves,
    ...rows,
    routedRequests: evidence.routedRequests,
    criteria: evidence.criteria ?? [],
    acceptedGaps: feature.gaps,
    tests: evidence.tests,
    notices: [
      ...(state.contractsRederived ? [REDERIVED] : []),
      ...workspace.notices,
      ...step.notices,
      ...evidence.notices,
      ...notices,
    ],
    dryRun: workspace.dryRun,
  };

  const { turn, roundLimit, before } = position;
  const after = { tree: identifySnapshot(evidence.tree), memory: evidence.memory };
  const named = report.fixTasks.map(({ layer }) => layer);
  const next: LeadState = {
    ...state,
    ...evidence.toRemember,
    fixPass: state.fixPass && { ...state.fixPass, layers: sortLayers([...state.fixPass.layers, ...named]) },
    waiting: listWaiting(report),
    last: { report, turn, roundLimit, before, after, exceptions },
  };
  return { report, state: next, observations };
}

/** Adds what people and judges have said, and what is missing for a pass. */
function judgeEvidence({ state, feature, options, concerns }: Step, { observations, checked }: Evidence): Judged {
  // A scope reads its backlog anew.
  if (checked === null) return { observations: [...concerns, ...observations], notices: [] };
  const findings = state.findings?.given ?? findingsSchema.parse({});
  const layers = withoutTests(checked.layers);
  const judged = applyFindings(reopenLapsed(state.lapsed, onePerPoint(observations)), findings, layers[0] ?? "tests");
  const raised = onePerPoint([
    ...raiseLapsed(state.lapsed, judged.observations, feature.gaps),
    ...raiseMissingProof(judged.observations, layers, checked.design, options.strict ?? false),
  ]);
  const all = [...concerns, ...judged.observations, ...raised];
  return {
    observations: [...all, ...raiseWaiting(state, all)],
    notices: [...judged.notices, ...listUnusedFindings(findings, feature.ledger, observations)],
  };
}

/** Two tests may share a title, and two rows of a report a subject. */
function onePerPoint(observations: Observation[]): Observation[] {
  const points = new Map<string, Observation>();
  for (const point of observations) {
    const known = points.get(keyOf(point));
    if (known === undefined || known.outcome === "passed" || (isProblem(point) && !isProblem(known)))
      points.set(keyOf(point), point);
  }
  return [...points.values()];
}
