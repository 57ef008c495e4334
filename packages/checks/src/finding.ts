import type { CheckedLayer, Point } from "./point.js";

/** What became of a point, before it has a name and a place. */
export type Finding =
  | { outcome: "passed"; evidence: string }
  | { outcome: "mismatch"; expected: string; found: string; reproduce?: string }
  | { outcome: "unchecked"; reason: string };

export interface Place {
  file: string | null;
  line: number | null;
}

export const NOWHERE: Place = { file: null, line: null };

export function passed(evidence: string): Finding {
  return { outcome: "passed", evidence };
}

export function mismatch(expected: string, found: string): Finding {
  return { outcome: "mismatch", expected, found };
}

export function unchecked(reason: string): Finding {
  return { outcome: "unchecked", reason };
}

export function createPoint(layer: CheckedLayer, field: string, finding: Finding, place: Place = NOWHERE): Point {
  return finding.outcome === "unchecked" ? { layer, field, ...finding } : { layer, field, ...finding, ...place };
}
