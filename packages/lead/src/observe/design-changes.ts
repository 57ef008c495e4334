// A verdict belongs to the design that the plan was approved for.

import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Architecture, Divergence } from "@gatewright/contracts";
import {
  ABSENT,
  CONTRACT_SAID,
  compareWithArchitecture,
  describeDivergence,
  describeResolution,
  isDivergence,
  listManualCriteria,
  mentions,
  nameDivergence,
} from "@gatewright/contracts";
import { digest, listSome } from "@gatewright/project";
import { digestCriteria, readCriteria, tryReadArchitecture } from "../load/architecture.js";
import type { Feature } from "../load/feature.js";
import { recallCriteria, UNKNOWN_WORDS } from "../load/planned-criteria.js";
import type { Step } from "../load/step.js";
import { type Concern, NOWHERE, normalize, type Observation } from "../model/observation.js";
import type { Evidence } from "./evidence.js";

/** What the design asks now that the plan and the contracts do not cover. Each goes to a person. */
export async function observeDesignChanges(
  step: Step,
): Promise<{ concerns: Observation[] } & Pick<Evidence, "toRemember">> {
  const { workspace, feature, state } = step;
  const architecture = tryReadArchitecture(workspace);
  const criteria = tryDigestCriteria(workspace);
  const { criteriaSeen, criteriaUndated } =
    state.criteriaSeen === null && criteria !== null ? await recallCriteria(workspace, feature.plan, criteria) : state;
  const common = [...observeSkippedLayers(feature), ...observeRewordedCriteria(criteriaSeen ?? {}, criteria ?? {})];
  if (feature.plan.isOurs)
    return { concerns: [...common, ...compareWithPlan(architecture, step)], toRemember: { criteriaSeen } };

  // Another's plan does not record the design that it was approved for, so nothing that we first see counts as approved.
  const added = Object.keys(criteria ?? {}).filter((id) => criteriaSeen?.[id] === undefined);
  const planned = [...feature.plan.cases.flatMap(({ name, intent }) => [name, intent]), feature.contracts.testText];
  const covered = [...planned, ...listManualCriteria(feature.ledger.constraints), ...added].join("\n");
  const unnamed = Object.keys(criteria ?? {}).filter((id) => !mentions(covered, id));
  // A plan that goes by the criteria's ids would have named one that was there.
  const isLate = criteriaUndated && Object.keys(criteria ?? {}).some((id) => mentions(planned.join("\n"), id));
  const hadCriteria = Object.keys(criteriaSeen ?? {}).length > 0;
  const concerns = [
    ...common,
    ...(criteria === null && hadCriteria ? [raiseUnreadableCriteria()] : []),
    ...[...added, ...(isLate ? unnamed : [])].map(raiseUnplanned),
    ...doubt("criteria", "the plan names no test for", isLate ? [] : unnamed),
    ...doubt(
      "the criteria against the plan",
      "nothing shows that the plan is newer than",
      criteriaUndated ? [FILES.requirements] : [],
    ),
  ];
  if (architecture instanceof GatewrightError) {
    const unread = doubt(FILES.architecture, "the contracts cannot be compared with", [FILES.architecture]);
    const lost = state.divergencesSeen === null ? unread : [raiseUnreadable(architecture)];
    return { concerns: [...concerns, ...lost], toRemember: { criteriaSeen, criteriaUndated } };
  }

  // What only the contracts promise is checked all the same, and a layer that the plan leaves out was seen to be.
  const isBeside = ({ architect, contract }: Divergence): boolean =>
    architect === ABSENT ||
    !feature.plan.layersInScope.includes(contract === "DATABASE CONTRACT" ? "database" : "backend");
  const late = listLateDivergences(architecture, step);
  const divergencesSeen = state.divergencesSeen ?? late.filter(isBeside).map(describeDivergence);
  const seen = late.filter((divergence) => divergencesSeen.includes(describeDivergence(divergence)));
  const fields = seen.map(({ field }) => field);
  return {
    concerns: [
      ...concerns,
      ...late.filter((divergence) => !seen.includes(divergence)).map(raiseDivergence),
      ...doubt("the contracts against the architecture", "the plan does not say why they differ in", fields),
    ],
    toRemember: { criteriaSeen, criteriaUndated, divergencesSeen },
  };
}

function doubt(field: string, lead: string, names: string[]): Observation[] {
  const reason = `${lead} ${listSome(names)}`;
  return names.length === 0 ? [] : [{ outcome: "unchecked", layer: null, field, source: "the design", reason }];
}

/** A folder that someone else began may have requirements in a form of its own. */
function tryDigestCriteria(workspace: Step["workspace"]): Record<string, string> | null {
  try {
    return digestCriteria(workspace);
  } catch (error) {
    if (error instanceof GatewrightError) return null;
    throw error;
  }
}

