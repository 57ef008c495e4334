import { FILES, resolveDesign } from "@gatewright/artifacts/internal";
import { listUncheckable } from "@gatewright/checks";
import type { Architecture, Contracts } from "@gatewright/contracts";
import { listRemovedNames } from "@gatewright/contracts";
import type { Layer, LayersConfig } from "@gatewright/project";
import { count, listSome } from "@gatewright/project";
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
  const { endpoints } = draft.contracts;
  const isClientAffected =
    configured.frontend !== undefined &&
    !layers.includes("frontend") &&
    listRemovedNames({ endpoints, tables: [] }).length > 0;
  const prose = listUncheckable(resolveDesign(draft.contracts));
  return [
    guessed.length > 0 &&
      `gatewright.yaml gives no paths for ${guessed.join(", ")}, so the plan uses defaults. gatewright init lists the ones that it can find.`,
    layers.length === 1 &&
      "The architecture has no new or changed endpoint, interface or table, so only the tests are in scope.",
    isClientAffected &&
      "The design removes or renames part of the API, and the frontend is out of scope, so nothing checks that the client follows. --frontend puts it in.",
    prose.length > 0 &&
      `Code cannot check ${count(prose.length, "statement")} of the design: ${listSome(prose.map(({ field }) => field))}. The contracts have them as written.`,
    isLeftOut("database", "db") &&
      "The design's domains include the database, but it is out of scope: Data Model has no new or changed table.",
    !hasCriteria && `No AC-n criterion was found in ${FILES.requirements}, so no test case stands for one.`,
    citing !== undefined &&
      `${citing} cites this feature's AC-n ids already, and those tests will count. If they mean another feature, delete ${FILES.contracts} and plan again with --case-prefix.`,
    kept !== null &&
      coverageTarget !== null &&
      kept.coverageTarget !== coverageTarget &&
      `A coverage target of ${coverageTarget}% is declared, and the contracts that were kept do not have it.`,
  ].filter((notice) => notice !== false);
}
