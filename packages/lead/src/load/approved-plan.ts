import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { PlanRisk } from "@gatewright/contracts";
import { readCasePrefix } from "@gatewright/contracts";
import type { OwnedPath } from "@gatewright/project";
import { type Layer, sortLayers } from "@gatewright/project";
import { GENERATOR } from "../model/signature.js";
import { readArtifact } from "./read-artifact.js";
import { pathOf } from "./tree.js";
import type { Workspace } from "./workspace.js";

export interface ApprovedPlan {
  /** We named its test cases, so their names are binding. */
  isOurs: boolean;
  /** What a title must hold beside the id of a constraint. */
  casePrefix: string | null;
  /** With `tests`, whether or not the file lists it. */
  layersInScope: Layer[];
  totalWaves: number;
  paths: (OwnedPath & { wave: number | null })[];
  cases: { name: string; intent: string; wave: number | null }[];
  risks: PlanRisk[];
}

/** As in `src/loans/*.js (wave 2)`. A folder in brackets has no space before it. */
const REMARK = /\s+\(([^()]*)\)$/;

export function readPlan(workspace: Workspace): ApprovedPlan | null {
  const data = readArtifact(workspace, FILES.plan, "plan");
  if (data === null) return null;
  if (data.layersInScope.length === 0) {
    throw new GatewrightError("not-layered", `${pathOf(workspace, FILES.plan)} has no layers_in_scope.`, {
      hint: `It is not a lead's plan. To replace it: gatewright lead plan ${workspace.folder.name}`,
    });
  }
  return {
    isOurs: data.generator === GENERATOR,
    casePrefix: readCasePrefix(data.approach),
    layersInScope: sortLayers(["tests", ...data.layersInScope]),
    totalWaves: data.totalWaves || 1,
    paths: data.filesByLayer.flatMap(({ layer, paths, wave }) =>
      layer === null
        ? []
        : paths.map((path) => ({ layer, path: path.replace(REMARK, ""), wave: wave ?? findWave(path) })),
    ),
    cases: data.testCases.map(({ name, intent, wave }) => ({ name, intent, wave: wave ?? findWave(name) })),
    risks: data.risks.map(({ id, description, fix, disposition }) => ({
      id,
      description,
      mitigation: fix,
      disposition,
    })),
  };
}

function findWave(text: string): number | null {
  const digits = /^wave (\d+)/i.exec(REMARK.exec(text)?.[1] ?? "")?.[1];
  return digits === undefined ? null : Number(digits);
}
