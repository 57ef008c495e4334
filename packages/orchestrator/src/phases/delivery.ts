import { FILES } from "@gatewright/artifacts/internal";
import { orNull, readArtifact } from "../feature/files.js";
import { readDocumentation } from "../feature/work-facts.js";
import { holdGate } from "../gates/hold-gate.js";
import type { PhaseName } from "../phase-names.js";
import { findCatalogueFault, listAreas, selectCases } from "../qa/catalogue.js";
import { deliverPlan, describeDelivery } from "../qa/deliver-plan.js";
import { renderCases } from "../qa/extract.js";
import { mendAndRecheck } from "../review/recheck.js";
import { runStage } from "../stages/run-stage.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { listChangedFiles } from "./changed-files.js";
import { type DocumentPhase, runDocumentPhase } from "./document-phase.js";
import type { Build, BuildResult, PhaseResult } from "./phase.js";

export function* planQa(flow: Flow, build: Build): Work<BuildResult> {
  const { feature } = flow;
  const areas = listAreas(listChangedFiles(flow, at(RUN, "qa")));
  const job = withChangedFiles(flow, "qa", {
    role: "qa-plan-agent",
    output: { file: FILES.qaPlan, kind: "qa-plan" },
    material: {
      "The areas that this change touches": areas.join(", "),
      "The catalogue's cases in those areas": renderCases(orNull(() => selectCases(feature, areas)) ?? []),
    },
    findFault() {
      const plan = readArtifact(feature, FILES.qaPlan, "qa-plan");
      return plan && findCatalogueFault(feature, plan, areas);
    },
  });
  const outcome = yield* runDocumentPhase(flow, {
    name: "qa",
    job,
    offers: ["request-changes", "fix", "skip-next"],
    listNotes: () => describeDelivery(flow, areas),
  });
  const mended = yield* mendAndRecheck(flow, "qa", build);
  if (outcome.isApproved) yield* deliverPlan(flow, areas);
  return { ...outcome, build: mended };
}

export function planRelease(flow: Flow): Work<PhaseResult> {
  return runDocumentPhase(flow, {
    name: "release",
    job: withChangedFiles(flow, "release", {
      role: "release-planner-agent",
      output: { file: FILES.deploymentPlan, kind: "deployment-plan" },
    }),
    offers: ["request-changes", "skip-next"],
  });
}

export function* writeDocumentation(flow: Flow): Work<PhaseResult> {
  const job = { role: "documentation-agent", output: { file: FILES.documentation, kind: "documentation" } } as const;
  const draft = withChangedFiles(flow, "documentation", { ...job, lines: { step: "draft" } });
  const outcome = yield* runDocumentPhase(flow, {
    name: "documentation",
    job: draft,
    offers: ["request-changes"],
    listNotes: () => [`Approving lets it change: ${readDocumentation(flow.feature).touched.join(", ") || "no file"}.`],
  });

  const { touched, isWritten } = flow.observe(ENTRIES.documentation(), () => readDocumentation(flow.feature));
  if (isWritten || touched.length === 0) return outcome;
  const key = at(at(RUN, "documentation"), "write");
  const { changedFiles } = yield* runStage(flow, {
    key,
    jobs: [{ ...job, access: "edit", lines: { step: "write" } }],
    permit: async () => (path) => touched.includes(path),
  });
  flow.log(job.role, { verdict: `changed ${changedFiles.join(", ") || "no file"}` });
  const unwritten = touched.filter((file) => !changedFiles.includes(file));
  if (unwritten.length > 0 && !flow.skips(ENTRIES.shownArtifacts(at(key, "gate")))) {
    yield* holdGate(flow, {
      id: "documentation",
      key: at(key, "gate"),
      phase: "documentation",
      files: [FILES.documentation],
      offers: [],
      listSignals: () => [`the draft was not written to ${unwritten.join(", ")}`],
    });
  }
  return outcome;
}

function withChangedFiles(flow: Flow, phase: PhaseName, job: DocumentPhase["job"]): DocumentPhase["job"] {
  return {
    ...job,
    material: { "The changed files": listChangedFiles(flow, at(RUN, phase)).join("\n"), ...job.material },
  };
}
