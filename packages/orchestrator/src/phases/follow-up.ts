import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { editArtifact } from "@gatewright/artifacts/node";
import { AREAS, type Area } from "@gatewright/derive/internal";
import { locate, readArtifact } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

export interface FollowUp {
  /** The reply that chooses this run's areas. */
  reply: string;
  covered: Area[];
}

/** After a run that covered some areas: asks whether to go on with the others, and opens run.md for that. */
export function* beginFollowUp(flow: Flow): Work<FollowUp> {
  const { feature, journalFolder } = flow.setting;
  const earlier = flow.observe(ENTRIES.earlierRun(), () => readArtifact(feature, FILES.run, "run"));
  const covered = earlier?.areas ?? [...AREAS];
  const remaining = AREAS.filter((area) => !covered.includes(area));
  const { text = remaining.join(", ") } = yield* flow.ask({
    id: "remaining-areas",
    key: "remaining-areas",
    text: `An earlier run covered ${covered.join(", ")}. It left out ${remaining.join(", ")}.`,
    options: [
      { id: "run", description: "Run the remaining areas, on the earlier artifacts" },
      { id: "only", description: "Run some of them", input: { label: "areas" } },
    ],
    recommended: "run",
  });
  const number = earlier?.run ?? 1;
  const path = locate(feature, FILES.run);
  yield* flow.once(ENTRIES.earlierRunKept(), "Keep the finished run's settings", () =>
    copyFileSync(path, join(journalFolder, `run-${number}.md`)),
  );
  yield* flow.once(ENTRIES.nextRunOpened(), "Open the next run", async () => {
    // A finished run decides nothing for the next one, apart from what says where the feature belongs.
    await editArtifact(path, "run", ({ title, otherKeys, epicRef, analysisRef, earlierNames, earlierRuns }) => {
      return { title, otherKeys, epicRef, analysisRef, earlierNames, earlierRuns, run: number + 1, awaitsStart: true };
    });
  });
  return { reply: `only ${text}`, covered };
}
