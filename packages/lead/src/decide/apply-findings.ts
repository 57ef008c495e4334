import type { Layer } from "@gatewright/project";
import { createTitleMatcher } from "@gatewright/tests";
import type { Findings, Judgement } from "../model/findings.js";
import { isProblem, keyOf, type Mismatch, normalize, type Observation, type Unchecked } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import { describeJudged } from "../model/wording.js";

export interface Judged {
  observations: Observation[];
  notices: string[];
}

/** Judgement settles what code left unchecked and adds mismatches. It never removes a problem that code found. */
export function applyFindings(observations: Observation[], findings: Findings, fallbackLayer: Layer): Judged {
  const points = new Map(observations.map((point) => [keyOf(point), point]));
  const notices: string[] = [];

  for (const judgement of findings.unchecked) {
    if (judgement.verdict !== "passed" && judgement.verdict !== "mismatch") continue;
    const named = observations.filter((point) => isNamedBy(judgement, point));
    const open = named.filter((point) => point.outcome === "unchecked");
    for (const point of open) points.set(keyOf(point), judge(point, judgement, fallbackLayer));
    if (open.length > 0) continue;
    // A fault that was seen counts, even if its point passed or is misnamed.
    if (judgement.verdict === "mismatch" && !named.some(isProblem)) {
      const [
        point = { layer: judgement.layer ?? fallbackLayer, field: judgement.field ?? "", source: SOURCES.findings },
      ] = named.filter((one) => one.outcome === "passed");
      points.set(keyOf(point), judge(point, judgement, fallbackLayer));
      continue;
    }
    const cause = named.some(isProblem) ? "a finding cannot overturn what code found" : "no such point is unchecked";
    notices.push(`The verdict on ${judgement.field} was not used: ${cause}.`);
  }

  for (const { file = null, line = null, ...row } of findings.mismatches) {
    const known = points.get(keyOf(row));
    if (known !== undefined && isProblem(known)) continue;
    points.set(keyOf(row), {
      outcome: "mismatch",
      ...row,
      ...identifyJudged(row),
      file,
      line,
      source: known?.source ?? SOURCES.findings,
    });
  }
  return { observations: [...points.values()], notices };
}

/** A finding that names nothing is probably a mistake, and its author should hear of it. */
export function listUnusedFindings(
  { constraints, answers, failures }: Findings,
  ledger: Record<"constraints" | "questions", { id: string }[]>,
  observed: Observation[],
): string[] {
  const unknown = (given: { id: string }[], rows: { id: string }[]): string[] =>
    given
      .filter(({ id }) => !rows.some((row) => row.id === id.toUpperCase()))
      .map(({ id }) => `The finding on ${id} was not used: the ledger has no such row.`);
  const failing = observed.filter((point) => isProblem(point) && point.rule === "test-failed");
  return [
    ...unknown(constraints, ledger.constraints),
    ...unknown(answers, ledger.questions),
    ...failures
      .filter(({ test }) => !failing.some(({ field }) => createTitleMatcher(field)(test)))
      .map(({ test }) => `The finding on the test "${test}" was not used: no such test fails.`),
  ];
}

export function isNamedBy(
  { field = "", layer = null }: Pick<Judgement, "field" | "layer">,
  point: Pick<Observation, "field" | "layer">,
): boolean {
  const sameLayer = layer === null || point.layer === null || point.layer === layer;
  return sameLayer && normalize(field) === normalize(point.field);
}

export function readDifference({ expected, found, evidence }: Judgement): Pick<Mismatch, "expected" | "found"> {
  return { expected: expected || "as the contract says", found: found || evidence || "judged not to hold" };
}

/** A judge's words are all the data that there is. */
export function identifyJudged({ field, found }: Pick<Mismatch, "field" | "found">): Pick<Mismatch, "rule" | "args"> {
  return { rule: "judged", args: { field: normalize(field), found: normalize(found) } };
}

function judge(
  { layer, field, source }: Pick<Unchecked, "layer" | "field" | "source">,
  judgement: Judgement,
  fallbackLayer: Layer,
): Observation {
  const { verdict, evidence, file = null, line = null } = judgement;
  if (verdict === "passed") return { outcome: "passed", layer, field, source, ...describeJudged(evidence) };
  const difference = readDifference(judgement);
  return {
    outcome: "mismatch",
    layer: layer ?? judgement.layer ?? fallbackLayer,
    field,
    source,
    ...difference,
    ...identifyJudged({ field, ...difference }),
    file,
    line,
  } satisfies Mismatch;
}
