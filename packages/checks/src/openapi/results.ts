import type { SpecNode } from "@gatewright/routes/internal";
import type { Witness } from "../fields/witness.js";
import { type Difference, mismatch, passed, type Result, type UncheckedResult, unchecked } from "../point.js";

export const STATED = passed("stated in the OpenAPI document");

export function statedOtherwise(expected: string, found: string, difference: Difference): Result {
  return mismatch(expected, `${found} in the OpenAPI document`, difference);
}

export function notStated(reason: string): UncheckedResult {
  return unchecked(`in the OpenAPI document, ${reason}`);
}

export function witnessAt({ place }: SpecNode): Witness {
  return { name: "the OpenAPI document", kind: "declared", place };
}
