import { FILES, readDispositions } from "@gatewright/artifacts/internal";
import { readArtifact } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

/** By the phase that a `MUST — from` note names. */
export const REVIEWS: Record<string, string> = {
  "04": FILES.codeReview,
  "04b": FILES.securityReview,
  "05": FILES.testVerification,
  "05b": FILES.qaPlan,
};

export function readLiveLoop(workspace: Workspace): { iteration: number; issues: string[] } | null {
  const state = readArtifact(workspace, FILES.loops, "loops")?.state;
  if (!state || !/^in.?progress$/i.test(state.status)) return null;
  return { iteration: state.iteration?.current ?? 1, issues: state.issues };
}

/** Where a review's row points and what it says. A recheck numbers its rows anew, so the constraint's text decides. */
export function readReviewRow(workspace: Workspace, phase: string, rowId: string, constraint: string): string {
  const review = REVIEWS[phase] ?? "";
  const rows = [review, review.replace(/\.md$/, "-recheck.md")]
    .flatMap((file) => readDispositions(workspace.read(file) ?? "").data)
    .filter(({ id }) => id === rowId);
  const quoted = rows.filter(({ fix, description }) =>
    [fix, description].some((text) => text && constraint.includes(text)),
  );
  const [row, ...others] = quoted.length > 0 ? quoted.slice(-1) : rows;
  return row === undefined || others.length > 0 ? "" : `${row.location} ${row.description} ${row.fix}`;
}
