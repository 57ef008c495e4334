import { FILES } from "@gatewright/artifacts/internal";
import type { LayersConfig } from "@gatewright/project";
import type { Architecture, Contracts } from "../contracts/documents.js";
import type { Layer } from "../model/layers.js";
import type { Draft } from "./draft.js";

interface NoticeInput {
  architecture: Architecture;
  kept: Contracts | null;
  draft: Draft;
  layers: Layer[];
  configured: LayersConfig;
  hasCriteria: boolean;
  /** A test file that cites this feature's criteria already. */
  citing: string | undefined;
}

/** What the plan's reader might otherwise take for granted. */
export function listPlanNotices(input: NoticeInput): string[] {
  const { architecture, kept, draft, layers, configured, hasCriteria, citing } = input;
  const guessed = layers.filter((layer) => configured[layer] === undefined);
  const { coverageTarget } = draft.contracts;
  const isLeftOut = (layer: Layer, ...names: string[]): boolean =>
    !layers.includes(layer) && [layer, ...names].some((name) => architecture.domains.includes(name));
  return [
    guessed.length > 0 &&
      `gatewright.yaml gives no paths for ${guessed.join(", ")}, so the plan uses defaults. gatewright init lists the ones that it can find.`,
    layers.length === 1 && "The architecture has no new or modified endpoint or table, so only the tests are in scope.",
    isLeftOut("backend") &&
      "The design's domains include the backend, but it is out of scope: API Contracts has no new or modified endpoint.",
    isLeftOut("database", "db") &&
      "The design's domains include the database, but it is out of scope: Data Model has no new or modified table.",
    !hasCriteria && `No AC-n criterion was found in ${FILES.requirements}, so no test case stands for one.`,
    citing !== undefined &&
      `${citing} cites this feature's AC-n ids already, and those tests will count. If they mean another feature, delete ${FILES.contracts} and plan again with --case-prefix.`,
    kept !== null &&
      coverageTarget !== null &&
      kept.coverageTarget !== coverageTarget &&
      `A coverage target of ${coverageTarget}% is declared, and the contracts that were kept do not have it.`,
  ].filter((notice) => notice !== false);
}
