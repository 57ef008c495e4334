// Compares the single implementer's code with the design, as `lead check` does.

import { posix } from "node:path";
import { FILES, readText } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { checkContracts, type Mismatch } from "@gatewright/lead";
import { recordSoloCheck } from "@gatewright/lead/internal";
import { GatewrightError, listChanges, takeSnapshot } from "@gatewright/project";
import { loadTraffic } from "@gatewright/tests";
import { findDesignFile, isUsable, locate, readArtifact } from "../feature/files.js";
import { dropOtherSlices } from "../phases/slices.js";
import type { Value } from "../workflow/entries.js";
import type { Flow } from "../workflow/flow.js";
import { loadTree } from "./code-tree.js";

type DesignCheck = Value<"designCheck">;

/** `wave` is given while later waves are still to come. Null without a design, or if it promises nothing. */
export async function checkDesign({ feature, setting, trace }: Flow, wave: number | undefined): Promise<DesignCheck> {
  const file = findDesignFile(feature);
  if (file === undefined) return null;
  const empty = { proven: 0, mismatches: [], unchecked: [], notDue: 0 };
  try {
    const text =
      trace.slices && file === FILES.architecture
        ? dropOtherSlices(readText(locate(feature, file)), trace.slices)
        : undefined;
    const start = loadTree(feature, trace.treeAtStart);
    const report = await checkContracts({
      cwd: feature.root,
      target: "all",
      contracts: locate(feature, text === undefined ? file : FILES.contracts),
      text,
      work:
        start === null
          ? undefined
          : { commit: start.head, changes: listChanges(start, await takeSnapshot(feature.root)) },
      traffic: await loadTraffic(setting.journalFolder),
      onProgress: setting.notify,
    });
    const { passed, mismatches, unchecked, notices } = report;
    await recordSoloCheck(
      feature,
      mismatches.map(({ field }) => field),
    );
    if (passed.length + mismatches.length + unchecked.length + notices.length === 0) return null;
    const due = wave === undefined ? mismatches : mismatches.filter(isBuiltBy(feature, wave));
    return {
      proven: passed.length,
      passed,
      notices,
      mismatches: due.map(describeMismatch),
      unchecked: unchecked.map(({ field, reason }) => `${field}: ${reason}`),
      notDue: mismatches.length - due.length,
      doubts: (wave === undefined ? report.unproven : []).map((name) => `nothing proves ${name}`),
    };
  } catch (error) {
    if (!(error instanceof GatewrightError) || error.code === "interrupted") throw error;
    return { ...empty, doubts: [`the design could not be checked: ${error.message}`] };
  }
}

/** A solo plan gives files to its waves, not endpoints. So a point is due once its file has had its last wave. */
function isBuiltBy(feature: FeatureFolder, wave: number): (mismatch: Mismatch) => boolean {
  const waves = isUsable(feature, FILES.plan) ? (readArtifact(feature, FILES.plan, "plan")?.waves ?? []) : [];
  const lastWaves = new Map(
    waves.flatMap((row) =>
      row.files.map((path) => [posix.normalize(path), Number(/\d+/.exec(row.wave)?.[0])] as const),
    ),
  );
  // A later migration may still add what a table lacks.
  return ({ file, layer, rule }) =>
    layer !== "database" && rule !== "route" && (lastWaves.get(file ?? "") ?? Number.POSITIVE_INFINITY) <= wave;
}

/** Without its line, so that it reads the same after an edit above it. */
function describeMismatch({ field, expected, found, file }: Mismatch): string {
  return `${field}: expected ${expected}, found ${found}${file === null ? "" : ` (${file})`}`;
}
