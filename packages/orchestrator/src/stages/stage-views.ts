// Agents that edit side by side each work on copies of the others' folders, which shows who changed what.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createView, digest, enterView, removeView } from "@gatewright/project";
import type { Role } from "../prompts/roles.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import type { Job, Stage, ViewEdit } from "./job.js";
import { mergeEdits } from "./merge-edits.js";

/** Each watch has its own views. */
export async function prepareView(flow: Flow, watch: Key, job: Job): Promise<void> {
  if (job.privateFolders) await createView(flow.feature.root, locateView(flow, watch, job.role), job.privateFolders);
}

export function findLauncher(flow: Flow, watch: Key, job: Job): string[] | undefined {
  return job.privateFolders && enterView(locateView(flow, watch, job.role));
}

export function removeViews(flow: Flow, { jobs }: Stage, watch: Key): void {
  for (const { role } of jobs) removeView(flow.feature.root, locateView(flow, watch, role));
  rmSync(locateViews(flow, watch), { recursive: true, force: true });
}

/** Once no agent is at work. Returns the edits that a person must see. */
export function* mergeViews(flow: Flow, stage: Stage, watch: Key): Work<ViewEdit[]> {
  if (!stage.jobs.some(({ privateFolders }) => privateFolders)) return [];
  const edits = yield* flow.once(ENTRIES.viewsMerged(watch), "Bring the layers' edits together", () =>
    mergeEdits(flow, stage, locateViews(flow, watch)),
  );
  yield* flow.once(ENTRIES.viewsRemoved(watch), "Remove the layers' copies", () => removeViews(flow, stage, watch));
  return edits;
}

function locateView(flow: Flow, watch: Key, role: Role): string {
  return join(locateViews(flow, watch), role);
}

function locateViews({ setting }: Flow, watch: Key): string {
  return join(setting.journalFolder, "views", digest(`${setting.records.run} ${watch}`).slice(0, 8));
}
