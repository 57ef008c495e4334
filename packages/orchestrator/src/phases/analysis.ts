import { FILES } from "@gatewright/artifacts/internal";
import { willRun } from "../gates/derive-at-gate.js";
import type { GateOutcome } from "../gates/hold-gate.js";
import { hasNew, listCommonSignals, markLedger, pickSignals } from "../gates/signals.js";
import type { Flow, Work } from "../workflow/flow.js";
import { runDocumentPhase } from "./document-phase.js";
import type { Phase } from "./phase.js";

export const requirementsPhase: Phase = {
  name: "requirements",
  isActive: ({ trace }) => willRun(trace.pipeline, "pm-agent"),
  *run(flow: Flow): Work<GateOutcome> {
    const before = markLedger(flow, "requirements/ledger");
    return yield* runDocumentPhase(flow, {
      name: "requirements",
      job: { role: "pm-agent", output: { file: FILES.requirements, kind: "requirements" } },
      offers: ["request-changes", "skip-next"],
      listSignals(production, walked, key) {
        const after = markLedger(flow, `${key}/ledger`);
        const own = pickSignals({
          "it raised a question": hasNew(before.openQuestions, after.openQuestions),
          "it changed the scope": hasNew(before.scopeDecisions, after.scopeDecisions),
          "a blocking constraint is open": after.blocking.length > 0,
        });
        return [...listCommonSignals(flow, production, walked), ...own];
      },
    });
  },
};

export const architecturePhase: Phase = {
  name: "architecture",
  isActive: ({ trace }) => willRun(trace.pipeline, "architect-agent"),
  run: (flow) =>
    runDocumentPhase(flow, {
      name: "architecture",
      job: { role: "architect-agent", output: { file: FILES.architecture, kind: "architecture" } },
      offers: ["request-changes", "skip-next"],
    }),
};
