import { FILES } from "@gatewright/artifacts/internal";
import type { Layer } from "@gatewright/lead/internal";
import { readArtifact } from "../feature/files.js";
import { isPresent } from "../phases/progress.js";
import type { Flow } from "../workflow/flow.js";

export interface WavePlan {
  /** In scope, without the tests. */
  layers: Layer[];
  total: number;
  /** The first wave that was not closed when the run came here. Past `total` if all were. */
  first: number;
}

/** `build` and `run` share this key and those of the waves, so either can finish what the other began. */
export function readWavePlan(flow: Flow): WavePlan {
  return flow.observe("waves", () => {
    const plan = readArtifact(flow.feature, FILES.plan, "plan");
    const report = isPresent(flow, FILES.implementation)
      ? readArtifact(flow.feature, FILES.implementation, "implementation")
      : null;
    const total = plan?.totalWaves ?? 1;
    const first = report?.status === "complete" ? total + 1 : (report?.nextWave ?? 1);
    return { layers: (plan?.layersInScope ?? []).filter((layer) => layer !== "tests"), total, first };
  });
}
