import { FILES } from "@gatewright/artifacts/internal";
import { hasNew, listCommonSignals, markLedger, pickSignals } from "../gates/signals.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { runDocumentPhase } from "./document-phase.js";
import { findRenumbering, readEarlierCriteria } from "./new-run.js";
import type { PhaseResult } from "./phase.js";

export function* writeRequirements(flow: Flow): Work<PhaseResult> {
  const before = markLedger(flow, ENTRIES.ledger(at(RUN, "requirements")));
  const { highest } = readEarlierCriteria(flow.feature);
  return yield* runDocumentPhase(flow, {
    name: "requirements",
    job: {
      role: "pm-agent",
      output: { file: FILES.requirements, kind: "requirements" },
      lines: { first_new_criterion: highest === 0 ? undefined : `AC-${highest + 1}` },
      findFault: () => findRenumbering(flow.feature),
    },
    offers: ["request-changes", "skip-next"],
    listSignals(production, walked, key) {
      const after = markLedger(flow, ENTRIES.ledger(key));
      const own = pickSignals({
        "it raised a question": hasNew(before.openQuestions, after.openQuestions),
        "it changed the scope": hasNew(before.scopeDecisions, after.scopeDecisions),
        "a blocking constraint is open": after.blocking.length > 0,
      });
      return [...listCommonSignals(flow, production, walked), ...own];
    },
  });
}

export function writeArchitecture(flow: Flow): Work<PhaseResult> {
  return runDocumentPhase(flow, {
    name: "architecture",
    job: { role: "architect-agent", output: { file: FILES.architecture, kind: "architecture" } },
    offers: ["request-changes", "skip-next"],
  });
}
