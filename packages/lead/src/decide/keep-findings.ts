import { type Findings, findingsSchema, invalidFindings, type Judgement } from "../model/findings.js";
import { LAYERS } from "../model/layers.js";
import type { LeadState } from "../model/lead-state.js";
import { keyOf, type Observation, type Unchecked } from "../model/observation.js";
import { REVIEW } from "./apply-findings.js";

/**
 * A judgement holds for as long as the code that it saw, so `close` knows what `verify` was told.
 * Once the code changes, its passes are forgotten and its mismatches wait to be judged again.
 */
export function keepFindings(state: LeadState, given: Findings | null, code: string): LeadState {
  const holds = state.findings?.code === code;
  const earlier = holds && state.findings !== null ? state.findings.given : findingsSchema.parse({});
  const expired = holds ? [] : (state.findings?.given.mismatches ?? []);
  const lapsed = merge(
    state.lapsed,
    expired.map(({ layer, field, expected }) => ({ layer, field, expected })),
    keyOf,
  );
  if (given === null) return { ...state, lapsed, findings: holds ? state.findings : null };

  const judgements = given.unchecked.filter(({ verdict }) => verdict).map((judgement) => resolveId(judgement, state));
  const merged: Findings = {
    unchecked: merge(earlier.unchecked, judgements, ({ layer = null, field = "" }) => keyOf({ layer, field })),
    mismatches: merge(earlier.mismatches, given.mismatches, keyOf),
    constraints: merge(earlier.constraints, given.constraints, ({ id }) => id.toUpperCase()),
    failures: merge(earlier.failures, given.failures, ({ test }) => test),
    answers: merge(earlier.answers, given.answers, ({ id }) => id.toUpperCase()),
  };
  return { ...state, lapsed, findings: { code, given: merged } };
}

export function observeLapsed({ lapsed }: LeadState, observed: Observation[]): Unchecked[] {
  const seen = new Set(observed.map(keyOf));
  return lapsed
    .filter((point) => !seen.has(keyOf(point)))
    .map(({ layer, field, expected }) => {
      const reason = `judged a mismatch earlier (expected ${expected}), and code cannot check it again`;
      return { outcome: "unchecked", layer, field, reason, source: REVIEW };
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
