import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { ArtifactData } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { editArtifact, type FeatureFolder } from "@gatewright/artifacts/node";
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
    text: `An earlier run covered ${covered.join(", ")}. It left out ${remaining.join(", ")}.\nTo archive it and start another, pass --answer new-run=${(earlier?.run ?? 1) + 1}.`,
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
  yield* flow.once(ENTRIES.nextRunOpened(), "Open the next run", () => openNextRun(feature, { run: number + 1 }));
  return { reply: `only ${text}`, covered };
}

/** A finished run decides nothing for the next one, apart from what says where the feature belongs. */
export async function openNextRun(feature: FeatureFolder, keys: Partial<ArtifactData<"run">>): Promise<void> {
  await editArtifact(locate(feature, FILES.run), "run", (run) => {
    const { title, otherKeys, epicRef, analysisRef, earlierNames, earlierRuns, scope } = run;
    return { title, otherKeys, epicRef, analysisRef, earlierNames, earlierRuns, scope, awaitsStart: true, ...keys };
  });
}
