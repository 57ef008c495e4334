import type { Notice } from "../../point.js";
import { createPoint, type Difference, mismatch, observed, type Place, type Point, type Subject } from "../../point.js";

export interface Fault {
  subject: Subject;
  expected: string;
  /** A whole sentence, since a notice shows nothing else. */
  found: string;
  difference: Difference;
  place: Place;
}

/** A fault is a mismatch where the feature is to blame for it, and otherwise a notice. */
export function report({ subject, expected, found, difference, place }: Fault, isBlamed: boolean): Point | Notice {
  if (isBlamed) return createPoint(subject, mismatch(expected, found, difference), observed(place));
  return createNotice(subject, found, place);
}

export function createNotice({ rule, field }: Subject, message: string, { file, line }: Place): Notice {
  return { rule, field, message, file, line };
}
