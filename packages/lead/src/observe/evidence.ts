import type { Snapshot } from "@gatewright/project";
import type { Design } from "../contracts/design.js";
import type { Layer } from "../model/layers.js";
import type { LeadState, TestMemory } from "../model/lead-state.js";
import type { Observation } from "../model/observation.js";
import type { CriterionRow, RoutedRequest, TestSummary } from "../model/step-report.js";
import type { OwnedPath } from "../ownership/ownership.js";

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
  toRemember: Partial<Pick<LeadState, "generated" | "requests" | "failedTests" | "criteriaSeen" | "divergencesSeen">>;
}
