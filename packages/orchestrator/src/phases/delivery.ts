import { FILES } from "@gatewright/artifacts/internal";
import { readDocumentation } from "../feature/work-facts.js";
import { willRun } from "../gates/derive-at-gate.js";
import type { GateOutcome } from "../gates/hold-gate.js";
import { mendAndRecheck } from "../review/recheck.js";
import { runStage } from "../stages/run-stage.js";
import type { Flow, Work } from "../workflow/flow.js";
import { listChangedFiles } from "./changed-files.js";
import { type DocumentPhase, runDocumentPhase } from "./document-phase.js";
import type { Phase } from "./phase.js";
import { deriveDelivery } from "./review.js";

export const qaPhase: Phase = {
  name: "qa",
  prepare: deriveDelivery,
  isActive: ({ trace }) => willRun(trace.pipeline, "qa-plan-agent"),
  *run(flow: Flow): Work<GateOutcome> {
    const job = withChangedFiles(flow, "qa", {
      role: "qa-plan-agent",
      output: { file: FILES.qaPlan, kind: "qa-plan" },
    });
    const outcome = yield* runDocumentPhase(flow, { name: "qa", job, offers: ["request-changes", "fix", "skip-next"] });
    yield* mendAndRecheck(flow, "qa");
    return outcome;
  },
};

export const releasePhase: Phase = {
  name: "release",
  isActive: ({ trace }) => willRun(trace.pipeline, "release-planner-agent"),
  run: (flow) =>
    runDocumentPhase(flow, {
      name: "release",
      job: withChangedFiles(flow, "release", {
        role: "release-planner-agent",
        output: { file: FILES.deploymentPlan, kind: "deployment-plan" },
      }),
      offers: ["request-changes", "skip-next"],
    }),
};

export const documentationPhase: Phase = {
  name: "documentation",
  isActive: ({ trace }) => willRun(trace.pipeline, "documentation-agent"),
  *run(flow: Flow): Work<GateOutcome> {
    const job = { role: "documentation-agent", output: { file: FILES.documentation, kind: "documentation" } } as const;
    const draft = withChangedFiles(flow, "documentation", { ...job, lines: { step: "draft" } });
    const outcome = yield* runDocumentPhase(flow, {
      name: "documentation",
      job: draft,
      offers: ["request-changes"],
      listNotes: () => [
        `Approving lets it change: ${readDocumentation(flow.feature).touched.join(", ") || "no file"}.`,
      ],
    });

    const { touched, isWritten } = flow.observe("documentation/draft", () => readDocumentation(flow.feature));
    if (isWritten || touched.length === 0) return outcome;
    const { changedFiles } = yield* runStage(flow, {
      key: "documentation/write",
      jobs: [{ ...job, access: "edit", lines: { step: "write" } }],
      permit: async () => (path) => touched.includes(path),
    });
    flow.log(job.role, { verdict: `changed ${changedFiles.join(", ") || "no file"}` });
    return outcome;
  },
};

function withChangedFiles(flow: Flow, key: string, job: DocumentPhase["job"]): DocumentPhase["job"] {
  return { ...job, material: { "The changed files": listChangedFiles(flow, key).join("\n") } };
}
