import type { SpecNode } from "@gatewright/routes/internal";
import type { Point } from "../point.js";

const layer = "backend";

export function pass(field: string, node: SpecNode): Point {
  return { layer, field, outcome: "passed", evidence: "stated in the OpenAPI document", ...node.place };
}

export function mismatch(field: string, expected: string, found: string, node: SpecNode): Point {
  return { layer, field, outcome: "mismatch", expected, found: `${found} in the OpenAPI document`, ...node.place };
}

export function leaveUnchecked(field: string, reason: string): Point {
  return { layer, field, outcome: "unchecked", reason: `OpenAPI: ${reason}` };
}
