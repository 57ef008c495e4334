import { GatewrightError } from "@gatewright/artifacts";
import type { Snapshot } from "@gatewright/project";
import { keepFindings } from "../decide/keep-findings.js";
import { parseDecisions } from "../decide/parse-decision.js";
import { applyGateDecisions } from "../decide/plan-gate.js";
import { locateStep, type Position, UNKNOWN_WAVE } from "../decide/position.js";
import { takeDecisions } from "../decide/take-decisions.js";
import { adoptVerifyFile } from "../decide/take-over.js";
import { editContracts } from "../load/contracts-file.js";
import { type Feature, loadFeature } from "../load/feature.js";
import { identifyCode, isCode, isLayerReport, listChangesSince, snapshotTree } from "../load/tree.js";
import type { Workspace } from "../load/workspace.js";
import { parseFindings } from "../model/findings.js";
import type { Concern } from "../model/observation.js";
import type { StepOptions } from "../model/options.js";
import type { Stage } from "../model/step-report.js";

export interface Step {
  workspace: Workspace;
  feature: Feature;
  options: StepOptions;
  wave: number;
  position: Position;
  /** As the step found it. */
  tree: Snapshot;
  /** The plan gate's decisions that code could not apply. */
  concerns: Concern[];
}

/** What verify, scope and close all do first: people's decisions are applied and recorded before anything is checked. */
export async function beginStep(workspace: Workspace, stage: Stage, options: StepOptions): Promise<Step> {
  const decisions = (options.decisions ?? []).flatMap(parseDecisions);
  const findings = options.findings === undefined ? null : parseFindings(options.findings);
  adoptVerifyFile(workspace);
  const { concerns } = await applyGateDecisions(workspace);
  let feature = loadFeature(workspace);
  const wave = chooseWave(workspace, feature, stage, options.wave);
  const tree = await snapshotTree(workspace);
  const code = identifyCode(workspace, tree);
  workspace.state = keepFindings(workspace.state, findings, code);

  if (decisions.length > 0) {
    const { gaps, ownership, plan, ledger } = feature;
    const contracts = structuredClone(feature.contracts);
    const recorded = ledger.decisions.map(({ text }) => text);
    const input = {
      state: workspace.state,
      contracts,
      gaps,
      recorded,
      ownership,
      layersInScope: plan.layersInScope,
      tree: code,
    };
    const taken = takeDecisions(decisions, input);
    workspace.state = taken.state;
    for (const { id, kind, change, turn } of taken.state.answers) {
      if (kind !== "instruction" || change !== null || turn !== null || !id.startsWith("X")) continue;
      workspace.notices.push(
        `The instruction on ${id} changed no contract. To change a value, write "${id}: old -> new".`,
      );
    }
    await workspace.commit({ ledger: taken.ledger }, ...editContracts(workspace, contracts));
    feature = loadFeature(workspace);
  }

  const changes = listChangesSince(workspace, workspace.state.last?.after.tree ?? null, tree);
  const changed = changes?.some((change) => isCode(change) || isLayerReport(change)) ?? false;
  const position = locateStep(workspace.state, { stage, wave, round: options.round, changed });
  return { workspace, feature, options, wave, position, tree, concerns };
}

function chooseWave(
  { state }: Workspace,
  { plan, implementation }: Feature,
  stage: Stage,
  asked: number | undefined,
): number {
  const { totalWaves } = plan;
  if (asked !== undefined && (asked < 1 || asked > totalWaves)) {
    throw new GatewrightError("unknown-wave", `There is no wave ${asked}: the plan has ${totalWaves}.`);
  }
  const last = state.last?.report;
  const isOpen =
    last !== undefined && last.wave !== UNKNOWN_WAVE && !(last.kind === "close" && last.verdict === "pass");
  const next = implementation === null ? 1 : (implementation.nextWave ?? totalWaves);
  // A fix pass mends what has been built.
  const isFixPass = stage === "scope" || state.fixPass !== null;
  const built = implementation?.nextWave ? Math.max(1, implementation.nextWave - 1) : next;
  return Math.min(totalWaves, asked ?? (isFixPass ? built : isOpen ? last.wave : next));
}
