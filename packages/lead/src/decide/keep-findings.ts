import { LAYERS } from "@gatewright/project";
import { type Findings, findingsSchema, invalidFindings, type Judgement } from "../model/findings.js";
import type { EarlierMismatch, LeadState } from "../model/lead-state.js";
import { type Concern, isProblem, keyOf, NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";
import type { Gap } from "../model/step-report.js";
import { identifyJudged, isNamedBy, readDifference } from "./apply-findings.js";

/**
 * A judgement holds for as long as the code that it saw, so `close` knows what `verify` was told.
 * Once the code changes, its passes are forgotten and its mismatches stand until they are judged again or accepted.
 */
export function keepFindings(state: LeadState, given: Findings | null, code: string): LeadState {
  const holds = state.findings?.code === code;
  const earlier = holds && state.findings !== null ? state.findings.given : findingsSchema.parse({});
  const lapsed = holds || state.findings === null ? state.lapsed : expire(state.findings.given, state.lapsed);
  if (given === null) return { ...state, lapsed, findings: holds ? state.findings : null };

  const judgements = given.unchecked.filter(({ verdict }) => verdict).map((judgement) => resolveId(judgement, state));
  const isRevised = (row: Pick<Observation, "layer" | "field">): boolean =>
    judgements.some((one) => one.verdict !== "unchecked" && isNamedBy(one, row));
  const merged: Findings = {
    unchecked: merge(
      earlier.unchecked.filter(({ layer = null, field = "" }) => !isRevised({ layer, field })),
      judgements,
      ({ layer = null, field = "" }) => keyOf({ layer, field }),
    ),
    mismatches: merge(
      earlier.mismatches.filter((row) => !isRevised(row)),
      given.mismatches,
      keyOf,
    ),
    constraints: merge(earlier.constraints, given.constraints, ({ id }) => id.toUpperCase()),
    failures: merge(earlier.failures, given.failures, ({ test }) => test),
    answers: merge(earlier.answers, given.answers, ({ id }) => id.toUpperCase()),
  };
  return { ...state, lapsed, findings: { code, given: merged } };
}

function expire({ unchecked, mismatches }: Findings, lapsed: EarlierMismatch[]): EarlierMismatch[] {
  const judged = unchecked
    .filter(({ verdict }) => verdict === "mismatch")
    .map((one) => ({ layer: one.layer ?? null, field: one.field ?? "", ...readDifference(one) }));
  const standing = lapsed.filter((row) => !unchecked.some((one) => one.verdict === "passed" && isNamedBy(one, row)));
  const fresh = [...judged, ...mismatches].map(({ layer, field, expected, found }) => {
    return { layer, field, expected, found, isJudged: true };
  });
  return merge<EarlierMismatch>(standing, fresh, keyOf);
}

/** A person who says "fixed by hand" has judged it again. */
export function withdrawMismatch(
  { lapsed, findings }: LeadState,
  row: Pick<Observation, "layer" | "field">,
): Pick<LeadState, "lapsed" | "findings"> {
  const without = <Item extends Pick<Judgement, "field" | "layer">>(items: Item[]): Item[] =>
    items.filter((item) => !isNamedBy(item, row));
  if (findings === null) return { lapsed: without(lapsed), findings };
  const { code, given } = findings;
  const kept = { ...given, unchecked: without(given.unchecked), mismatches: without(given.mismatches) };
  return { lapsed: without(lapsed), findings: { code, given: kept } };
}

/** Each earlier mismatch that code does not settle is an unchecked point, for a judge to look at again. */
export function reopenLapsed(lapsed: EarlierMismatch[], observed: Observation[]): Observation[] {
  const points = new Map(observed.map((point) => [keyOf(point), point]));
  for (const row of lapsed) {
    const point = observed.find((one) => isNamedBy(row, one));
    if (point !== undefined && (isProblem(point) || (point.outcome === "passed" && !row.isJudged))) continue;
    const { layer, field, source } = point ?? { ...row, source: SOURCES.findings };
    const reason = `judged a mismatch earlier (expected ${row.expected}), and code cannot check it again`;
    points.set(keyOf({ layer, field }), { outcome: "unchecked", layer, field, reason, source, rule: "judged" });
  }
  return [...points.values()];
}

/** Those that nobody has judged again stand in the way of a pass. */
export function raiseLapsed(lapsed: EarlierMismatch[], judged: Observation[], gaps: Gap[]): Concern[] {
  return judged.flatMap((point): Concern[] => {
    const isOpen = point.outcome === "unchecked" && point.rule === "judged";
    const row = isOpen ? lapsed.find((one) => isNamedBy(one, point)) : undefined;
    if (row === undefined) return [];
    const { layer, field } = point;
    // An old journal does not say what was found.
    const found = row.found ?? gaps.find((gap) => isNamedBy(gap, point))?.found ?? "judged not to hold";
    const why =
      'It was judged a mismatch, and code cannot see whether it is mended. Give a verdict with --findings, answer "fixed by hand", or accept it.';
    const difference = { layer, field, expected: row.expected, found };
    return [{ outcome: "concern", ...difference, ...identifyJudged(difference), ...NOWHERE, why, wasMismatch: true }];
  });
}

function resolveId(judgement: Judgement, { ids }: LeadState): Judgement {
  if (judgement.field !== undefined) return judgement;
  const key = Object.keys(ids).find((one) => ids[one] === judgement.id?.toUpperCase());
  const [, layer, ...words] = key?.split(" ") ?? [];
  if (layer === undefined) throw invalidFindings(`The findings name ${judgement.id}, which no step has reported.`);
  return { ...judgement, field: words.join(" "), layer: LAYERS.find((name) => name === layer) ?? judgement.layer };
}

/** The later entry wins. */
function merge<Item>(earlier: Item[], later: Item[], identify: (item: Item) => string): Item[] {
  return [...new Map([...earlier, ...later].map((item) => [identify(item), item])).values()];
}
