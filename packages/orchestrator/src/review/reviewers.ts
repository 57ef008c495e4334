import { FILES } from "@gatewright/artifacts/internal";
import type { AgentName } from "@gatewright/derive/internal";
import { willRun } from "../gates/derive-at-gate.js";
import { listChangedFiles } from "../phases/changed-files.js";
import { excuseOtherCriteria } from "../phases/slices.js";
import type { Role } from "../prompts/roles.js";
import type { Job, StageResult } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import { describeVerification, listSome } from "../verify/verification.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import { testCitations } from "./citations.js";

export interface Reviewer {
  role: Role & AgentName;
  file: string;
  kind: "code-review" | "security-review" | "test-verification";
}

/** In the order in which their Ledger Updates apply. */
const REVIEWERS: Reviewer[] = [
  { role: "code-reviewer-agent", file: FILES.codeReview, kind: "code-review" },
  { role: "security-reviewer-agent", file: FILES.securityReview, kind: "security-review" },
  { role: "test-verifier-agent", file: FILES.testVerification, kind: "test-verification" },
];

export function listReviewers({ trace }: Flow): Reviewer[] {
  return REVIEWERS.filter(({ role }) => willRun(trace.pipeline, role));
}

/** The same reviewers, writing the files of the run's nth recheck. */
export function nameRechecks(reviewers: Reviewer[], count: number): Reviewer[] {
  const suffix = count === 1 ? "-recheck" : `-recheck-iter${count}`;
  return reviewers.map((reviewer) => ({ ...reviewer, file: reviewer.file.replace(/\.md$/, `${suffix}.md`) }));
}

export interface ReviewWave extends Pick<Job, "lines" | "material"> {
  key: Key;
  reviewers: Reviewer[];
  /** The default is every file of the feature. */
  files?: string[];
}

export function* runReviewWave(flow: Flow, { key, reviewers, lines, material, files }: ReviewWave): Work<StageResult> {
  if (reviewers.length === 0) return { changedFiles: [], wasRepeated: false };
  const changed = files ?? listChangedFiles(flow, key);
  const { verification } = flow.trace;
  const checked = {
    "What code has checked already": verification ? describeVerification(verification).join("\n") : undefined,
    "Points of the design that code could not check, and that need your attention": listSome(
      verification?.design?.unchecked ?? [],
      200,
    ).join("\n"),
    "Older tests that the work edited. See that none asks less than the requirements allow": listSome(
      verification?.rewrittenTests ?? [],
      50,
    ).join("\n"),
  };
  const jobs = reviewers.map(
    ({ role, file, kind }): Job => ({
      role,
      access: "read",
      output: { file, kind },
      lines: { review_wave: "true", ...lines },
      material: { "The changed files": changed.join("\n"), ...checked, ...material },
      async amend(text) {
        if (kind === "security-review") return text;
        const { slices, changedFiles } = flow.trace;
        const tested = await testCitations(flow, text, kind, [...changedFiles, ...changed]);
        return kind === "test-verification" && slices !== null ? excuseOtherCriteria(tested, slices) : tested;
      },
    }),
  );
  const result = yield* runStage(flow, { key, jobs });
  flow.log(key, { verdict: `wrote ${reviewers.map(({ file }) => file).join(", ")}` });
  return result;
}
