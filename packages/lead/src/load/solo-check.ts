// With one implementer the lead makes no step. `run` checks the code itself, and notes here what that was about.

import type { FeatureFolder } from "@gatewright/artifacts/node";
import { type Journal, openJournal } from "@gatewright/project";
import * as z from "zod";
import { digestDesign } from "./design-digests.js";
import { openWorkspace, type Workspace } from "./workspace.js";

const soloCheckSchema = z.object({
  design: z.record(z.string(), z.string()),
  /** The points that the code does not keep. */
  mismatches: z.array(z.string()),
  /** How many steps the lead had made by then. */
  leadSteps: z.int(),
});
type SoloCheck = z.infer<typeof soloCheckSchema>;

export async function recordSoloCheck(folder: FeatureFolder, mismatches: string[]): Promise<void> {
  const workspace = await openWorkspace(folder, { feature: folder.path, dryRun: true });
  openChecks(workspace).append({ design: digestDesign(workspace), mismatches, leadSteps: workspace.history.length });
}

/** Undefined if there is none, or the lead has checked the code since. */
export function findSoloCheck(workspace: Workspace): SoloCheck | undefined {
  const check = openChecks(workspace).read().at(-1);
  return check && workspace.history.slice(check.leadSteps).every(({ last }) => last === null) ? check : undefined;
}

function openChecks({ journalFolder }: Workspace): Journal<SoloCheck> {
  return openJournal(journalFolder, "solo check", soloCheckSchema);
}
