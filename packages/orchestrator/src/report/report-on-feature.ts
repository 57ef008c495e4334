import { inspectProject } from "@gatewright/agents";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { Report } from "@gatewright/report";
import { inspectFeatureRun } from "../entry/inspect-feature-run.js";
import { describeFeature } from "./describe-feature.js";

/** For a feature that `run`, `build` or people have worked on. Takes no lock and writes nothing. */
export function reportOnFeature(feature: FeatureFolder): Promise<Report> {
  return inspectProject(feature.root, async () => {
    const run = await inspectFeatureRun(feature.path);
    const isDone = run?.state === "complete" || ["publish", "pr", "cleanup"].includes(run?.question?.id ?? "");
    return describeFeature(feature, run && { ...run, openPhase: isDone ? null : run.phase });
  });
}
