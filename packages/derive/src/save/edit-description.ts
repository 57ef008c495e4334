import { isDeepStrictEqual } from "node:util";
import {
  type ArtifactInput,
  GatewrightError,
  parseArtifact,
  renderArtifact,
  updateArtifact,
} from "@gatewright/artifacts";
import type { PipelineSection } from "@gatewright/artifacts/internal";
import { fillEmptyLines, mergeOverrides } from "../choices/overrides.js";
import { toSection } from "../choices/read-section.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import { AGENTS, type AgentName, EFFORT_BY_SIZE, isImplementer } from "../vocabulary.js";

export interface DescriptionEdit {
  /** The whole new description. Missing when nothing changes. */
  text?: string;
  /** Why the description must be left as it is. */
  refusal?: string;
  /** The section as it should be, for a person to paste. */
  block: string;
}

const BLANK: PipelineSection = {
  ...fillEmptyLines({}),
  autoFixAfterReview: null,
  autoFixAfterTests: null,
  checklist: null,
};

/** Puts a pipeline's corrections, or its checklist, into an issue's description. Every other byte stays. */
export function editDescription(description: string, pipeline: Pipeline): DescriptionEdit {
  const current = parseArtifact(description, { kind: "pipeline", file: "the description" }).data.pipeline;
  const isManual = pipeline.source === "manual";
  const wanted = isManual ? describePick(pipeline) : applyCorrections(current ?? BLANK, pipeline);
  const data: ArtifactInput<"pipeline"> = { pipeline: wanted };
  const block = renderArtifact("pipeline", data).trimEnd();

  if (isDeepStrictEqual(wanted, current ?? BLANK)) return { block };
  if (isManual && current !== null) return { block, refusal: "the issue already has a pipeline section" };
  try {
    return { block, text: updateArtifact(description, "pipeline", data, { file: "the description" }) };
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    return { block, refusal: error.message.replace(/\.$/, "") };
  }
}

function describePick({ agents, effort, autoFix, corrections: { epic, analysis } }: Pipeline): PipelineSection {
  const checklist = AGENTS.filter((name) => agents.some((agent) => agent.name === name && agent.state === "run"));
  return { ...BLANK, ...fillEmptyLines({ effort, epic, analysis }), autoFix, checklist };
}

function applyCorrections(current: PipelineSection, pipeline: Pipeline): PipelineSection {
  const { corrections, checklistSetAside } = pipeline;
  const checklist = checklistSetAside ? null : current.checklist;
  const autoFix = corrections.autoFix ?? current.autoFix;
  if (checklist === null || checklist.filter(isImplementer).length > 1) {
    return { ...current, ...fillEmptyLines(mergeOverrides(toSection(current).lines, corrections)), autoFix, checklist };
  }
  // Beside a checklist, Size, Areas, Skip and Add would be ignored, so they are saved as an effort and as ticks.
  const { size, epic = current.epic, analysis = current.analysis } = corrections;
  const effort = corrections.effort ?? (size === undefined ? current.effort : EFFORT_BY_SIZE[size]);
  return { ...current, effort, epic, analysis, autoFix, checklist: correctTicks(checklist, pipeline) };
}

function correctTicks(ticked: AgentName[], { agents, corrections }: Pipeline): AgentName[] {
  const { skip = [], add = [], areas } = corrections;
  const isKept = (name: AgentName): boolean => {
    const area = agents.find((agent) => agent.name === name)?.area ?? null;
    const isDisplaced = isImplementer(name) && add.some(isImplementer);
    return !skip.includes(name) && !isDisplaced && (area === null || (areas?.includes(area) ?? true));
  };
  return AGENTS.filter((name) => add.includes(name) || (ticked.includes(name) && isKept(name)));
}
