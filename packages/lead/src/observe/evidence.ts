import type { Design } from "@gatewright/contracts";
import type { Layer, OwnedPath, Snapshot } from "@gatewright/project";
import type { CriterionRow, TestMemory, TestSummary } from "@gatewright/tests";
import type { LeadState } from "../model/lead-state.js";
import type { Observation } from "../model/observation.js";
import type { RoutedRequest } from "../model/step-report.js";

/** What a step saw. Nothing here has been judged or recorded yet. */
export interface Evidence {
  observations: Observation[];
  /** The layers that were looked at, and the part of the contracts that is due. Null for scope, which checks nothing. */
  checked: { layers: Layer[]; design: Design } | null;
  routedRequests: RoutedRequest[];
  /** Shared files that were given an owner. */
  overrides: OwnedPath[];
  tests: TestSummary | null;
  criteria?: CriterionRow[];
  memory: TestMemory | null;
  /** As the step leaves it. */
  tree: Snapshot;
  notices: string[];
  /** What later steps need of it. */
  toRemember: Partial<
    Pick<
      LeadState,
      | "generated"
      | "requests"
      | "failedTests"
      | "rewrittenTests"
      | "ignoredInputs"
      | "criteriaSeen"
      | "criteriaUndated"
      | "divergencesSeen"
    >
  >;
}
