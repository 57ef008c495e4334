import { createHash } from "node:crypto";
import type { RunControls } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { FILES, JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder } from "@gatewright/artifacts/node";
import { identifySnapshot } from "@gatewright/project";
import type { RunDocument } from "../documents.js";
import { locate, readArtifact, readModifiedTime } from "../feature/files.js";
import { buildFromPlan } from "../layered/build-workflow.js";
import { snapshotTree } from "../verify/code-tree.js";
import {
  describeVerification,
  listVerificationSignals,
  summarizeVerification,
  verifyLayeredWork,
} from "../verify/verification.js";
import { drive } from "../workflow/drive.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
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
  const wasFinished =
    latest.find(ENTRIES.builtPlan()) !== undefined || readModifiedTime(feature, FILES.implementation) !== null;
  const tree = wasFinished ? identifySnapshot(await snapshotTree(feature)) : null;
  const startedAt = new Date().toISOString();
  const result = await drive(
    function* (flow) {
      const ending = yield* buildFromPlan(flow);
      if (flow.observe(ENTRIES.builtPlan(), () => work) !== work) {
        const reason = `The plan has changed since it was built. To build it anew, remove ${FILES.implementation}.`;
        return { complete: false, reason };
      }
      const faults = yield* checkBuiltCode(flow, tree, startedAt);
      if (faults.length === 0) return ending;
      const reason = [
        `The code has changed since it was built, and no longer passes. Mend it, or remove ${FILES.implementation} to build anew.`,
        ...faults,
      ];
      return { complete: false, reason: reason.join("\n") };
    },
    { feature, journalFolder, judge, run, controls },
  );
  return describeResult(feature, result);
}

/** A build that an earlier command finished holds only for its own tree. `tree` is the one that this command found. */
function* checkBuiltCode(flow: Flow, tree: string | null, startedAt: string): Work<string[]> {
  const { records } = flow.setting;
  let isCheckedNow = flow.trace.verification !== null && flow.now >= startedAt;
  for (let count = 1; ; count += 1) {
    const key = at(at(RUN, "build"), "changes", count);
    const recorded = records.find(ENTRIES.leadRecheck(key));
    if (recorded === undefined && (isCheckedNow || tree === null || tree === flow.trace.verification?.tree)) break;
    yield* verifyLayeredWork(flow, key);
    isCheckedNow = (recorded?.at ?? "") >= startedAt;
  }
  const { verification } = flow.trace;
  if (verification === null || listVerificationSignals(flow).length === 0) return [];
  // Every ending shows these.
  const counts = summarizeVerification(verification);
  return describeVerification(verification).filter((line) => !counts.includes(line));
}

/** Removing the report asks for the plan to be built again. */
function isOutdated(feature: FeatureFolder, records: Records): boolean {
  return records.find(ENTRIES.builtPlan()) !== undefined && readModifiedTime(feature, FILES.implementation) === null;
}
