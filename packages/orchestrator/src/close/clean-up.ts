import { readdirSync, rmSync } from "node:fs";
import { FILES, findKindOfPath } from "@gatewright/artifacts/internal";
import { AREAS } from "@gatewright/derive/internal";
import { loadKairosSettings } from "@gatewright/project";
import { locate, toProjectPath } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

/** The phases' files that are of no artifact kind. */
const OTHERS: string[] = [FILES.interview, FILES.qaFile, FILES.qaComment];

/** Offers to delete the phases' files. It deletes only those that the question named. */
export function* offerCleanUp(flow: Flow, slicesLeft: string[]): Work<void> {
  const { feature, trace } = flow;
  const { files, setting } = flow.observe(ENTRIES.cleanUpOffer(), () => ({
    files: readdirSync(feature.path, { withFileTypes: true })
      .filter((each) => each.isFile() && isPhaseFile(each.name))
      .map(({ name }) => name)
      .sort(),
    setting: loadKairosSettings(feature.root).cleanup().value,
  }));
  if (files.length === 0 || setting === "keep") return;

  const areas = trace.coveredAreas ?? trace.pipeline?.areas ?? [];
  const needed = [...slicesLeft, ...AREAS.filter((area) => !areas.includes(area))];
  // A standing answer is about finished work.
  if (setting !== "delete" || needed.length > 0) {
    const { option } = yield* flow.ask({
      id: "cleanup",
      key: "cleanup",
      text: [
        `The run is complete. Delete its working files in ${toProjectPath(feature, "")}/? The ledger and ${FILES.tracking} stay.`,
        ...files.map((file) => `- ${file}`),
        ...(needed.length > 0 ? [`A later run would need them, for: ${needed.join(", ")}.`] : []),
      ].join("\n"),
      options: [
        { id: "delete", description: "Delete these files" },
        { id: "keep", description: "Keep them" },
      ],
      recommended: "keep",
    });
    if (option === "keep") return flow.log("clean-up", { choice: option });
  }
  yield* flow.once(ENTRIES.cleanedUp(), "Delete the working files", () => {
    for (const file of files) rmSync(locate(feature, file), { force: true });
  });
  flow.log("clean-up", { choice: "delete", note: files.join(", ") });
}

/** Git ignores the folder, so a person's own notes there would be gone for good. */
function isPhaseFile(name: string): boolean {
  return OTHERS.includes(name) || (/^\d/.test(name) && findKindOfPath(name) !== undefined);
}
