import type { Snapshot } from "@gatewright/project";
import { decideVerdict } from "../decide/verdict.js";
import { listWaiting, raiseWaiting } from "../decide/waiting.js";
import { saveTree } from "../load/tree.js";
import { writeVerifyFile } from "../load/verify-file.js";
import type { Write } from "../load/workspace.js";
import { sortLayers } from "../model/layers.js";
import type { TestMemory } from "../model/lead-state.js";
import type { Observation } from "../model/observation.js";
import type { RoutedRequest, StepReport, TestSummary } from "../model/step-report.js";
import type { Step } from "./begin-step.js";

export interface Evidence {
  observations: Observation[];
  routedRequests: RoutedRequest[];
  tests: TestSummary | null;
  memory: TestMemory | null;
  /** As the step leaves it. */
  tree: Snapshot;
  /** Overrides for the contracts. */
  writes: Write[];
}

/** Decides the verdict and notes it in the state. Nothing is written until the caller commits. */
export function concludeStep(step: Step, evidence: Evidence): { report: StepReport; writes: Write[] } {
  const { workspace, feature, position, wave } = step;
  const own = [...step.concerns, ...evidence.observations];
  // A scope reads its backlog anew.
  const observations = position.stage === "scope" ? own : [...own, ...raiseWaiting(workspace.state, own)];
  const { rows, exceptions, state } = decideVerdict(observations, workspace.state, feature.gaps, position);
  const rederived = state.contractsRederived ? [REDERIVED] : [];
  const report: StepReport = {
    kind: position.stage,
    feature: workspace.folder.name,
    round: position.round,
    wave,
    totalWaves: feature.plan.totalWaves,
    ...rows,
    routedRequests: evidence.routedRequests,
    acceptedGaps: feature.gaps,
    tests: evidence.tests,
    notices: [...rederived, ...workspace.notices],
    dryRun: workspace.dryRun,
  };

  const { turn, roundLimit, before } = position;
  const after = { tree: saveTree(workspace, evidence.tree), memory: evidence.memory };
  const named = report.fixTasks.map(({ layer }) => layer);
  const fixPass = state.fixPass && { ...state.fixPass, layers: sortLayers([...state.fixPass.layers, ...named]) };
  workspace.state = {
    ...state,
    fixPass,
    waiting: listWaiting(report),
    last: { report, turn, roundLimit, before, after, exceptions },
  };
  return { report, writes: [...evidence.writes, writeVerifyFile(report)] };
}

const REDERIVED =
  "The contracts were missing, and were re-derived from the architecture in this pass. The code was not written to them, so compare it with them before you trust it.";
