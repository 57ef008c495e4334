import type { ArtifactData } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { editArtifact, type FeatureFolder } from "@gatewright/artifacts/node";
import { migrateLedger } from "@gatewright/ledger";
import { locate, readArtifact } from "../feature/files.js";

export type LoopExit = "converged" | "thrash" | "exhausted" | "interrupted";

type Loops = ArtifactData<"loops">;

export async function writeLoopState(
  feature: FeatureFolder,
  loop: { iteration: number; budget: number; items: string[] },
): Promise<void> {
  const issues = loop.items.map((item) => item.replaceAll(/\s+/g, " "));
  const state = {
    status: "in_progress",
    iteration: { current: loop.iteration, limit: loop.budget },
    blocking: issues.length,
    issues,
  };
  await editLoops(feature, (loops) => ({ ...loops, state }));
}

/** The state goes and the history comes in one write, so repeating this adds nothing. */
export async function closeLoop(
  feature: FeatureFolder,
  end: { exit: LoopExit; iteration: number; remaining: number },
): Promise<void> {
  const entry = `outcome: ${end.exit}, iteration ${end.iteration}, ${end.remaining} issue(s) remaining`;
  await editLoops(feature, (loops) => {
    const isRecorded = loops.state !== null && end.exit !== "converged";
    return { ...loops, state: null, history: isRecorded ? [...loops.history, entry] : loops.history };
  });
}

export async function retireLoopState(feature: FeatureFolder): Promise<void> {
  const older = readArtifact(feature, FILES.questions, "open-questions");
  if (older !== null && (older.state !== null || older.history.length > 0)) await migrateLedger(feature.path);
  const state = readArtifact(feature, FILES.loops, "loops")?.state;
  if (!state) return;
  await closeLoop(feature, {
    exit: "interrupted",
    iteration: state.iteration?.current ?? 1,
    remaining: state.blocking ?? state.issues.length,
  });
}

export function findEarlierExit(feature: FeatureFolder): string | null {
  const history = readArtifact(feature, FILES.loops, "loops")?.history ?? [];
  return (
    history
      .join("\n")
      .match(/\b(?:exhausted|thrash)/gi)
      ?.at(-1) ?? null
  );
}

export function readLiveBacklog(feature: FeatureFolder): string[] | null {
  return readArtifact(feature, FILES.loops, "loops")?.state?.issues ?? null;
}

function editLoops(feature: FeatureFolder, change: (loops: Loops) => Loops): Promise<unknown> {
  return editArtifact(locate(feature, FILES.loops), "loops", change);
}
