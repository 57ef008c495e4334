import { GatewrightError } from "@gatewright/artifacts";
import { maskData, tryGit } from "@gatewright/project";
import { keepFindings } from "../decide/keep-findings.js";
import { type HumanDecision, parseDecisions } from "../decide/parse-decision.js";
import { locateStep, UNKNOWN_WAVE } from "../decide/position.js";
import { takeDecisions } from "../decide/take-decisions.js";
import { adoptVerifyFile } from "../decide/take-over.js";
import { type Feature, loadFeature } from "../load/feature.js";
import type { Step } from "../load/step.js";
import { identifyCode, isCode, isLayerReport, listChangesSince, snapshotTree } from "../load/tree.js";
import { readVerifyFile } from "../load/verify-file.js";
import type { Workspace } from "../load/workspace.js";
import { parseFindings } from "../model/findings.js";
import type { LeadState } from "../model/lead-state.js";
import type { StepOptions } from "../model/options.js";
import type { Stage } from "../model/step-report.js";
import { editContracts } from "../write/contracts-file.js";
import { applyGateDecisions } from "./gate.js";

/** What verify, scope and close all do first: people's decisions are applied and recorded before anything is checked. */
export async function beginStep(
  workspace: Workspace,
  stage: Stage,
  options: StepOptions,
  saved = workspace.savedState,
): Promise<Step> {
  const decisions = (options.decisions ?? []).flatMap(parseDecisions);
  const findings = options.findings === undefined ? null : maskData(parseFindings(options.findings));
  const adopted = adoptVerifyFile(saved, readVerifyFile(workspace), workspace.folder.name);
  const { concerns } = await applyGateDecisions(workspace, adopted);
  const loaded = loadFeature(workspace);
  const wave = chooseWave(adopted, loaded, stage, options.wave);
  const tree = await snapshotTree(workspace);
  const code = identifyCode({ state: adopted, tree });
  const judged = keepFindings(adopted, findings, code);
  const { state, feature } = await recordDecisions(workspace, decisions, { state: judged, feature: loaded }, code);

  const changes = listChangesSince({ workspace, state, tree }, state.last?.after.tree ?? null);
  const changed = changes?.some((change) => isCode(change) || isLayerReport(change)) ?? false;
  const position = locateStep(state, { stage, wave, round: options.round, changed });
  const isCapped = feature.reports.length > 0 || options.round !== undefined;
  const isCodeUnchanged = changes !== null && !changes.some(isCode);
  const notices = state.answers
    .filter(({ id, kind, change, turn }) => kind === "instruction" && change === null && turn === null && /^X/.test(id))
    .map(({ id }) => `The instruction on ${id} changed no contract. To change a value, write "${id}: old -> new".`);
  const head = await tryGit(workspace.root, ["rev-parse", "--verify", "HEAD"]);
  const commit = head.exitCode === 0 ? head.stdout.trim() : null;
  return {
    workspace,
    state,
    feature,
    options,
    commit,
    wave,
    position,
    isCapped,
    tree,
    isCodeUnchanged,
    concerns,
    notices,
  };
}

async function recordDecisions(
  workspace: Workspace,
  decisions: HumanDecision[],
  { state, feature }: Pick<Step, "state" | "feature">,
  code: string,
): Promise<Pick<Step, "state" | "feature">> {
  if (decisions.length === 0) return { state, feature };
  const { gaps, ownership, plan, ledger } = feature;
  const contracts = structuredClone(feature.contracts);
  const recorded = ledger.decisions.map(({ text }) => text);
  const input = { state, contracts, gaps, recorded, ownership, layersInScope: plan.layersInScope, tree: code };
  const taken = takeDecisions(decisions, input);
  await workspace.commit(taken.state, { ledger: taken.ledger }, ...editContracts(workspace, contracts));
  return { state: taken.state, feature: loadFeature(workspace) };
}

function chooseWave(
  state: LeadState,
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
