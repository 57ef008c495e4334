// How a divergence stands in the plan's Risks and in the ledger.

import type { Disposition } from "@gatewright/artifacts/internal";
import { ABSENT, type Divergence } from "./divergences.js";

export interface PlanRisk {
  id: string;
  description: string;
  mitigation: string;
  disposition: Disposition | null;
}

export const OUTCOMES: Record<string, string> = {
  mitigate: "the architect's value was taken",
  accept: "the contract was kept",
  defer: "deferred as a known gap",
};

export function isDivergence({ description }: Pick<PlanRisk, "description">): boolean {
  return /^\W*contract\s+divergence/i.test(description);
}

/** The ledger's row for a divergence. Once it is there, the divergence is never applied again. */
export function describeResolution({ id, description, disposition }: PlanRisk): string {
  return `Plan risk ${id}, ${OUTCOMES[disposition ?? ""]}: ${description}`;
}

export function nameDivergence({ contract, field }: Divergence): string {
  return `Contract divergence, ${contract} ${field}:`;
}

export function describeDivergence(divergence: Divergence): string {
  return `${nameDivergence(divergence)} Architect says ${divergence.architect}, Lead says ${divergence.lead}`;
}

export function proposeResolution({ field, architect }: Divergence): string {
  return architect === ABSENT ? `Take ${field} out of the contracts` : `Follow the architect on ${field}: ${architect}`;
}
