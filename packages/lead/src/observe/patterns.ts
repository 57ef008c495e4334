import { nameResponse } from "@gatewright/checks";
import { type Design, mentions } from "@gatewright/contracts";
import type { Layer } from "@gatewright/project";
import { keyOf, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

export interface PatternRule {
  group: string;
  text: string;
}

/** `tool_on_loan → 409`, and no more. A rule that says anything else takes judgement. */
const BARE_MAPPING = /^`?([\w.-]+)`? (?:→|->) `?(\d{3})`?$/;

/** A rule that only maps an error code to a status holds when every response with that code was seen to. */
export function observePatterns(
  rules: PatternRule[],
  { endpoints }: Design,
  checked: Observation[],
  layer: Layer,
): Observation[] {
  const outcomes = new Map(checked.map((point) => [keyOf(point), point.outcome]));
  return rules.flatMap(({ group, text }): Observation[] => {
    const point = { layer, field: `${group}: ${text}`, source: SOURCES.pattern };
    const [, code = "", status] = BARE_MAPPING.exec(text) ?? [];
    const seen = endpoints.flatMap((endpoint) =>
      endpoint.responses
        .filter((response) => response.status === Number(status) && mentions(response.error ?? "", code))
        .map((response) => outcomes.get(keyOf({ layer: "backend", field: nameResponse(endpoint, response) }))),
    );
    // The response's own row says it.
    if (seen.includes("mismatch")) return [];
    if (seen.length > 0 && seen.every((outcome) => outcome === "passed")) {
      return [{ outcome: "passed", ...point, evidence: "every response with this code passed" }];
    }
    return [{ outcome: "unchecked", ...point, reason: "code cannot check a rule in prose" }];
  });
}
