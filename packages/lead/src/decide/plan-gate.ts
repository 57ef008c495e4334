import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { compareWithArchitecture } from "../contracts/consistency.js";
import { mentions } from "../contracts/design.js";
import type { Divergence } from "../contracts/divergences.js";
import type { PlanRisk } from "../load/approved-plan.js";
import { readArchitecture } from "../load/architecture.js";
import { editContracts } from "../load/contracts-file.js";
import { loadFeature } from "../load/feature.js";
import { pathOf } from "../load/tree.js";
import type { Workspace } from "../load/workspace.js";
import { type Concern, NOWHERE, normalize } from "../model/observation.js";
import { LEAD } from "../model/signature.js";
import { describeDivergence, nameDivergence, proposeResolution } from "../plan/risks.js";

export interface GateOutcome {
  /** The ids of the rows that were applied now. */
  applied: string[];
  concerns: Concern[];
}

const OUTCOMES: Record<string, string> = {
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

/** Puts the architect's value into the contracts for each divergence that a person marked `Mitigate now`. */
export async function applyGateDecisions(workspace: Workspace): Promise<GateOutcome> {
  const { plan, contracts, ledger } = loadFeature(workspace);
  const rows = plan.risks.filter(isDivergence);
  assertDecided(workspace, rows);
  const isDone = (row: PlanRisk): boolean => ledger.decisions.some(({ text }) => text === describeResolution(row));
  const due = rows.filter((row) => row.disposition === "mitigate" && !isDone(row));
  if (due.length === 0) return { applied: [], concerns: [] };

  const open = new Set(compareWithArchitecture(readArchitecture(workspace), contracts));
  const applied: PlanRisk[] = [];
  const concerns: Concern[] = [];
  for (const row of due) {
    const isOurRow = workspace.state.divergences.includes(row.description);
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

  const decisions = applied.map((row) => {
    const text = describeResolution(row);
    return {
      type: "add-decision",
      text,
      rationale: "Mitigate now, at the plan gate",
      by: LEAD,
      key: `lead gate ${text}`,
    } as const;
  });
  if (applied.length > 0) await workspace.commit(...editContracts(workspace, contracts), { ledger: decisions });
  for (const { id } of applied) workspace.onProgress(`${id}: the contracts now follow the architecture.`);
  return { applied: applied.map(({ id }) => id), concerns };
}

function assertDecided(workspace: Workspace, rows: PlanRisk[]): void {
  const waiting = rows.filter(({ disposition }) => disposition === null || !Object.hasOwn(OUTCOMES, disposition));
  const [first] = waiting;
  if (first === undefined) return;
  const list = waiting.map(({ id, disposition }) => `${id} is ${disposition === null ? "unanswered" : "escalated"}`);
  throw new GatewrightError(
    "plan-gate-open",
    `The plan has a contract divergence that waits for a person: ${list.join(", ")}.`,
    {
      hint: `Decide with: gatewright ledger dispose ${pathOf(workspace, FILES.plan)} ${first.id} mitigate (or accept, or defer)`,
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
    expected: mitigation || "the architect's value",
    found: description,
    why: 'Code cannot apply this resolution. Edit 03-contracts.md, then answer "fixed by hand".',
    takenOnTrust: true,
    ...NOWHERE,
  };
}
