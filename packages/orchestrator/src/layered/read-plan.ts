import { FILES } from "@gatewright/artifacts/internal";
import { readArtifact } from "../feature/files.js";
import { isPresent } from "../phases/progress.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow } from "../workflow/flow.js";

export type WavePlan = Value<"wavePlan">;

/** `build` and `run` share this key and those of the waves, so either can finish what the other began. */
export function readWavePlan(flow: Flow): WavePlan {
  return flow.observe(ENTRIES.wavePlan(), () => {
    const plan = readArtifact(flow.feature, FILES.plan, "plan");
    const report = isPresent(flow, FILES.implementation)
      ? readArtifact(flow.feature, FILES.implementation, "implementation")
      : null;
    const total = plan?.totalWaves ?? 1;
    const first = report?.status === "complete" ? total + 1 : (report?.nextWave ?? 1);
    return { layers: (plan?.layersInScope ?? []).filter((layer) => layer !== "tests"), total, first };
  });
}
