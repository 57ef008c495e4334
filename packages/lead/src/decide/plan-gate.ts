import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Architecture, Contracts, Divergence } from "@gatewright/contracts";
import {
  compareWithArchitecture,
  describeDivergence,
  describeResolution,
  isDivergence,
  mentions,
  nameDivergence,
  OUTCOMES,
  type PlanRisk,
  proposeResolution,
} from "@gatewright/contracts";
import type { Feature } from "../load/feature.js";
import { type Concern, NOWHERE, normalize } from "../model/observation.js";

export interface GateOutcome {
  /** With the architect's values. */
  contracts: Contracts;
  applied: PlanRisk[];
  concerns: Concern[];
}

/** The divergences that a person marked `Mitigate now`, and that have not been applied yet. */
export function listDueDivergences({ plan, ledger }: Feature, planFile: string): PlanRisk[] {
  const rows = plan.risks.filter(isDivergence);
  assertDecided(rows, planFile);
  const isDone = (row: PlanRisk): boolean => ledger.decisions.some(({ text }) => text === describeResolution(row));
  return rows.filter((row) => row.disposition === "mitigate" && !isDone(row));
}

/** Takes the architect's value for each row. `ours` are the descriptions of the rows that we wrote. */
export function resolveDivergences(
  due: PlanRisk[],
  architecture: Architecture,
  given: Contracts,
  ours: string[],
): GateOutcome {
  const contracts = structuredClone(given);
  const open = new Set(compareWithArchitecture(architecture, contracts));
  const applied: PlanRisk[] = [];
  const concerns: Concern[] = [];
  for (const row of due) {
    const isOurRow = ours.includes(row.description);
    const divergence = isOurRow ? findOurs(row, [...open]) : findForeign(row, [...open]);
    // A person who answers an escalation writes their own resolution into the row.
    const isRewritten =
      isOurRow && divergence !== undefined && normalize(row.mitigation) !== normalize(proposeResolution(divergence));
    if (isRewritten || (divergence === undefined && !isOurRow)) {
      concerns.push(cannotApply(row));
      continue;
    }
    if (divergence !== undefined) {
      divergence.takeArchitects();
      open.delete(divergence);
    }
    applied.push(row);
  }
  return { contracts, applied, concerns };
}

function assertDecided(rows: PlanRisk[], planFile: string): void {
  const waiting = rows.filter(({ disposition }) => disposition === null || !Object.hasOwn(OUTCOMES, disposition));
  const [first] = waiting;
  if (first === undefined) return;
  const list = waiting.map(({ id, disposition }) => `${id} is ${disposition === null ? "unanswered" : "escalated"}`);
  throw new GatewrightError(
    "plan-gate-open",
    `The plan has a contract divergence that waits for a person: ${list.join(", ")}.`,
    {
      hint: `Decide with: gatewright ledger dispose ${planFile} ${first.id} mitigate (or accept, or defer)`,
      exitCode: 4,
    },
  );
}

function findOurs({ description }: PlanRisk, open: Divergence[]): Divergence | undefined {
  const exact = open.find((one) => normalize(describeDivergence(one)) === normalize(description));
  return exact ?? open.find((one) => normalize(description).startsWith(normalize(nameDivergence(one))));
}

/** Someone else's row is ours to apply only if it names one divergence, and no other as fully. */
function findForeign(row: PlanRisk, open: Divergence[]): Divergence | undefined {
  const named = open.filter(({ names }) =>
    names.every((name) => mentions(normalize(row.description), normalize(name))),
  );
  const depth = Math.max(...named.map(({ names }) => names.length));
  const [match, ...others] = named.filter(({ names }) => names.length === depth);
  return findOurs(row, open) ?? (others.length === 0 ? match : undefined);
}

function cannotApply({ id, mitigation, description }: PlanRisk): Concern {
  return {
    outcome: "concern",
    layer: null,
    field: `plan risk ${id}`,
    rule: "plan-risk",
    args: { id, description },
    expected: mitigation || "the architect's value",
    found: description,
    why: `Code cannot apply this resolution. Edit ${FILES.contracts}, then answer "fixed by hand".`,
    closedByAnswer: true,
    ...NOWHERE,
  };
}
