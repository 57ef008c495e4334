import type { Place } from "@gatewright/routes/internal";
import type { CheckedLayer, Point } from "./point.js";

/** Makes the points of one layer. */
export class Verdicts {
  constructor(private readonly layer: CheckedLayer) {}

  pass(field: string, evidence: string, { file, line }: Place): Point {
    return { layer: this.layer, field, outcome: "passed", evidence, file, line };
  }

  fail(field: string, expected: string, found: string, place: Place | null): Point {
    return {
      layer: this.layer,
      field,
      outcome: "mismatch",
      expected,
      found,
      file: place?.file ?? null,
      line: place?.line ?? null,
    };
  }

  leave(field: string, reason: string): Point {
    return { layer: this.layer, field, outcome: "unchecked", reason };
  }
}