function compareWithPlan(architecture: Architecture | GatewrightError, step: Step): Concern[] {
  const { feature } = step;
  if (architecture instanceof GatewrightError) return [raiseUnreadable(architecture)];
  const unread = architecture.unread
    .filter((name) => !feature.plan.risks.some(({ description }) => description.includes(`\`${name}\``)))
    .map((name) => {
      const difference = {
        expected: "a contract",
        found: "only the architecture names it, in a form that is not read",
      };
      return raise(`divergence in ${name}`, "divergence", difference, REMEDY);
    });
  return [...unread, ...listLateDivergences(architecture, step).map(raiseDivergence), ...observeLateCriteria(step)];
}

const REMEDY = `The architecture or the contracts changed after the plan. Make them agree, run lead plan to decide it at the plan gate, or accept it.`;

/** Nothing shows that the endpoints or tables of a layer that is out of scope exist. */
function observeSkippedLayers({ plan, contracts }: Feature): Concern[] {
  const items = { backend: [...contracts.endpoints, ...(contracts.interfaces ?? [])], database: contracts.tables };
  return (["backend", "database"] as const)
    .filter((layer) => !plan.layersInScope.includes(layer) && items[layer].some(({ unchanged }) => !unchanged))
    .map((layer) => {
      const difference = { expected: `${layer} in scope, as the contracts give it work`, found: "out of scope" };
      return raise(`${layer} contract`, "layer-out-of-scope", difference, "Run lead plan again, or accept it.");
    });
}

function listLateDivergences(architecture: Architecture, { feature, state }: Step): Divergence[] {
  const { plan, contracts, ledger } = feature;
  const edits = [
    ...ledger.decisions.map(({ rationale }) => rationale),
    ...state.answers.map(({ key, change }) => `${key} ${change}`),
  ].filter((text) => text.includes(CONTRACT_SAID));
  const isInstructed = ({ names }: Divergence): boolean =>
    edits.some((edit) =>
      names.every((name) =>
        normalize(name)
          .split(" ")
          .every((word) => mentions(normalize(edit), word)),
      ),
    );
  // A row covers the values that it states. One that a person resolved by hand covers its field.
  const isDecided = (divergence: Divergence): boolean =>
    plan.risks.some((risk) => {
      const description = normalize(risk.description);
      const isNamed = (name: string): boolean => mentions(description, normalize(name));
      if (!plan.isOurs && risk.disposition !== "mitigate") return isDivergence(risk) && divergence.names.every(isNamed);
      if (risk.disposition !== "mitigate") return description === normalize(describeDivergence(divergence));
      const isApplied = ledger.decisions.some(({ text }) => text === describeResolution(risk));
      return !isApplied && description.startsWith(normalize(nameDivergence(divergence)));
    });
  return compareWithArchitecture(architecture, contracts).filter((one) => !isDecided(one) && !isInstructed(one));
}

function raiseDivergence({ field, architect, lead }: Divergence): Concern {
  const difference = { expected: `${architect} (the architecture)`, found: `${lead} (the contracts)` };
  return { ...raise(`divergence in ${field}`, "divergence", difference, REMEDY), args: { field, architect, lead } };
}

function observeLateCriteria({ workspace, feature: { plan, ledger } }: Step): Concern[] {
  const covered = [...plan.cases.map(({ name }) => name.split(" ").at(-1)), ...listManualCriteria(ledger.constraints)];
  return readCriteria(workspace)
    .filter(({ id }) => !covered.includes(id))
    .map(({ id }) => raiseUnplanned(id));
}

/** Its test was written for the earlier words. */
function observeRewordedCriteria(before: Record<string, string>, now: Record<string, string>): Concern[] {
  const difference = { expected: "the words that it had at the plan", found: "other words" };
  const why = "See that the tests fit the new words. Then run lead plan again, or accept it.";
  if (Object.values(before).includes(UNKNOWN_WORDS)) {
    const doubt = { ...difference, found: `${FILES.requirements} was saved after the plan` };
    const words = digest(JSON.stringify(now));
    return [{ ...raise("criteria", "criteria-newer-than-plan", doubt, why), args: { words } }];
  }
  return Object.entries(now)
    .filter(([id, text]) => (before[id] ?? text) !== text)
    .map(([id, text]) => ({ ...raise(`criterion ${id}`, "criterion-reworded", difference, why), args: { id, text } }));
}

function raiseUnplanned(id: string): Concern {
  const difference = { expected: "a test case in the plan", found: "none" };
  return raise(`criterion ${id}`, "criterion-unplanned", difference, "Run lead plan again, or accept it.");
}

function raiseUnreadableCriteria(): Concern {
  const difference = { expected: "the criteria that it had at the plan", found: "it cannot be read" };
  return raise(FILES.requirements, "requirements-unreadable", difference, "Mend the file, or accept it.");
}

function raiseUnreadable({ message }: GatewrightError): Concern {
  const difference = { expected: "a design to compare the contracts with", found: "it cannot be read" };
  return raise(FILES.architecture, "architecture-unreadable", difference, `Mend the file: ${message}`);
}

function raise(field: string, rule: string, difference: Pick<Concern, "expected" | "found">, why: string): Concern {
  return { outcome: "concern", layer: null, field, rule, args: { field }, ...difference, ...NOWHERE, why };
}
