import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ArtifactData } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { editArtifact, type FeatureFolder, loadData } from "@gatewright/artifacts/node";
import { dropEmptyLines, fillEmptyLines } from "../choices/overrides.js";
import type { SavedRun } from "../choices/saved-run.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import { AGENTS, type AgentName, shortenName } from "../vocabulary.js";

type RunData = ArtifactData<"run">;

/** What a feature's run.md says about the pipeline, or null without one. A broken file throws, with its line. */
export function readRun(feature: FeatureFolder): SavedRun | null {
  const data = loadData(locateRun(feature), "run");
  return data && toSavedRun(data);
}

/** Changes the pipeline's keys in run.md, under its lock. For its other keys, use `editArtifact` with the kind `run`. */
export async function updateRun(feature: FeatureFolder, change: (run: SavedRun) => SavedRun): Promise<void> {
  await editArtifact(locateRun(feature), "run", (data) => {
    const before = toSavedRun(data);
    const changes = listChanges(before, change(before));
    const awaitsStart = before.status === "unstarted" && Object.keys(changes).length > 0;
    return { ...data, ...changes, ...(awaitsStart && { awaitsStart }) };
  });
}

/** Writes a confirmed pipeline to run.md, so that later calls resume it. Call it again after each gate. */
export async function recordPipeline(feature: FeatureFolder, pipeline: Pipeline): Promise<void> {
  const { source, size, effort, areas, autoFix, analysis, epic, overrides, agents } = pipeline;
  await editArtifact(locateRun(feature), "run", (data): RunData => {
    const before = toSavedRun(data);
    const isSaved = pipeline.issue.ref === null || (before.status !== "complete" && before.manual === "done");
    const changes = listChanges(before, {
      status: "resumed",
      lines: dropEmptyLines({ size, effort, areas, autoFix, analysis: analysis?.folder, ...overrides }),
      corrections: pipeline.corrections,
      derivation: source === "derived" || source === "override",
      agents: agents.filter(({ state }) => state === "run").map(({ name }) => name),
      manual: source !== "manual" ? null : isSaved ? "done" : "pending",
      decideEachStep: pipeline.decideEachStep,
      legacyChecklist: pipeline.legacyChecklist,
      checklistSetAside: pipeline.checklistSetAside,
    });
    // A person may have asked for every gate since the last time.
    const stopsEverywhere = before.status === "resumed" && data.phaseGates === "every_gate";
    return {
      ...data,
      ...changes,
      epicRef: epic && { id: null, groupId: null, ...(data.epicRef?.key === epic.key && data.epicRef), ...epic },
      phaseGates: stopsEverywhere ? "every_gate" : pipeline.phaseGates,
      quickFixMode: pipeline.quickFixMode,
      runStatus: data.runStatus === "stopped" ? "stopped" : "in_progress",
      awaitsStart: data.awaitsStart === null ? null : false,
    };
  });
}

function locateRun({ path }: FeatureFolder): string {
  return join(path, FILES.run);
}

function toSavedRun(data: RunData): SavedRun {
  const { size, effort, areas, epicRef, analysisRef, overrides, activeAgents } = data;
  const [skip, add] = [findAgents(overrides?.skip ?? []), findAgents(overrides?.add ?? [])];
  const autoFix = readBudget(data.loopPolicy);
  return {
    status: findStatus(data),
    lines: dropEmptyLines({ size, effort, areas, epic: epicRef?.key, analysis: analysisRef, autoFix, skip, add }),
    corrections: dropEmptyLines(data.corrections ?? {}),
    derivation: data.derivation === null ? null : data.derivation === "on",
    agents: activeAgents && findAgents(activeAgents),
    manual: data.manualPipeline,
    decideEachStep: data.agentDecisions === "ask",
    legacyChecklist: data.templateLegacy === true,
    checklistSetAside: data.checklistSetAside === true,
  };
}

function toKeys({ lines, corrections, derivation, agents, manual, ...run }: SavedRun): Partial<RunData> {
  const { size, effort, epic, analysis, areas, autoFix, skip, add } = fillEmptyLines(lines);
  const review = { mode: autoFix === 0 ? "manual" : "auto", maxRetries: autoFix } as const;
  return {
    effort,
    size,
    epicRef: epic === "" ? null : { key: epic, id: null, groupId: null },
    analysisRef: analysis,
    areas,
    derivation: derivation === null ? null : derivation ? "on" : "off",
    manualPipeline: manual,
    agentDecisions: run.decideEachStep ? "ask" : "derived",
    activeAgents: agents,
    overrides: { skip, add },
    loopPolicy: autoFix === null ? null : { review, phase3: null, phase4: null },
    templateLegacy: run.legacyChecklist,
    checklistSetAside: run.checklistSetAside,
    corrections: fillEmptyLines(corrections),
  };
}

/** Only the keys whose meaning changed, so that the others keep what a SavedRun does not hold. */
function listChanges(before: SavedRun, after: SavedRun): Partial<RunData> {
  const old: Record<string, unknown> = toKeys(before);
  return Object.fromEntries(
    Object.entries(toKeys(after)).filter(([key, value]) => !isDeepStrictEqual(value, old[key])),
  );
}

/** Replies never set `phase_gates`, and every start does, also one by the KAIROS prompts. */
function findStatus({ runStatus, phaseGates, awaitsStart, effort, activeAgents }: RunData): SavedRun["status"] {
  if (runStatus === "complete") return "complete";
  const hasPipeline = awaitsStart !== true && (effort !== null || activeAgents !== null);
  return phaseGates !== null || hasPipeline ? "resumed" : "unstarted";
}

/** Of an older file's two budgets, the larger counts. */
function readBudget(policy: RunData["loopPolicy"]): number | null {
  const loops = policy?.review ? [policy.review] : [policy?.phase3, policy?.phase4];
  const budgets = loops.flatMap((loop) => (loop?.mode === "manual" ? 0 : (loop?.maxRetries ?? [])));
  return budgets.length === 0 ? null : Math.max(...budgets);
}

function findAgents(names: string[]): AgentName[] {
  return names.flatMap(
    (name) => AGENTS.find((agent) => [agent, shortenName(agent)].includes(name.toLowerCase())) ?? [],
  );
}
