import { createHash } from "node:crypto";
import type { RunControls } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder } from "@gatewright/artifacts/node";
import type { RunDocument } from "../documents.js";
import { locate, readArtifact, readModifiedTime } from "../feature/files.js";
import { buildFromPlan } from "../layered/build-workflow.js";
import { drive } from "../workflow/drive.js";
import { ENTRIES } from "../workflow/entries.js";
import { openRecords, type Records } from "../workflow/records.js";
import { describeResult } from "./conclude.js";

export interface BuildOptions {
  /** A folder under `.kairos/`, by name, path or issue reference. */
  feature: string;
  cwd?: string;
  /** Whether an agent judges the points that code leaves unchecked. The default is true. */
  judge?: boolean;
  controls?: RunControls;
}

/** Builds the lead's plan in layers, from RED to close. Calling it again resumes. */
export async function buildFeature({
  feature: name,
  cwd,
  judge = true,
  controls = {},
}: BuildOptions): Promise<RunDocument> {
  const feature = findFeatureFolder(name, cwd);
  const plan = readArtifact(feature, FILES.plan, "plan");
  if (plan === null || plan.layersInScope.length === 0) {
    const cause = plan === null ? "does not exist" : "is not the lead's plan: it has no layers_in_scope";
    throw new GatewrightError("not-planned", `${feature.name}/${FILES.plan} ${cause}.`, {
      hint: `Run: gatewright lead plan ${feature.name}`,
    });
  }
  const journalFolder = locate(feature, JOURNAL_FOLDER);
  const latest = openRecords(journalFolder);
  const run = latest.run + (isOutdated(feature, latest) ? 1 : 0);
  const { layersInScope, totalWaves, testCases } = plan;
  const work = createHash("sha256")
    .update(JSON.stringify([layersInScope, totalWaves, testCases]))
    .digest("hex");
  const result = await drive(
    function* (flow) {
      const ending = yield* buildFromPlan(flow);
      if (flow.observe(ENTRIES.builtPlan(), () => work) === work) return ending;
      const reason = `The plan has changed since it was built. To build it anew, remove ${FILES.implementation}.`;
      return { complete: false, reason };
    },
    { feature, journalFolder, judge, run, controls },
  );
  return describeResult(feature, result);
}

/** Taking the report away asks for the plan to be built again. */
function isOutdated(feature: FeatureFolder, records: Records): boolean {
  return records.find(ENTRIES.builtPlan()) !== undefined && readModifiedTime(feature, FILES.implementation) === null;
}
