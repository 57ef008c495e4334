import { formatDiagnostic, isBlocking, parseArtifact } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Layer } from "@gatewright/project";
import type { HumanRow, MismatchRow, StepReport } from "../model/step-report.js";
import { pathOf } from "./tree.js";
import type { Workspace } from "./workspace.js";

/** As much of a step's report as `03-verify.md` holds. */
export interface VerifyFile extends Pick<StepReport, "kind" | "round" | "verdict" | "layersToFix" | "unchecked"> {
  mismatches: Omit<MismatchRow, "file" | "line" | "rule" | "args">[];
  needsHuman: Pick<HumanRow, "id" | "description" | "why">[];
  taskLayers: Layer[];
}

/** A broken file does not stop the step, which is about to replace it: an interrupted lead may have left it. */
export function readVerifyFile(workspace: Workspace): VerifyFile | null {
  const text = workspace.read(FILES.verify);
  if (text === null) return null;
  const { data, diagnostics } = parseArtifact(text, { kind: "verify", file: pathOf(workspace, FILES.verify) });
  if (diagnostics.some(isBlocking) || data.stage === null || data.verdict === null) {
    const [cause = "it has no verdict"] = diagnostics.filter(isBlocking).map(formatDiagnostic);
    workspace.notices.push(`The earlier ${FILES.verify} cannot be read, so nothing is taken from it: ${cause}`);
    return null;
  }
  return {
    kind: data.stage,
    round: data.round ?? 0,
    verdict: data.verdict,
    layersToFix: data.layersToFix,
    mismatches: data.mismatches.flatMap(({ id, layer, field, expected, found, repeat }) =>
      layer === null ? [] : [{ id, layer, field, expected, found, repeat: repeat ?? 0 }],
    ),
    needsHuman: data.needsHuman.map(({ id, description, why }) => ({ id, description, why })),
    unchecked: data.unchecked.map(({ id, layer, field, reason }) => ({ id, layer, field, reason })),
    taskLayers: data.fixTasks.filter(({ tasks }) => tasks.length > 0).map(({ layer }) => layer),
  };
}
