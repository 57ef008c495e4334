// What was done outside this run: by a person, by upstream KAIROS, or by the single steps.

import { FILES, nameLayerReport } from "@gatewright/artifacts/internal";
import { type AgentName, AREAS, type Area } from "@gatewright/derive/internal";
import { isUsable, readArtifact, readModifiedTime } from "../feature/files.js";
import { PHASE_NAMES, type PhaseName } from "../phase-names.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow } from "../workflow/flow.js";

export const PHASE_FILES: Record<PhaseName, string[]> = {
  triage: [FILES.triage],
  impact: [FILES.impact],
  requirements: [FILES.requirements],
  architecture: [FILES.architecture],
  plan: [FILES.plan],
  implementation: [FILES.implementation, nameLayerReport("tests")],
  review: [FILES.codeReview, FILES.securityReview, FILES.testVerification],
  qa: [FILES.qaPlan],
  release: [FILES.deploymentPlan],
  documentation: [FILES.documentation],
};

const AREA_PHASES: Record<Area, PhaseName[]> = {
  analysis: ["requirements", "architecture"],
  development: ["plan", "implementation"],
  review: ["review"],
  delivery: ["qa", "release", "documentation"],
};

export const AGENT_PHASES: Record<AgentName, PhaseName> = {
  "bug-triage-agent": "triage",
  "impact-assessment-agent": "impact",
  "pm-agent": "requirements",
  "architect-agent": "architecture",
  "implementer-tdd-agent": "implementation",
  "implementer-coder-agent": "implementation",
  "implementer-lead-agent": "implementation",
  "code-reviewer-agent": "review",
  "security-reviewer-agent": "review",
  "test-verifier-agent": "review",
  "qa-plan-agent": "qa",
  "release-planner-agent": "release",
  "documentation-agent": "documentation",
};

const WRITERS: Record<string, string[]> = {
  "pm-agent": [FILES.requirements],
  "architect-agent": [FILES.architecture],
  "implementer-tdd-agent": [FILES.implementation],
  "implementer-coder-agent": [FILES.implementation],
  "code-reviewer-agent": [FILES.codeReview],
  "security-reviewer-agent": [FILES.securityReview],
  "test-verifier-agent": [FILES.testVerification],
  "qa-plan-agent": [FILES.qaPlan],
  "release-planner-agent": [FILES.deploymentPlan],
  "documentation-agent": [FILES.documentation],
};

/** Looks at the folder as the run found it. The first call must come before anything is written. */
export function readInheritance(flow: Flow): Value<"inheritance"> {
  return flow.observe(ENTRIES.inheritance(), () => {
    const { feature } = flow;
    const run = readArtifact(feature, FILES.run, "run");
    const inFlight = run?.inFlight ?? [];
    const finished = (run?.areas ?? AREAS).flatMap((area) => AREA_PHASES[area]).flatMap((phase) => PHASE_FILES[phase]);
    // A report on disk does not show that its call finished.
    const stale = run?.runStatus === "complete" ? finished : inFlight.flatMap(({ agent }) => WRITERS[agent] ?? []);
    const isBetweenPhases = run?.runStatus !== "complete" && run?.gatePending === "-" && inFlight.length === 0;
    const latest = PHASE_NAMES.findLast((phase) => PHASE_FILES[phase].some((file) => isUsable(feature, file)));
    return {
      stale: Object.fromEntries(stale.map((file) => [file, readModifiedTime(feature, file)])),
      approved: isBetweenPhases && latest !== "review" && latest !== "implementation" ? (latest ?? null) : null,
      everyWave: run?.runStatus !== "complete" && run?.waveGates === "every_wave",
      everyGate: run?.runStatus !== "complete" && run?.phaseGates === "every_gate",
    };
  });
}

/** Whether the file is filled in, valid, and part of this run. */
export function isPresent(flow: Flow, file: string): boolean {
  return readInheritance(flow).stale[file] !== readModifiedTime(flow.feature, file) && isUsable(flow.feature, file);
}

/** Whether the run has gone past this phase's gate without us. */
export function isOvertaken(flow: Flow, phase: PhaseName): boolean {
  // The triage and the impact assessment may be run by hand at any time, so they show nothing about each other.
  const later = PHASE_NAMES.slice(Math.max(PHASE_NAMES.indexOf(phase) + 1, PHASE_NAMES.indexOf("requirements")));
  return (
    readInheritance(flow).approved === phase ||
    later.some((name) => PHASE_FILES[name].some((file) => isPresent(flow, file)))
  );
}
